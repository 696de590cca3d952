import { sql } from "./database/sql";
import { write } from "./transaction";

export interface ListedOnDay {
  day: number;
  count: number;
}

/** Stores what each site lists now as its figure for `day`, and deletes the days before `keepFrom`. */
export function saveListedCounts(day: number, keepFrom: number): Promise<void> {
  return write(() => {
    sql(
      "INSERT OR REPLACE INTO ListedCount (siteId, day, count) SELECT siteId, ?, count FROM VerdictCount WHERE verdict = 'listed'",
    ).run(day);
    sql("DELETE FROM ListedCount WHERE day < ?").run(keepFrom);
  });
}

const OF_SITES = "siteId IN (SELECT value FROM json_each(?))";

/** The sites' total on each stored day between the two, oldest first. */
export function listedCountsBetween(siteIds: number[], after: number, before: number): ListedOnDay[] {
  return sql<ListedOnDay>(
    `SELECT day, sum(count) AS count FROM ListedCount WHERE ${OF_SITES} AND day > ? AND day < ? GROUP BY day ORDER BY day`,
  ).all(JSON.stringify(siteIds), after, before);
}

export function listedTotal(siteIds: number[]): number {
  const total = sql<number>(`SELECT total(count) FROM VerdictCount WHERE ${OF_SITES} AND verdict = 'listed'`);
  return total.pluck().get(JSON.stringify(siteIds)) ?? 0;
}
