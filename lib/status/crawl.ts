import { type Crawl, readCrawl } from "../crawl/crawls";
import type { Crawl as CrawlRow } from "../generated/prisma/client";
import { sql } from "../store/database/sql";

/** The site's latest full crawl, in whatever state. */
export function latestCrawl(siteId: number): Crawl | undefined {
  const row = sql<CrawlRow>("SELECT * FROM Crawl WHERE siteId = ? AND kind = 'full' ORDER BY id DESC LIMIT 1").get(
    siteId,
  );
  return row && readCrawl(row);
}

export function isUnfinished(crawl: Crawl | undefined): boolean {
  return crawl?.state === "running" || crawl?.state === "paused";
}
