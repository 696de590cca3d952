import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type Database from "better-sqlite3";
import { beginWrite, connection } from "./connection";

/** A prepared statement, cached by its text. Read with it anywhere; write with it only inside `write`. */
export function sql<Row = unknown>(text: string): Database.Statement<unknown[], Row> {
  const { sqlite, statements } = connection();
  let statement = statements.get(text);
  if (!statement) {
    statement = sqlite.prepare(text);
    statements.set(text, statement);
  }
  return statement as Database.Statement<unknown[], Row>;
}

/** What `all` gives. The driver is several times as slow at making an object of a row as at making a list of it. */
export function manyRows<Row>(text: string, ...parameters: unknown[]): Row[] {
  const statement = sql<unknown[]>(text);
  const names = statement.columns().map(({ name }) => name);
  const blank = Object.fromEntries<unknown>(names.map((name) => [name, null]));
  const lists = statement.raw().all(...parameters);
  statement.raw(false);
  return lists.map((values) => {
    const row = { ...blank };
    for (let at = 0; at < names.length; at++) if (values[at] !== null) row[names[at] as string] = values[at];
    return row as Row;
  });
}

/** Runs synchronous `work` in one transaction. Keep it under about 100 ms: other writers wait for it. */
export async function write<T>(work: () => T): Promise<T> {
  const release = await beginWrite();
  const { sqlite } = connection();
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
