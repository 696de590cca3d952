import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import Database from "better-sqlite3";
import { SECOND } from "../base/clock";
import { errorCode } from "../base/errors";
import { dataFolder } from "../base/folders";
import { migrate } from "./migrate";

const BUSY_LIMIT = 30 * SECOND;

/** One for each process: a second connection would block the event loop while the first held a transaction. */
export interface Connection {
  sqlite: Database.Database;
  statements: Map<string, Database.Statement>;
  /** Settles when the last in line has had its turn. */
  queue: Promise<void>;
  prisma?: unknown;
}

// On globalThis, because each of Next.js's bundles has its own copy of this module.
const shared = globalThis as { mapwrightDatabase?: Connection };

export function databaseFile(): string {
  return dataFolder("mapwright.db");
}

function open(): Connection {
  fs.mkdirSync(dataFolder(), { recursive: true, mode: 0o700 });
  const sqlite = new Database(databaseFile(), { timeout: BUSY_LIMIT });
  try {
    migrate(sqlite);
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
  shared.mapwrightDatabase?.sqlite.close();
  shared.mapwrightDatabase = undefined;
}

/** Waits for the connection, so that no statement runs inside somebody else's transaction. Call the result when done. */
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
 * Takes a turn and begins a write transaction. It polls for another process's lock instead of letting SQLite wait,
 * which would stall every screen that this process serves.
 */
export async function beginWrite(): Promise<() => void> {
  const deadline = performance.now() + BUSY_LIMIT;
  for (;;) {
    const release = await takeTurn();
    const { sqlite } = connection();
    try {
      sqlite.exec("PRAGMA busy_timeout = 0; BEGIN IMMEDIATE");
      return release;
    } catch (error) {
      release();
      if (!errorCode(error)?.startsWith("SQLITE_BUSY") || performance.now() > deadline) throw error;
    } finally {
      sqlite.exec(`PRAGMA busy_timeout = ${BUSY_LIMIT}`);
    }
    await sleep(1);
  }
}
