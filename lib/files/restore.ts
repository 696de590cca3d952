import fs from "node:fs";
import path from "node:path";
import Database from "better-sqlite3";
import { AppError, errorCode } from "../base/errors";
import { dataFolder } from "../base/folders";
import { databaseFile } from "../store/database/connection";
import { pendingMigrations } from "../store/database/migrate";
import { createPrivateFile } from "../store/database/private-files";
import { type BackupSummary, hasTable, summarise } from "./backup";
import { hashBytes, storedHashes } from "./store";

/** What a restore replaces. The database comes last, so that it never arrives before its files. */
const STATE = ["files", "secret.key", "mapwright.db-wal", "mapwright.db-shm", "mapwright.db"];

function unusable(message: string, cause?: unknown): AppError {
  const remedy = "Nothing was changed. Name a file that `mapwright backup` wrote.";
  return new AppError("bad-backup", { message, remedy }, { cause });
}

function refuseIfInUse(): void {
  if (!fs.existsSync(databaseFile())) return;
  const current = new Database(databaseFile(), { timeout: 0 });
  try {
    // SQLite grants this only while no other process has the database open.
    current.exec("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE");
  } catch (error) {
    // Any other error means a damaged database, which is what a restore is for.
    if (!errorCode(error)?.startsWith("SQLITE_BUSY")) return;
    throw new AppError("in-use", { message: `Mapwright is using ${dataFolder()}.`, remedy: "Stop it, then restore." });
  } finally {
    current.close();
  }
}

function unpackFiles(backup: Database.Database, folder: string): void {
  const files = backup.prepare<[], { name: string; bytes: Buffer }>("SELECT name, bytes FROM _file");
  for (const { name, bytes } of files.iterate()) {
    if (name !== "secret.key" && name !== `files/${hashBytes(bytes)}`) throw unusable(`${backup.name} is damaged.`);
    fs.writeFileSync(path.join(folder, name), bytes, { mode: name === "secret.key" ? 0o600 : 0o644, flush: true });
  }
}

/** The copy taken before a migration is only a database, and goes with the data folder's own files and key. */
function borrowFiles(folder: string): void {
  for (const name of ["secret.key", ...storedHashes().map((hash) => `files/${hash}`)]) {
    if (fs.existsSync(dataFolder(name))) fs.copyFileSync(dataFolder(name), path.join(folder, name));
  }
}

/** Checks the backup, and lays it out in `folder` as a data folder. */
function unpack(source: string, folder: string): BackupSummary {
  const backup = new Database(source, { readonly: true });
  try {
    if (!hasTable(backup, "_migration")) throw unusable(`${source} is not a Mapwright backup.`);
    if (backup.pragma("quick_check", { simple: true }) !== "ok") throw unusable(`${source} is damaged.`);
    pendingMigrations(backup);
    fs.mkdirSync(path.join(folder, "files"), { recursive: true, mode: 0o700 });
    if (hasTable(backup, "_file")) unpackFiles(backup, folder);
    else borrowFiles(folder);
    const copy = path.join(folder, "mapwright.db");
    createPrivateFile(copy);
    backup.prepare("VACUUM INTO ?").run(copy);
    new Database(copy).exec("DROP TABLE IF EXISTS _file").close();
    return summarise(backup, new Set(fs.readdirSync(path.join(folder, "files"))));
  } catch (error) {
    throw errorCode(error)?.startsWith("SQLITE_CORRUPT") ? unusable(`${source} is damaged.`, error) : error;
  } finally {
    backup.close();
  }
}

function moveState(from: string, to: string): boolean {
  const present = STATE.filter((name) => fs.existsSync(path.join(from, name)));
  for (const name of present) {
    fs.mkdirSync(to, { recursive: true });
    fs.renameSync(path.join(from, name), path.join(to, name));
  }
  return present.length > 0;
}

/** Replaces the data folder's state with a backup's. What was there is moved to `keptIn`, itself a data folder. */
export function restore(source: string): BackupSummary & { keptIn?: string } {
  if (!fs.statSync(source, { throwIfNoEntry: false })?.isFile()) throw unusable(`There is no file ${source}.`);
  try {
    fs.accessSync(source, fs.constants.R_OK);
  } catch (cause) {
    const problem = { message: `This account may not read ${source}.`, remedy: "Give it access, then try again." };
    throw new AppError("unreadable-backup", problem, { cause });
  }
  refuseIfInUse();
  const staging = dataFolder("backups", `restoring-${process.pid}`);
  try {
    const summary = unpack(source, staging);
    // Unpacking a large backup takes long enough for somebody to have started Mapwright.
    refuseIfInUse();
    const aside = dataFolder("backups", `before-restore-${new Date().toISOString().replace(/\D/g, "")}`);
    const kept = moveState(dataFolder(), aside);
    moveState(staging, dataFolder());
    return { ...summary, keptIn: kept ? aside : undefined };
  } finally {
    fs.rmSync(staging, { recursive: true, force: true });
  }
}
