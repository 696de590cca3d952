// A backup is a copy of the database with two more tables: _file holds the secret key and the published files, and
// _backup the time. A backup may be of any earlier schema, so these queries name only what every one of them has.
import fs from "node:fs";
import Database from "better-sqlite3";
import { errorCode } from "../base/errors";
import { dataFolder } from "../base/folders";
import { log } from "../base/log";
import { connection, databaseFile } from "./database/connection";
import { copyDatabase, keepCopy } from "./database/copy";
import { isSound } from "./database/damage";
import { removeOldBackups } from "./database/kept-backups";
import { pendingMigrations } from "./database/migrate";

/** The setting that a restored database starts with: `{ backupAt }`. */
export const RESTORE_PAUSE_KEY = "restore-pause";

/** Lists the spans of time that a database skipped by being restored, each as `[backupAt, restoredAt]`. */
const SKIPPED_KEY = "restore-skipped";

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

/** Returns the copy's path. */
export function keepCopyBeforeKeyReset(): string {
  const copy = dataFolder("backups", `before-reset-key-${Date.now()}.db`);
  keepCopy(connection().sqlite, copy);
  removeOldBackups("reset-key");
  return copy;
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
      if (!isSound(backup)) return "damaged";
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
    database
      .prepare(
        `INSERT INTO Setting (key, value) VALUES (:key, json_array(json(:span)))
         ON CONFLICT DO UPDATE SET value = json_insert(value, '$[#]', json(:span))`,
      )
      .run({ key: SKIPPED_KEY, span: JSON.stringify([backupAt, Date.now()]) });
    return { ...contentsOf(database), backupAt };
  });
}

/** Links and recipients of client reports that were removed since stay so, and reports that were mailed since count as mailed. */
function keepLaterReportRecords(backup: Database.Database): void {
  if (backup.prepare("SELECT 1 FROM pragma_table_list WHERE name = 'ReportLink'").all().length < 2) return;
  backup.exec(`BEGIN;
    DELETE FROM main.ReportLink WHERE hash NOT IN (SELECT hash FROM later.ReportLink);
    DELETE FROM main.ReportRecipient WHERE (siteId, address) NOT IN (SELECT siteId, address FROM later.ReportRecipient)
      AND siteId IN (SELECT id FROM later.Site);
    INSERT OR REPLACE INTO main.ReportMail (siteId, month, address, state, at)
      SELECT siteId, month, address, state, at FROM later.ReportMail WHERE siteId IN (SELECT id FROM main.Site);
    COMMIT`);
}

/** Whether the database attached as `later` is the same installation's, and did not skip the time of the backup. */
function wentOnFrom(backup: Database.Database, backupAt: number): boolean {
  const query = `SELECT (SELECT min(appliedAt) FROM main._migration) = (SELECT min(appliedAt) FROM later._migration)
    AND NOT EXISTS (SELECT 1 FROM later.Setting s, json_each(s.value) span
      WHERE s.key = :key AND span.value ->> 0 < :backupAt AND :backupAt < span.value ->> 1)`;
  return backup.prepare(query).pluck().get({ key: SKIPPED_KEY, backupAt }) === 1;
}

/** Otherwise a lost phone and spent recovery codes would work again, and a newer phone would not. */
function keepLaterSecondFactors(backup: Database.Database): void {
  const inBoth = backup.prepare("SELECT count(*) FROM pragma_table_list WHERE name = 'TwoFactor'").pluck().get() === 2;
  if (!inBoth) return;
  backup.exec(`BEGIN;
    DELETE FROM main.TwoFactor WHERE userId IN (SELECT id FROM later.User);
    INSERT INTO main.TwoFactor (userId, secret, lastCodeAt, recoveryHashes)
      SELECT userId, secret, lastCodeAt, recoveryHashes FROM later.TwoFactor WHERE userId IN (SELECT id FROM main.User);
    COMMIT`);
}

/**
 * If the data folder's database went on from the one in `target`, takes over the passwords changed and the tokens
 * revoked since. Users who were removed or lost their role keep their account, without a password; it returns them.
 * It returns nothing if that database cannot be read. Second factors are sealed, so they follow only with `sameKey`.
 */
export function keepLaterRevocations(target: string, backupAt: number, sameKey: boolean): string[] | undefined {
  if (!fs.existsSync(databaseFile())) return [];
  try {
    return withDatabase(target, {}, (database) => {
      database.prepare("ATTACH ? AS later").run(databaseFile());
      if (!wentOnFrom(database, backupAt)) return [];
      keepLaterReportRecords(database);
      const revoked = `FROM main.User u WHERE NOT EXISTS
        (SELECT 1 FROM later.User l WHERE l.id = u.id AND l.role IN (u.role, 'administrator'))`;
      database.exec(`BEGIN;
        UPDATE main.Account AS a SET password = l.password FROM later.Account l WHERE l.userId = a.userId;
        DELETE FROM main.Account
          WHERE userId NOT IN (SELECT userId FROM later.Account) OR userId IN (SELECT u.id ${revoked});
        DELETE FROM main.ApiToken
          WHERE hash NOT IN (SELECT hash FROM later.ApiToken) OR userId IN (SELECT u.id ${revoked});
        COMMIT`);
      if (sameKey) keepLaterSecondFactors(database);
      return database.prepare<[], string>(`SELECT email ${revoked} ORDER BY email`).pluck().all();
    });
  } catch (error) {
    // The database that is replaced may be damaged, which is what a restore is for. The review then stands alone.
    log.debug("restore.revocations-unread", { error });
    return undefined;
  }
}
