// The pages that are due for an inspection, by kind. All are in the sitemap.
import { sql } from "../database/sql";
import type { PageAddress } from "../submit/pages";

const COVERAGE = "LEFT JOIN UrlCoverage u ON u.siteId = p.siteId AND u.path = p.path";
const LISTED = "Page p INDEXED BY Page_siteId_verdict_idx";

export function pagesNotAskedSince(pageIds: number[], time: number): PageAddress[] {
  return sql<PageAddress>(
    `SELECT p.path, p.spelling FROM json_each(?) AS wanted CROSS JOIN Page p ON p.id = wanted.value ${COVERAGE}
     WHERE p.verdict = 'listed' AND coalesce(u.askedAt, 0) < ?`,
  ).all(JSON.stringify(pageIds), time);
}

/**
 * Pages that appeared or changed after `since` and have not been asked about since, the latest first. One that Google
 * has yet to crawl again is due once more when it was last asked about before `askedBefore`.
 */
export function changedPages(
  siteId: number,
  times: { since: number; askedBefore: number },
  limit: number,
): PageAddress[] {
  return sql<PageAddress>(
    `SELECT DISTINCT p.path, p.spelling FROM Crawl c
       CROSS JOIN Change ch ON ch.crawlId = c.id AND ch.kind IN ('new', 'changed', 'returned')
       CROSS JOIN Page p ON p.id = ch.pageId ${COVERAGE}
     WHERE c.siteId = @siteId AND c.updatedAt > @since AND p.verdict = 'listed'
       AND (coalesce(u.askedAt, 0) < ch.at OR (coalesce(u.crawledAt, 0) < ch.at AND u.askedAt < @askedBefore))
     ORDER BY c.id DESC LIMIT @limit`,
  ).all({ ...times, siteId, limit });
}

export function droppedPagesNotAskedSince(siteId: number, time: number, limit: number): PageAddress[] {
  return sql<PageAddress>(
    `SELECT p.path, p.spelling FROM UrlCoverage u INDEXED BY coverage_dropped CROSS JOIN Page p ON p.id = u.pageId
     WHERE u.siteId = ? AND u.droppedAt IS NOT NULL AND u.verdict = 'listed' AND u.askedAt < ? ORDER BY u.askedAt LIMIT ?`,
  ).all(siteId, time, limit);
}

/** Those asked about longest ago first. */
export function pagesAskedBefore(siteId: number, time: number, limit: number): PageAddress[] {
  return sql<PageAddress>(
    `SELECT p.path, p.spelling FROM UrlCoverage u INDEXED BY coverage_by_asked CROSS JOIN Page p ON p.id = u.pageId
     WHERE u.siteId = ? AND u.askedAt < ? AND u.verdict = 'listed' ORDER BY u.askedAt LIMIT ?`,
  ).all(siteId, time, limit);
}

/** The id of the `count`th page in the sitemap after `afterId`, if there are so many. */
export function listedPageIdAfter(siteId: number, afterId: number, count: number): number | undefined {
  return sql<number>(
    `SELECT id FROM ${LISTED} WHERE siteId = ? AND verdict = 'listed' AND id > ? ORDER BY id LIMIT 1 OFFSET ?`,
  )
    .pluck()
    .get(siteId, afterId, count - 1);
}

/** Pages never asked about, with ids above `afterId` and up to `lastId`. */
export function pagesNeverAsked(siteId: number, afterId: number, lastId: number, limit: number): PageAddress[] {
  return sql<PageAddress>(
    `SELECT p.path, p.spelling FROM ${LISTED} ${COVERAGE}
     WHERE p.siteId = ? AND p.verdict = 'listed' AND p.id > ? AND p.id <= ? AND u.askedAt IS NULL ORDER BY p.id LIMIT ?`,
  ).all(siteId, afterId, lastId, limit);
}
