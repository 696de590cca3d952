import fs from "node:fs";
import path from "node:path";
import type Database from "better-sqlite3";
import { AppError } from "../../base/errors";
import { isSoundFile } from "./damage";
import { createPrivateFile } from "./private-files";

export function copyDatabase(source: Database.Database, target: string): void {
  createPrivateFile(target);
  source.prepare("VACUUM INTO ?").run(target);
}

/** Reads a newly written backup through, and only then gives it its name. */
export function placeCheckedCopy(partial: string, target: string): void {
  if (!isSoundFile(partial)) {
    const message = `The backup ${target} was damaged when it was read back, and has not been kept.`;
    throw new AppError("bad-backup", { message, remedy: "Check the disk, and run `mapwright check`." });
  }
  // SQLite leaves a copy to the operating system's cache, and an older backup is about to make way for this one.
  fs.appendFileSync(partial, "", { flush: true });
  fs.renameSync(partial, target);
}

/** Keeps a checked copy of the database alone, unless by then it is no longer wanted. */
export function keepCopy(source: Database.Database, target: string, isWanted = (): boolean => true): void {
  const partial = `${target}.${process.pid}.partial`;
  fs.mkdirSync(path.dirname(target), { recursive: true, mode: 0o700 });
  try {
    copyDatabase(source, partial);
    if (isWanted()) placeCheckedCopy(partial, target);
  } finally {
    fs.rmSync(partial, { force: true });
  }
}
