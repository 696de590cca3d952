import fs from "node:fs";
import { log } from "../base/log";
import { todaysBackupFile } from "../files/daily-backup";
import { backupFailure } from "../status/server";
import { isKnownDamaged } from "../store/database/damage";
import { runInBackground } from "./background-command";

export async function backUpIfDue(signal: AbortSignal): Promise<void> {
  if (isKnownDamaged()) return;
  const failure = fs.existsSync(todaysBackupFile()) ? undefined : await runInBackground(["backup", "--daily"], signal);
  if (failure) log.error("backup.failed", { failure });
  if (backupFailure.get() !== (failure ?? null)) await backupFailure.set(failure ?? null);
}
