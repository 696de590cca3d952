import path from "node:path";
import { formatBytes, plural } from "../base/words";
import { backUp } from "../files/backup";
import { makeDailyBackup, todaysBackupFile } from "../files/daily-backup";
import { withLock } from "../jobs/lock";
import { checkData, requireDatabase } from "./data-check";
import { print, readArguments, report, usageError } from "./usage";

export const HELP = `Usage: mapwright backup FILE [--data DIR]
       mapwright backup --daily [--data DIR]

Writes the database, the published versions and the secret key to one file, and checks it. Mapwright may be running.
Keep the file private: it can unlock every stored password.

  --daily   Write today's backup in the data folder and keep the last five, as a running server does by itself`;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = readArguments(args, { daily: { type: "boolean" } }, ["[FILE]"]);
  const [file] = positionals;
  if (!file === !values.daily) throw usageError(file ? "Give FILE or --daily, not both." : "FILE is missing.");
  requireDatabase();
  checkData({ whole: true });
  const target = file ? path.resolve(file) : todaysBackupFile();
  const { sites, bytes, missingFiles } = file
    ? backUp(target)
    : await withLock("backup", () => makeDailyBackup(target));
  print(`Backed up ${plural(sites, "site")} to ${target} (${formatBytes(bytes)}).`);
  if (missingFiles > 0) report(`The data folder has lost ${plural(missingFiles, "published file")}. Publish again.`);
  return 0;
}
