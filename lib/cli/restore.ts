import path from "node:path";
import { dataFolder } from "../base/folders";
import { plural } from "../base/words";
import { restore } from "../files/restore";
import { describePause } from "./resume";
import { print, readArguments, report } from "./usage";

export const HELP = `Usage: mapwright restore FILE [--data DIR]

Brings back everything in a backup, or the copy of the database taken before an upgrade. Stop Mapwright first.
What the data folder held is kept under its backups folder.

Mapwright then stays paused until an administrator has reviewed the backup, in the dashboard or with \`mapwright resume\`.`;

export async function run(args: string[]): Promise<number> {
  const [file = ""] = readArguments(args, {}, ["FILE"]).positionals;
  const { sites, backupAt, keptIn, missingFiles, lockedOut } = restore(path.resolve(file));
  print(`Restored ${plural(sites, "site")} to ${dataFolder()}.`);
  if (keptIn) print(`What was there before is in ${keptIn}.`);
  if (!lockedOut) {
    print("The replaced database could not be read, so users, passwords and API tokens are those of the backup.");
  } else if (lockedOut.length > 0) {
    print(`Removed or given another role since the backup, and so left without a password: ${lockedOut.join(", ")}.`);
    print("To let one back in, run `mapwright user reset-password EMAIL`.");
  }
  print(describePause(backupAt));
  if (missingFiles > 0) report(`The backup lacks ${plural(missingFiles, "published file")}. Publish again.`);
  return 0;
}
