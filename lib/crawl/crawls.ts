import { AppError } from "../base/errors";
import type { Site } from "../sites/site";
import { findCrawl, insertCrawl, unfinishedCrawlIds } from "../store/crawl/crawls";
import type { Crawl } from "../store/crawl/types";
import { write } from "../store/transaction";

export type CrawlRequest = { kind: "full" } | { kind: "quick"; paths: string[]; discover?: boolean };

export function getCrawl(id: number): Crawl {
  const crawl = findCrawl(id);
  if (crawl) return crawl;
  throw new AppError("no-such-crawl", { message: "That crawl is no longer here.", remedy: "Start a new one." });
}

export function isUnfinished(crawl: Crawl | undefined): boolean {
  return crawl?.state === "running" || crawl?.state === "paused";
}

/** Records a crawl for `runCrawl`. A site has one full crawl at a time, so an unfinished one is returned instead. */
export function beginCrawl(site: Site, { kind, ...progress }: CrawlRequest): Promise<number> {
  return write(() => {
    const [unfinished] = kind === "full" ? unfinishedCrawlIds(site.id, kind) : [];
    return unfinished ?? insertCrawl(site.id, kind, progress);
  });
}
