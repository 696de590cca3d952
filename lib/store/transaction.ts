import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { BUSY_LIMIT, beginWrite, connection } from "./database/connection";

/**
 * Commits the store's synchronous writes that `work` calls as one transaction. Keep it under about 100 ms: other
 * writers wait for it.
 */
export async function write<T>(work: () => T): Promise<T> {
  const { sqlite } = connection();
  const release = await beginWrite(() => {
    try {
      sqlite.exec("PRAGMA busy_timeout = 0; BEGIN IMMEDIATE");
    } finally {
      sqlite.exec(`PRAGMA busy_timeout = ${BUSY_LIMIT}`);
    }
  });
  try {
    const result = work();
    sqlite.exec("COMMIT");
    return result;
  } finally {
    if (sqlite.inTransaction) sqlite.exec("ROLLBACK");
    release();
  }
}

/** Walks rows in order of id, a batch at a time, with no cursor left open between batches. */
export async function* batches<Row extends { id: number }>(
  rowsAfter: (id: number) => Row[],
  startAfter = 0,
): AsyncGenerator<Row[]> {
  for (let rows = rowsAfter(startAfter); rows.length > 0; rows = rowsAfter(rows.at(-1)?.id ?? 0)) {
    const started = performance.now();
    yield rows;
    await letOthersIn(started);
  }
}

/** Call between transactions: after a long one, it leaves a gap in which another process can take the lock. */
export async function letOthersIn(workStarted: number): Promise<void> {
  await (performance.now() - workStarted > 20 ? sleep(2) : nextTurn());
}
