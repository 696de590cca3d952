// A database that is lost or damaged must never pass for a new one: the worker would delete every stored file.
import fs from "node:fs";
import Database from "better-sqlite3";
import { AppError, problemOf } from "../../base/errors";
import { dataFolder, installationFolder } from "../../base/folders";
import { commandToRun } from "../../base/words";
import { backupToRestore, keptBackups } from "./kept-backups";

/** Exists from when a whole check has failed until one passes. */
export const DAMAGE_MARK = "mapwright.db-damaged";

function restoreAdvice(): string {
  if (dataFolder() !== installationFolder())
    return `It is a working copy: remove ${dataFolder()}, and the next run makes it again.`;
  const newest = backupToRestore();
  const restore = commandToRun("restore", newest?.file ?? "FILE", "--data", dataFolder());
  const which = newest ? "the newest backup" : "a backup";
  const others = keptBackups().length > 1 ? " The other backups are in the same folder." : "";
  return `Nothing was deleted. To bring back ${which}, run ${restore}.${others} To start with nothing, use an empty data folder.`;
}

export function damagedDatabase(file: string, fault = "is damaged", cause?: unknown): AppError {
  const problem = { message: `The database ${file} ${fault}.`, remedy: restoreAdvice() };
  return new AppError("damaged-database", problem, { cause });
}

/** Gives SQLite's complaints about `file` its name and the way back. */
export function namingDamage<T>(file: string, use: () => T): T {
  try {
    return use();
  } catch (error) {
    const isDamage = error instanceof Database.SqliteError && problemOf(error).kind === "damaged-database";
    throw isDamage ? damagedDatabase(file, undefined, error) : error;
  }
}

const sizeOf = (file: string): number | undefined => fs.statSync(file, { throwIfNoEntry: false })?.size;

function holdsStoredFiles(): boolean {
  const folder = dataFolder("files");
  return fs.existsSync(folder) && fs.readdirSync(folder).some((name) => /^[0-9a-f]{64}$/.test(name));
}

/** False in a new data folder. It throws for a database that was lost, before SQLite can discard the log beside it. */
export function databaseExists(file: string): boolean {
  // Looked at first, since another process may be making the database and these at this moment.
  const wasUsed = !fs.existsSync(file) && (holdsStoredFiles() || keptBackups().length > 0 || !!sizeOf(`${file}-wal`));
  const size = sizeOf(file);
  if (size === 0) throw damagedDatabase(file, "is empty");
  if (size === undefined && wasUsed) throw damagedDatabase(file, "is missing, though the folder has been in use");
  return size !== undefined;
}

/** Reads every page. */
export function isSound(database: Database.Database): boolean {
  try {
    return database.pragma("quick_check(1)", { simple: true }) === "ok";
  } catch (error) {
    if (problemOf(error).kind === "damaged-database") return false;
    throw error;
  }
}

export function isSoundFile(file: string): boolean {
  // Read-only, so that closing it writes no log into a damaged file.
  const database = new Database(file, { readonly: true });
  try {
    return isSound(database);
  } finally {
    database.close();
  }
}

export function isKnownDamaged(): boolean {
  return fs.existsSync(dataFolder(DAMAGE_MARK));
}

/** Up to this size, reading every page costs a command less than a tenth of a second. */
const QUICK_TO_CHECK = 16 * 2 ** 20;

export function isQuickToCheck(file: string): boolean {
  return (sizeOf(file) ?? 0) <= QUICK_TO_CHECK;
}

/** Reads every page of the data folder's database, and throws if one is damaged. */
export function checkWholeDatabase(file: string): void {
  if (isSoundFile(file)) {
    fs.rmSync(dataFolder(DAMAGE_MARK), { force: true });
    return;
  }
  // Tells a running dashboard, and the commands that would not read a large database through.
  if (!isQuickToCheck(file) || sizeOf(`${file}-wal`)) fs.writeFileSync(dataFolder(DAMAGE_MARK), "");
  throw damagedDatabase(file);
}
