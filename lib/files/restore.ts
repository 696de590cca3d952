import fs from "node:fs";
import path from "node:path";
import { AppError } from "../base/errors";
import { dataFolder } from "../base/folders";
import {
  checkBackup,
  extractDatabase,
  forEachBackupFile,
  holdsFiles,
  isDatabaseInUse,
  keepLaterRevocations,
} from "../store/backups";
import { DAMAGE_MARK } from "../store/database/damage";
import { restrictDataFiles } from "../store/database/private-files";
import { type BackupSummary, summarise } from "./backup";
import { secretKeyText } from "./secret-key";
import { hashBytes, storedHashes } from "./store";

type Restored = BackupSummary & { backupAt: number };

/** What a restore replaces. The database comes last, so that it never arrives before its files. */
const STATE = ["files", "secret.key", DAMAGE_MARK, "mapwright.db-wal", "mapwright.db-shm", "mapwright.db"];

function unusable(message: string): AppError {
  const remedy = "Nothing was changed. Name a file that `mapwright backup` wrote.";
  return new AppError("bad-backup", { message, remedy });
}

function refuseIfInUse(): void {
  if (!isDatabaseInUse()) return;
  throw new AppError("in-use", { message: `Mapwright is using ${dataFolder()}.`, remedy: "Stop it, then restore." });
}

function unpackFiles(source: string, folder: string): void {
  forEachBackupFile(source, ({ name, bytes }) => {
    if (name !== "secret.key" && name !== `files/${hashBytes(bytes)}`) throw unusable(`${source} is damaged.`);
    fs.writeFileSync(path.join(folder, name), bytes, { mode: name === "secret.key" ? 0o600 : 0o644, flush: true });
  });
}

/** The copy taken before a migration is only a database, and goes with the data folder's own files and key. */
function borrowFiles(folder: string): void {
  for (const name of ["secret.key", ...storedHashes().map((hash) => `files/${hash}`)]) {
    if (fs.existsSync(dataFolder(name))) fs.copyFileSync(dataFolder(name), path.join(folder, name));
  }
}

/** Checks the backup, and lays it out in `folder` as a data folder. */
function unpack(source: string, folder: string): Restored {
  const state = checkBackup(source);
  if (state !== "sound") throw unusable(`${source} is ${state === "damaged" ? "damaged" : "not a Mapwright backup"}.`);
  fs.mkdirSync(path.join(folder, "files"), { recursive: true, mode: 0o700 });
  if (holdsFiles(source)) unpackFiles(source, folder);
  else borrowFiles(folder);
  const contents = extractDatabase(source, path.join(folder, "mapwright.db"));
  return { ...summarise(contents, new Set(fs.readdirSync(path.join(folder, "files")))), backupAt: contents.backupAt };
}

function hasSameKey(folder: string): boolean {
  const file = path.join(folder, "secret.key");
  return fs.existsSync(file) && fs.readFileSync(file, "utf8").trim() === secretKeyText();
}

function moveState(from: string, to: string): boolean {
  const present = STATE.filter((name) => fs.existsSync(path.join(from, name)));
  for (const name of present) {
    fs.mkdirSync(to, { recursive: true, mode: 0o700 });
    fs.renameSync(path.join(from, name), path.join(to, name));
  }
  return present.length > 0;
}

/** Replaces the data folder's state with a backup's, paused. What was there moves to `keptIn`, itself a data folder. */
export function restore(source: string): Restored & { keptIn?: string; lockedOut?: string[] } {
  if (!fs.statSync(source, { throwIfNoEntry: false })?.isFile()) throw unusable(`There is no file ${source}.`);
  try {
    fs.accessSync(source, fs.constants.R_OK);
  } catch (cause) {
    const problem = { message: `This account may not read ${source}.`, remedy: "Give it access, then try again." };
    throw new AppError("unreadable-backup", problem, { cause });
  }
  refuseIfInUse();
  // What is replaced is kept, and a restore never opens that database, which is what usually makes it private.
  if (fs.existsSync(dataFolder())) restrictDataFiles();
  const staging = dataFolder("backups", `restoring-${process.pid}`);
  try {
    const summary = unpack(source, staging);
    // Unpacking a large backup takes long enough for somebody to have started Mapwright.
    refuseIfInUse();
    const lockedOut = keepLaterRevocations(path.join(staging, "mapwright.db"), summary.backupAt, hasSameKey(staging));
    const aside = dataFolder("backups", `before-restore-${new Date().toISOString().replace(/\D/g, "")}`);
    const kept = moveState(dataFolder(), aside);
    moveState(staging, dataFolder());
    return { ...summary, lockedOut, keptIn: kept ? aside : undefined };
  } finally {
    fs.rmSync(staging, { recursive: true, force: true });
  }
}
