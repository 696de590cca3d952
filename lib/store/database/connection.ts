import { setTimeout as sleep } from "node:timers/promises";
import Database from "better-sqlite3";
import { SECOND } from "../../base/clock";
import { errorCode } from "../../base/errors";
import { dataFolder, installationFolder, setWorkingCopy } from "../../base/folders";
import { databaseExists, namingDamage } from "./damage";
import { blankDatabase, migrate } from "./migrate";
import { createOnce, restrictDataFiles } from "./private-files";

export const BUSY_LIMIT = 30 * SECOND;

/** A process's hold on the database. */
export interface Connection {
  /** For prepared statements. Its transactions are synchronous, so nothing else runs while one is open. */
  sqlite: Database.Database;
  statements: Map<string, Database.Statement>;
  /** Settles when the last in line has had its turn. */
  queue: Promise<void>;
  prisma?: unknown;
  closePrisma?: () => void;
}

// On globalThis, because each of Next.js's bundles has its own copy of this module.
const shared = globalThis as { mapwrightDatabase?: Connection };

/** The installation's connection, while `withDataFolder` has put another in its place. */
let installation: Connection | undefined;

const DATABASE = "mapwright.db";

export function databaseFile(): string {
  return dataFolder(DATABASE);
}

export function installationDatabaseFile(): string {
  return installationFolder(DATABASE);
}

function open(): Connection {
  if (!databaseExists(databaseFile())) createOnce(databaseFile(), blankDatabase());
  restrictDataFiles();
  const sqlite = new Database(databaseFile(), { timeout: BUSY_LIMIT, fileMustExist: true });
  try {
    namingDamage(databaseFile(), () => migrate(sqlite));
  } catch (error) {
    sqlite.close();
    throw error;
  }
  sqlite.exec("PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -65536");
  // A crawl writes the same index pages in every batch, and a longer log copies each of them less often.
  sqlite.exec("PRAGMA wal_autocheckpoint = 4000");
  // Each statement that fires a trigger keeps a journal of its own, which would otherwise spill into a file.
  sqlite.exec("PRAGMA temp_store = MEMORY");
  return { sqlite, statements: new Map(), queue: Promise.resolve() };
}

/** Opens and migrates the database at first use. */
export function connection(): Connection {
  shared.mapwrightDatabase ??= open();
  return shared.mapwrightDatabase;
}

export function closeDatabase(): void {
  shared.mapwrightDatabase?.closePrisma?.();
  shared.mapwrightDatabase?.sqlite.close();
  shared.mapwrightDatabase = undefined;
}

/** Runs `work` with another data folder. That holds for the whole process, so only a command may do this. */
export async function withDataFolder<T>(folder: string, work: () => Promise<T>): Promise<T> {
  installation = connection();
  shared.mapwrightDatabase = undefined;
  setWorkingCopy(folder);
  try {
    return await work();
  } finally {
    closeDatabase();
    setWorkingCopy(undefined);
    shared.mapwrightDatabase = installation;
    installation = undefined;
  }
}

/** Runs a synchronous `read` against the installation's own database, even inside `withDataFolder`. */
export function inInstallation<T>(read: () => T): T {
  if (!installation) return read();
  const copy = shared.mapwrightDatabase;
  shared.mapwrightDatabase = installation;
  try {
    return read();
  } finally {
    shared.mapwrightDatabase = copy;
  }
}

/** Waits until this process has no transaction open, and keeps others from opening one until the result is called. */
export async function takeTurn(): Promise<() => void> {
  const own = connection();
  const before = own.queue;
  let release = (): void => {};
  own.queue = new Promise((resolve) => {
    release = resolve;
  });
  await before;
  return release;
}

/**
 * Takes a turn and calls `begin`, which must open a write transaction or fail at once. Polling for another process's
 * lock keeps this one's screens answering; SQLite's own waiting would block the event loop.
 */
export async function beginWrite(begin: () => void | Promise<void>): Promise<() => void> {
  const deadline = performance.now() + BUSY_LIMIT;
  for (;;) {
    const release = await takeTurn();
    try {
      await begin();
      return release;
    } catch (error) {
      release();
      if (!errorCode(error)?.startsWith("SQLITE_BUSY") || performance.now() > deadline) throw error;
    }
    await sleep(1);
  }
}
