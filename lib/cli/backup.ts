import path from "node:path";
import { formatBytes, plural } from "../base/words";
import { backUp } from "../files/backup";
import { print, readArguments, report } from "./usage";

export const HELP = `Usage: mapwright backup FILE [--data DIR]

Writes the database, the published versions and the secret key to one file. Mapwright may be running.
Keep the file private: it can unlock every stored password.`;

export async function run(args: string[]): Promise<number> {
  const [file = ""] = readArguments(args, {}, ["FILE"]).positionals;
  const { sites, bytes, missingFiles } = backUp(path.resolve(file));
  print(`Backed up ${plural(sites, "site")} to ${path.resolve(file)} (${formatBytes(bytes)}).`);
  if (missingFiles > 0) report(`The data folder has lost ${plural(missingFiles, "published file")}. Publish again.`);
  return 0;
}
