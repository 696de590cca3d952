// A backup is a copy of the database with one more table, which holds the secret key and the published files.
import fs from "node:fs";
import path from "node:path";
import Database from "better-sqlite3";
import { AppError, errorCode } from "../base/errors";
import { dataFolder } from "../base/folders";
import { connection, databaseFile } from "../store/database/connection";
import { readSecretKey } from "./secret-key";
import { readStored, storedHashes } from "./store";

export interface BackupSummary {
  sites: number;
  /** Files that a version names and the backup lacks, because the data folder had lost them. */
  missingFiles: number;
}

export function summarise(database: Database.Database, storedFiles: Set<string>): BackupSummary {
  const named = "SELECT hash FROM VersionFile UNION SELECT members FROM VersionFile WHERE members IS NOT NULL";
  const hashes = database.prepare<[], string>(named).pluck().all();
  return {
    sites: database.prepare("SELECT 1 FROM Site").all().length,
    missingFiles: hashes.filter((hash) => !storedFiles.has(hash)).length,
  };
}

/** False too for a file that is no database. */
export function hasTable(file: Database.Database, name: "_file" | "_migration"): boolean {
  try {
    return file.prepare("SELECT 1 FROM sqlite_schema WHERE name = ?").get(name) !== undefined;
  } catch (error) {
    if (errorCode(error) === "SQLITE_NOTADB") return false;
    throw error;
  }
}

function checkTarget(target: string): void {
  const refuse = (message: string): AppError =>
    new AppError("bad-backup-target", { message, remedy: "Name a new file, or an earlier backup to replace." });
  if (!fs.existsSync(path.dirname(target))) throw refuse(`There is no folder ${path.dirname(target)}.`);
  const existing = fs.statSync(target, { throwIfNoEntry: false });
  if (!existing) return;
  if (!existing.isFile()) throw refuse(`${target} is not a file.`);
  if (existing.size === 0) return;
  const file = new Database(target, { readonly: true });
  try {
    if (!hasTable(file, "_file")) throw refuse(`${target} exists, and is not a Mapwright backup.`);
  } finally {
    file.close();
  }
}

function writeCopy(copy: string): BackupSummary {
  fs.rmSync(copy, { force: true });
  // It holds the secret key, so only its owner may read it.
  fs.writeFileSync(copy, "", { mode: 0o600 });
  connection().sqlite.prepare("VACUUM INTO ?").run(copy);
  const backup = new Database(copy);
  try {
    backup.exec("PRAGMA journal_mode = MEMORY; CREATE TABLE _file (name TEXT PRIMARY KEY, bytes BLOB NOT NULL); BEGIN");
    const insert = backup.prepare("INSERT INTO _file VALUES (?, ?)");
    insert.run("secret.key", fs.readFileSync(dataFolder("secret.key")));
    const copied = new Set<string>();
    for (const hash of storedHashes()) {
      try {
        insert.run(`files/${hash}`, readStored(hash));
        copied.add(hash);
      } catch (error) {
        if (errorCode(error) !== "ENOENT") throw error;
      }
    }
    backup.exec("COMMIT");
    return summarise(backup, copied);
  } finally {
    backup.close();
  }
}

/** Writes the whole data folder to one file, while other processes go on using it. */
export function backUp(target: string): BackupSummary & { bytes: number } {
  if (!fs.existsSync(databaseFile())) {
    const message = `There is no Mapwright database in ${dataFolder()}.`;
    throw new AppError("no-data", { message, remedy: "Name the data folder with --data." });
  }
  checkTarget(target);
  readSecretKey();
  const partial = `${target}.${process.pid}.partial`;
  try {
    let summary = writeCopy(partial);
    // A version can be pruned between copying the database and copying its files.
    for (let retry = 0; retry < 3 && summary.missingFiles > 0; retry++) summary = writeCopy(partial);
    fs.renameSync(partial, target);
    return { ...summary, bytes: fs.statSync(target).size };
  } finally {
    fs.rmSync(partial, { force: true });
  }
}
