import { DAY } from "../base/clock";
import { LIMITS } from "../base/limits";
import { sql } from "../store/database/sql";
import { write } from "../store/transaction";

export interface ListedOnDay {
  day: number;
  count: number;
}

const OF_SITES = "siteId IN (SELECT value FROM json_each(?))";

function today(): number {
  return Math.floor(Date.now() / DAY) * DAY;
}

/** Notes what each site lists now as today's figure, and forgets the oldest days. */
export async function noteListedCounts(): Promise<void> {
  await write(() => {
    sql(
      "INSERT OR REPLACE INTO ListedCount (siteId, day, count) SELECT siteId, ?, count FROM Tally WHERE verdict = 'listed'",
    ).run(today());
    sql("DELETE FROM ListedCount WHERE day < ?").run(today() - LIMITS.historyKept);
  });
}

/** The sites' total on each noted day, oldest first, ending with what it is now. */
export function listedHistory(siteIds: number[], days: number): ListedOnDay[] {
  const ids = JSON.stringify(siteIds);
  const before = sql<ListedOnDay>(
    `SELECT day, sum(count) AS count FROM ListedCount WHERE ${OF_SITES} AND day > ? AND day < ? GROUP BY day ORDER BY day`,
  ).all(ids, today() - days * DAY, today());
  const now = sql<{ count: number }>(
    `SELECT total(count) AS count FROM Tally WHERE ${OF_SITES} AND verdict = 'listed'`,
  ).get(ids);
  return [...before, { day: today(), count: now?.count ?? 0 }];
}
