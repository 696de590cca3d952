import fs from "node:fs";
import path from "node:path";
import { AppError, errorCode } from "../base/errors";
import { dataFolder } from "../base/folders";
import { type BackupContents, type BackupFile, holdsFiles, writeBackup } from "../store/backups";
import { placeCheckedCopy } from "../store/database/copy";
import { readSecretKey } from "./secret-key";
import { hashBytes, readStored, storedHashes } from "./store";

export interface BackupSummary {
  sites: number;
  /** Files that a version names and the backup lacks, because they were lost or damaged in the data folder. */
  missingFiles: number;
}

export function summarise({ sites, hashes }: BackupContents, present: Set<string>): BackupSummary {
  return { sites, missingFiles: hashes.filter((hash) => !present.has(hash)).length };
}

function checkTarget(target: string): void {
  const refuse = (message: string): AppError =>
    new AppError("bad-backup-target", { message, remedy: "Name a new file, or an earlier backup to replace." });
  if (!fs.existsSync(path.dirname(target))) throw refuse(`There is no folder ${path.dirname(target)}.`);
  const existing = fs.statSync(target, { throwIfNoEntry: false });
  if (!existing) return;
  if (!existing.isFile()) throw refuse(`${target} is not a file.`);
  if (existing.size > 0 && !holdsFiles(target)) throw refuse(`${target} exists, and is not a Mapwright backup.`);
}

function writeCopy(copy: string): BackupSummary {
  const copied = new Set<string>();
  function* files(): Generator<BackupFile> {
    yield { name: "secret.key", bytes: fs.readFileSync(dataFolder("secret.key")) };
    for (const hash of storedHashes()) {
      try {
        const bytes = readStored(hash);
        // A restore would refuse the whole backup for this one file.
        if (hashBytes(bytes) !== hash) continue;
        yield { name: `files/${hash}`, bytes };
        copied.add(hash);
      } catch (error) {
        if (errorCode(error) !== "ENOENT") throw error;
      }
    }
  }
  fs.rmSync(copy, { force: true });
  return summarise(writeBackup(copy, files()), copied);
}

/** Writes the whole data folder to one file and checks it, while other processes go on using it. */
export function backUp(target: string): BackupSummary & { bytes: number } {
  checkTarget(target);
  readSecretKey();
  const partial = `${target}.${process.pid}.partial`;
  try {
    let summary = writeCopy(partial);
    // A version can be pruned between copying the database and copying its files.
    for (let retry = 0; retry < 3 && summary.missingFiles > 0; retry++) summary = writeCopy(partial);
    placeCheckedCopy(partial, target);
    return { ...summary, bytes: fs.statSync(target).size };
  } finally {
    fs.rmSync(partial, { force: true });
  }
}
