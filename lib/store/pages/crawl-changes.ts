import { DAY } from "../../base/clock";
import { sql } from "../database/sql";
import { type EventKind, type PageEvent, readEvent, type StoredEvent } from "./history";

export interface CrawlWithChanges {
  id: number;
  kind: "full" | "quick";
  startedAt: number;
}

export type ChangeGroup = "new" | "changed" | "removed";
export type CrawlChange = PageEvent & { path: string; title: string };

const MOST_CRAWLS = 100;
const KINDS: Record<ChangeGroup, EventKind[]> = {
  new: ["new", "returned"],
  changed: ["changed", "reverted"],
  removed: ["removed"],
};

/** The site's latest crawls that have anything to show, newest first. */
export function crawlsWithChanges(siteId: number): CrawlWithChanges[] {
  return sql<CrawlWithChanges>(
    `SELECT id, kind, startedAt FROM Crawl WHERE siteId = ? AND EXISTS (SELECT 1 FROM Change WHERE crawlId = Crawl.id)
     ORDER BY id DESC LIMIT ${MOST_CRAWLS}`,
  ).all(siteId);
}

export const RECENT_DAYS = 7;

/** The crawls and quick checks that ended in the last `RECENT_DAYS` days and found anything. */
export function recentCrawlIds(siteId: number): number[] {
  return sql<number>(
    "SELECT id FROM Crawl WHERE siteId = ? AND finishedAt > ? AND EXISTS (SELECT 1 FROM Change WHERE crawlId = Crawl.id)",
  )
    .pluck()
    .all(siteId, Date.now() - RECENT_DAYS * DAY);
}

const OF_CRAWLS = "crawlId IN (SELECT value FROM json_each(?))";

export function countChanges(crawlIds: number[]): Record<ChangeGroup | "all", number> {
  const rows = sql<{ kind: EventKind; count: number }>(
    `SELECT kind, count(*) AS count FROM Change WHERE ${OF_CRAWLS} GROUP BY crawlId, kind`,
  ).all(JSON.stringify(crawlIds));
  const total = (kinds: EventKind[]): number =>
    rows.reduce((sum, { kind, count }) => (kinds.includes(kind) ? sum + count : sum), 0);
  const all = total(Object.values(KINDS).flat());
  return { all, new: total(KINDS.new), changed: total(KINDS.changed), removed: total(KINDS.removed) };
}

/** One page of what these crawls found new, changed and removed. The inner query skips rows in the index alone. */
export function listChanges(
  crawlIds: number[],
  { group, skip, take }: { group?: ChangeGroup; skip: number; take: number },
): CrawlChange[] {
  const kinds = JSON.stringify(group ? KINDS[group] : Object.values(KINDS).flat());
  return sql<StoredEvent<CrawlChange>>(
    `SELECT c.*, p.path, p.title FROM Change c JOIN Page p ON p.id = c.pageId
     WHERE c.id IN (SELECT id FROM Change WHERE ${OF_CRAWLS} AND kind IN (SELECT value FROM json_each(?))
       ORDER BY crawlId, kind, id LIMIT ? OFFSET ?)
     ORDER BY c.crawlId, c.kind, c.id`,
  )
    .all(JSON.stringify(crawlIds), kinds, take, skip)
    .map(readEvent);
}
