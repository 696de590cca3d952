import { COMMAND_LINE, recordActivity } from "../activity/record";
import { AppError } from "../base/errors";
import { dataFolder } from "../base/folders";
import { lostSecrets, resetSecretKey } from "../settings/secrets-recovery";
import { isDatabaseInUse } from "../store/backups";
import { databaseFile } from "../store/database/connection";
import { checkWholeDatabase } from "../store/database/damage";
import { requireDatabase } from "./data-check";
import { print, readArguments } from "./usage";

export const HELP = `Usage: mapwright reset-key [--yes] [--data DIR]

Starts over with a new secret.key, when the old one is lost or has leaked. Stop Mapwright first.
Stored passwords and keys that can still be read are kept. It lists the others, which must be entered again.
Everybody is signed out. Users' own passwords and API tokens go on working.

  --yes   Do it. Without this, it only shows the list`;

export async function run(args: string[]): Promise<number> {
  const { values } = readArguments(args, { yes: { type: "boolean" } });
  requireDatabase();
  checkWholeDatabase(databaseFile());
  if (values.yes && isDatabaseInUse())
    throw new AppError("in-use", { message: `Mapwright is using ${dataFolder()}.`, remedy: "Stop it first." });
  const lost = lostSecrets();
  const list = lost.map(({ description }) => `\n  ${description}`).join("");
  const toEnter = lost.length > 0 ? `These must be entered again:${list}` : "Nothing has to be entered again.";
  if (!values.yes) {
    print(`${toEnter}\nNothing was changed. To make a new key, run this again with --yes.`);
    return 0;
  }
  const copy = await resetSecretKey();
  print(`Made a new key. The database as it was is in ${copy}.\n${toEnter}`);
  const note = { actor: COMMAND_LINE, kind: "settings" } as const;
  await recordActivity({ ...note, siteId: null, summary: "Made a new secret key." });
  for (const { siteId, description } of lost)
    await recordActivity({ ...note, siteId, summary: `Lost with the old secret key. ${description}` });
  return 0;
}
