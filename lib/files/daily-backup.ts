import fs from "node:fs";
import { AppError } from "../base/errors";
import { dataFolder } from "../base/folders";
import { formatBytes } from "../base/words";
import { databaseFile } from "../store/database/connection";
import { removeOldBackups } from "../store/database/kept-backups";
import { backUp } from "./backup";
import { freeBytes } from "./disk";
import { storedHashes, storedPath } from "./store";

/** Named by the day in UTC. */
export function todaysBackupFile(): string {
  return dataFolder("backups", `daily-${new Date().toISOString().slice(0, 10)}.backup`);
}

/** A backup must not be what fills the disk, so as much again has to stay free. */
function checkRoom(): void {
  const files = [databaseFile(), `${databaseFile()}-wal`, ...storedHashes().map(storedPath)];
  const needed = 2 * files.reduce((sum, file) => sum + (fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0), 0);
  if (freeBytes() >= needed) return;
  const message = `A backup needs ${formatBytes(needed)} of free space, and the disk has ${formatBytes(freeBytes())}.`;
  throw new AppError("disk-full", { message, remedy: "Free some space on the server." });
}

/** Writes today's backup, and only then drops the oldest. One process at a time may call it. */
export function makeDailyBackup(target: string): ReturnType<typeof backUp> {
  fs.mkdirSync(dataFolder("backups"), { recursive: true, mode: 0o700 });
  for (const name of fs.readdirSync(dataFolder("backups")))
    if (/^daily-.*\.partial(-journal)?$/.test(name)) fs.rmSync(dataFolder("backups", name));
  checkRoom();
  const summary = backUp(target);
  removeOldBackups("daily");
  return summary;
}
