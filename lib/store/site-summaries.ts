import { VERDICTS } from "../listing/reasons";
import { sql } from "./database/sql";
import { DELETE_SITE_KIND } from "./site-deletion";

// Small reads behind lists and schedules. They are repeated often, so they are prepared statements.

export function versionCreatedAt(siteId: number, number: number): number | undefined {
  return sql<number>("SELECT createdAt FROM Version WHERE siteId = ? AND number = ?").pluck().get(siteId, number);
}

/** Whether any version that is still kept, up to this one, lists a news article. */
export function hasVersionWithNews(siteId: number, upTo: number): boolean {
  const version = sql("SELECT 1 FROM Version WHERE siteId = ? AND number <= ? AND newsUntil IS NOT NULL");
  return version.get(siteId, upTo) !== undefined;
}

/** What a list of sites shows of one. A time is null for never. */
export interface SiteFigures {
  /** URLs that a crawl has dealt with, those of them in the sitemap, and those that fail. */
  checked: number;
  listed: number;
  errors: number;
  /** The URLs in the sitemap that Google has given a verdict on, and those of them that it has indexed. */
  inspected: number;
  indexed: number;
  crawled: number | null;
  published: number | null;
  /** When an engine last accepted a submission. */
  submitted: number | null;
  crawlPaused: boolean;
  scheduled: boolean;
  deleting: boolean;
}

const ERRORS = JSON.stringify(Object.entries(VERDICTS).flatMap(([name, { group }]) => (group === "error" ? name : [])));

/** One query for any number of sites. */
export function figuresBySite(siteIds: number[]): Map<number, SiteFigures> {
  const urls = "SELECT total(count) FROM VerdictCount WHERE siteId = s.id";
  const verdicts = `SELECT count(*) FROM UrlCoverage INDEXED BY coverage_by_state
    WHERE siteId = s.id AND verdict = 'listed' AND state IS NOT NULL`;
  const crawls = "FROM Crawl WHERE siteId = s.id AND kind = 'full'";
  const rows = sql<SiteFigures & { id: number }>(
    `SELECT id,
       (${urls} AND verdict <> 'unchecked') AS checked,
       (${urls} AND verdict = 'listed') AS listed,
       (${urls} AND verdict IN (SELECT value FROM json_each(@errors))) AS errors,
       (${verdicts} AND state IN ('indexed', 'not-indexed')) AS inspected,
       (${verdicts} AND state = 'indexed') AS "indexed",
       (SELECT finishedAt ${crawls} AND state = 'finished' ORDER BY id DESC LIMIT 1) AS crawled,
       (SELECT createdAt FROM Version WHERE siteId = s.id AND number = s.liveVersion) AS published,
       (SELECT max(acceptedAt) FROM Engine WHERE siteId = s.id) AS submitted,
       (SELECT state = 'paused' ${crawls} ORDER BY id DESC LIMIT 1) AS crawlPaused,
       EXISTS (SELECT 1 FROM Schedule WHERE siteId = s.id) AS scheduled,
       CAST(id AS TEXT) IN (SELECT key FROM Job WHERE siteId IS NULL AND kind = @deletion AND state IN ('queued', 'running')) AS deleting
     FROM Site s WHERE id IN (SELECT value FROM json_each(@ids))`,
  ).all({ ids: JSON.stringify(siteIds), errors: ERRORS, deletion: DELETE_SITE_KIND });
  return new Map(
    rows.map(({ id, crawlPaused, scheduled, deleting, ...figures }) => [
      id,
      { ...figures, crawlPaused: Boolean(crawlPaused), scheduled: Boolean(scheduled), deleting: Boolean(deleting) },
    ]),
  );
}
