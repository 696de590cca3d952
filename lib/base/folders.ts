import path from "node:path";

/** The folder that holds package.json and prisma/. Entry points set it, since bundles move the code elsewhere. */
export function appFolder(...parts: string[]): string {
  return path.resolve(/*turbopackIgnore: true*/ process.env.MAPWRIGHT_ROOT ?? ".", ...parts);
}

/** The folder that holds all state: the database, published versions and the secret key. */
export function installationFolder(...parts: string[]): string {
  return path.resolve(/*turbopackIgnore: true*/ process.env.MAPWRIGHT_DATA ?? appFolder("data"), ...parts);
}

let workingCopy: string | undefined;

/** Where this process keeps its database, files and locks: the installation's folder, or a working copy within it. */
export function dataFolder(...parts: string[]): string {
  return installationFolder(workingCopy ?? ".", ...parts);
}

/** For `withDataFolder`, which also switches the database. */
export function setWorkingCopy(folder: string | undefined): void {
  workingCopy = folder;
}
