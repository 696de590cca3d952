import { sql } from "../database/sql";

/** How many full crawls have been refused the site's robots.txt since a crawl of any kind last read it. */
export function robotsRefusalsInARow(siteId: number): number {
  const count = sql<number>(
    `SELECT count(*) FROM Crawl WHERE siteId = :siteId AND kind = 'full' AND state = 'finished' AND id > coalesce(
       (SELECT max(id) FROM Crawl WHERE siteId = :siteId AND state = 'finished' AND progress ->> 'robotsRefused' IS NULL), 0)`,
  );
  return count.pluck().get({ siteId }) ?? 0;
}
