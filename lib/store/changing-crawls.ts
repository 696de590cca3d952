import type { Crawl } from "../generated/prisma/client";
import { sql } from "./database/sql";

type ChangingCrawl = Pick<Crawl, "id" | "siteId" | "finishedAt" | "added" | "changed" | "removed">;

/** The latest crawls of these sites that found a page new, changed or gone. */
export function changingCrawls(siteIds: number[], limit: number): ChangingCrawl[] {
  return sql<ChangingCrawl>(
    `SELECT id, siteId, finishedAt, added, changed, removed FROM Crawl
     WHERE siteId IN (SELECT value FROM json_each(?)) AND state = 'finished' AND added + changed + removed > 0
     ORDER BY finishedAt DESC LIMIT ?`,
  ).all(JSON.stringify(siteIds), limit);
}
