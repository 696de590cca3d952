import fs from "node:fs";
import path from "node:path";
import { AppError } from "../base/errors";
import { installationFolder } from "../base/folders";
import { realFolder } from "./output-folder";

function withParents(file: string): string[] {
  const parent = path.dirname(file);
  return parent === file ? [file] : [file, ...withParents(parent)];
}

/** Equal for two paths of one folder, whether they differ by a link, a mount or letter case. */
function identityOf(folder: string): string {
  const real = realFolder(folder);
  if (!fs.existsSync(real)) return real;
  const { dev, ino } = fs.statSync(real, { bigint: true });
  return `${dev}:${ino}`;
}

/** The data folder and each folder that leads to it, by its real path or as it was named: web servers follow links. */
export function foldersHoldingData(): string[] {
  return [...new Set([installationFolder(), realFolder(installationFolder())].flatMap(withParents))];
}

export function isInsideData(folder: string): boolean {
  return withParents(realFolder(folder)).map(identityOf).includes(identityOf(installationFolder()));
}

export function dataExposedError(place: string): AppError {
  return new AppError("data-exposed", {
    message: `${place} contains Mapwright's data folder, ${installationFolder()}, so a web server would hand out the database and the secret key.`,
    remedy:
      "Choose another folder, or move the data: stop Mapwright, move the whole data folder out of the web root, leaving no link to it, and give its new path with --data or MAPWRIGHT_DATA.",
    field: "method.path",
  });
}

function linksIn(folder: string): string[] {
  try {
    const links = fs.readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isSymbolicLink());
    return links.map(({ name }) => path.join(/*turbopackIgnore: true*/ folder, name));
  } catch {
    // A folder that can't be listed is reported by the delivery to it.
    return [];
  }
}

/** Refuses a folder for published files from which the data folder can be reached. Neither need exist yet. */
export function checkHoldsNoData(folder: string): void {
  const holders = new Set(foldersHoldingData().map(identityOf));
  if ([folder, ...linksIn(folder)].some((one) => holders.has(identityOf(one)))) throw dataExposedError(folder);
}
