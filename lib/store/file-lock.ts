import fs from "node:fs";
import Database from "better-sqlite3";
import { errorCode } from "../base/errors";
import { dataFolder } from "../base/folders";

/**
 * Takes a lock of the operating system's, which is freed the moment that its holder dies, and returns its release;
 * undefined if it is held. Node has no call for such locks, so an empty SQLite file stands in.
 */
export function tryFileLock(name: string): (() => void) | undefined {
  fs.mkdirSync(dataFolder("locks"), { recursive: true, mode: 0o700 });
  const file = new Database(dataFolder("locks", encodeURIComponent(name)), { timeout: 0 });
  try {
    file.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
    return () => void file.close();
  } catch (error) {
    file.close();
    if (errorCode(error)?.startsWith("SQLITE_BUSY")) return undefined;
    throw error;
  }
}
