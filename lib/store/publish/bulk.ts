import { sql } from "../database/sql";
import { letOthersIn } from "../transaction";

/** Rows at a time: few enough that a transaction over them stays short. */
export const BATCH = 2000;

/** Slices of a list, with a pause for other work after each. */
export async function* slices<T>(list: T[]): AsyncGenerator<T[]> {
  for (let start = 0; start < list.length; start += BATCH) {
    const started = performance.now();
    yield list.slice(start, start + BATCH);
    await letOthersIn(started);
  }
}

/** SQLite is slow to print a real number, so those that are whole go as integers. */
function printable(name: string): string {
  const whole = `CAST(r.${name} AS INTEGER)`;
  return name === "date" || name === "revision" ? `iif(${whole} = r.${name}, ${whole}, r.${name})` : `r.${name}`;
}

/**
 * The rows of a FROM clause that calls its table `r`. Each column is fetched as one JSON array, which is twice as fast
 * as letting the driver convert value by value.
 */
export function bulkRows<Row>(columns: readonly string[], from: string, parameters: unknown): Row[] {
  const query = sql<string[]>(`SELECT ${columns.map((name) => `json_group_array(${printable(name)})`)} FROM ${from}`);
  const lists: unknown[][] = (query.raw().get(parameters) ?? []).map((json) => JSON.parse(json));
  const blank: Record<string, unknown> = Object.fromEntries(columns.map((name) => [name, null]));
  const rows = (lists[0] ?? []).map(() => ({ ...blank }));
  for (const [index, name] of columns.entries()) {
    const values = lists[index] ?? [];
    for (let at = 0; at < values.length; at++) {
      const row = rows[at];
      if (row && values[at] !== null) row[name] = values[at];
    }
  }
  return rows as Row[];
}
