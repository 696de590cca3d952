import fs from "node:fs";
import { type NamedProblem, namedProblem, problemOf } from "../base/errors";
import { dataFolder } from "../base/folders";
import { KIB } from "../base/limits";
import { databaseFile } from "../store/database/connection";

/** Less than one transaction may need. */
const LEAST_ROOM = 512 * KIB;

export function freeBytes(): number {
  const { bavail, bsize } = fs.statfsSync(dataFolder());
  return bavail * bsize;
}

/**
 * Writes one block, as far into a file as the database would next have to. Quotas, limits on a file's size and a disk
 * that has turned read-only show in no count of free space.
 */
function tryWriting(): void {
  const sizes = ["", "-wal"].map((end) => fs.statSync(databaseFile() + end, { throwIfNoEntry: false })?.size ?? 0);
  const probe = dataFolder(`write-test.${process.pid}`);
  const descriptor = fs.openSync(probe, "w", 0o600);
  try {
    fs.rmSync(probe);
    fs.writeSync(descriptor, "\n", Math.max(...sizes) + 64 * KIB);
  } finally {
    fs.closeSync(descriptor);
  }
}

const FULL = namedProblem("disk-full", {
  message: "The server's disk is full, so nothing can be saved, crawled or published.",
  remedy: "The published files are still served. Free some space on the server, and work goes on by itself.",
});

/** Why the data folder takes no writes now. It is found out afresh, as nothing could be stored about it. */
export function diskProblem(): NamedProblem | undefined {
  try {
    tryWriting();
    return freeBytes() < LEAST_ROOM ? FULL : undefined;
  } catch (error) {
    const problem = problemOf(error);
    if (problem.kind === "disk-full") return FULL;
    return namedProblem("unwritable", { message: "Mapwright cannot write to its data folder." });
  }
}
