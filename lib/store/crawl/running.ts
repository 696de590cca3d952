import { sql } from "../database/sql";

export interface RunningCrawl {
  id: number;
  siteId: number;
  siteName: string;
  kind: string;
  fetched: number;
  found: number;
  rate: number;
}

/** The crawls of all sites that are running now, oldest first. */
export function runningCrawls(): RunningCrawl[] {
  return sql<RunningCrawl>(
    `SELECT c.id, c.siteId, s.name AS siteName, c.kind, c.fetched, c.found, iif(c.phase = 'fetch', c.rate, 0) AS rate
     FROM Crawl c JOIN Site s ON s.id = c.siteId WHERE c.state = 'running' ORDER BY c.id`,
  ).all();
}
