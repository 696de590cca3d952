import type Database from "better-sqlite3";
import { connection } from "./connection";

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
