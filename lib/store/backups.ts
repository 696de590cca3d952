// A backup is a copy of the database with two more tables: _file holds the secret key and the published files, and
// _backup the time. A backup may be of any earlier schema, so these queries name only what every one of them has.
import fs from "node:fs";
import Database from "better-sqlite3";
import { errorCode } from "../base/errors";
import { connection, databaseFile } from "./database/connection";
import { pendingMigrations } from "./database/migrate";
import { createPrivateFile } from "./database/private-files";

/** The setting that a restored database starts with: `{ backupAt }`. */
export const RESTORE_PAUSE_KEY = "restore-pause";

export interface BackupFile {
  /** Its path in a data folder. */
  name: string;
  bytes: Buffer;
}

export interface BackupContents {
  sites: number;
  /** The hashes of the files that its versions name. */
  hashes: string[];
}

function withDatabase<T>(file: string, options: Database.Options, use: (database: Database.Database) => T): T {
  const database = new Database(file, options);
  try {
    return use(database);
  } finally {
    database.close();
  }
}

/** False too for a file that is no database. */
function hasTable(database: Database.Database, name: string): boolean {
  try {
    return database.prepare("SELECT 1 FROM sqlite_schema WHERE name = ?").get(name) !== undefined;
  } catch (error) {
    if (errorCode(error) === "SQLITE_NOTADB") return false;
    throw error;
  }
}

function contentsOf(database: Database.Database): BackupContents {
  const named = "SELECT hash FROM VersionFile UNION SELECT members FROM VersionFile WHERE members IS NOT NULL";
  return {
    sites: database.prepare("SELECT 1 FROM Site").all().length,
    hashes: database.prepare<[], string>(named).pluck().all(),
  };
}

function copyDatabase(source: Database.Database, target: string): void {
  createPrivateFile(target);
  source.prepare("VACUUM INTO ?").run(target);
}

/** Whether it is a backup, as opposed to a plain database or any other file. */
export function holdsFiles(file: string): boolean {
  return withDatabase(file, { readonly: true }, (database) => hasTable(database, "_file"));
}

/** Copies the open database to a new file, and only then reads `files` into it. */
export function writeBackup(target: string, files: Iterable<BackupFile>): BackupContents {
  copyDatabase(connection().sqlite, target);
  return withDatabase(target, {}, (backup) => {
    backup.exec(`PRAGMA journal_mode = MEMORY; BEGIN;
      CREATE TABLE _file (name TEXT PRIMARY KEY, bytes BLOB NOT NULL); CREATE TABLE _backup (madeAt REAL NOT NULL)`);
    backup.prepare("INSERT INTO _backup VALUES (?)").run(Date.now());
    const insert = backup.prepare("INSERT INTO _file VALUES (@name, @bytes)");
    for (const file of files) insert.run(file);
    backup.exec("COMMIT");
    return contentsOf(backup);
  });
}

/** Whether any process has the data folder's database open. */
export function isDatabaseInUse(): boolean {
  if (!fs.existsSync(databaseFile())) return false;
  try {
    // SQLite grants this only while no other connection is open.
    withDatabase(databaseFile(), { timeout: 0 }, (current) =>
      current.exec("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE"),
    );
    return false;
  } catch (error) {
    // Any other error means a damaged database, which is what a restore is for.
    return errorCode(error)?.startsWith("SQLITE_BUSY") ?? false;
  }
}

/** Throws for one that a newer Mapwright wrote. */
export function checkBackup(file: string): "sound" | "damaged" | "not-a-backup" {
  try {
    return withDatabase(file, { readonly: true }, (backup) => {
      if (!hasTable(backup, "_migration")) return "not-a-backup";
      if (backup.pragma("quick_check", { simple: true }) !== "ok") return "damaged";
      pendingMigrations(backup);
      return "sound";
    });
  } catch (error) {
    if (errorCode(error)?.startsWith("SQLITE_CORRUPT")) return "damaged";
    throw error;
  }
}

export function forEachBackupFile(file: string, use: (file: BackupFile) => void): void {
  withDatabase(file, { readonly: true }, (backup) => {
    for (const row of backup.prepare<[], BackupFile>("SELECT name, bytes FROM _file").iterate()) use(row);
  });
}

/** When it was made or, where it does not say, the time of its newest record. Copying a file changes the file's own. */
function backupTime(backup: Database.Database): number {
  const newest = `SELECT max(at) FROM (SELECT max(at) AS at FROM Activity UNION SELECT max(updatedAt) FROM Crawl
    UNION SELECT max(createdAt) FROM Site UNION SELECT max(appliedAt) FROM _migration)`;
  const query = hasTable(backup, "_backup") ? "SELECT madeAt FROM _backup" : newest;
  return backup.prepare<[], number>(query).pluck().get() ?? 0;
}

/**
 * Writes a backup's database to a new file, marked as paused. Sessions and password links are left out: any of them
 * may have been ended or used since.
 */
export function extractDatabase(file: string, target: string): BackupContents & { backupAt: number } {
  withDatabase(file, { readonly: true }, (backup) => copyDatabase(backup, target));
  return withDatabase(target, {}, (database) => {
    const backupAt = backupTime(database);
    database.exec(
      "DROP TABLE IF EXISTS _file; DROP TABLE IF EXISTS _backup; DELETE FROM Session; DELETE FROM Invitation",
    );
    database
      .prepare("INSERT OR REPLACE INTO Setting (key, value) VALUES (?, ?)")
      .run(RESTORE_PAUSE_KEY, JSON.stringify({ backupAt }));
    return { ...contentsOf(database), backupAt };
  });
}
