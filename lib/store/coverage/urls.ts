import { sql } from "../database/sql";

/** Google's answer to an inspection, in its own terms. Any part may be missing. */
export interface IndexStatus {
  verdict?: string;
  coverageState?: string;
  robotsTxtState?: string;
  indexingState?: string;
  pageFetchState?: string;
  lastCrawlTime?: string;
  googleCanonical?: string;
  userCanonical?: string;
}

export type IndexState = "indexed" | "not-indexed";

/** Google's verdict on a URL, as of `inspectedAt`. */
export interface IndexVerdict {
  state: IndexState;
  inspectedAt: number;
  /** Google's own words, such as "Crawled - currently not indexed". */
  reason: string | null;
  crawledAt: number | null;
  canonical: string | null;
  /** That canonical is another URL. */
  otherCanonical: boolean;
  answer: IndexStatus;
}

export interface UrlCoverage {
  /** Null when it is not inspected, which says nothing of whether it is indexed. */
  index: IndexVerdict | null;
  /** Over the days `from` to `to`. Null until the site's clicks have been fetched. */
  traffic: { clicks: number; impressions: number; from: string; to: string; fetchedAt: number } | null;
}

type IndexRow = Omit<IndexVerdict, "otherCanonical" | "answer"> & { otherCanonical: number; answer: string };

/** What Google says of a URL, by its stored path. No crawl need have met it. */
export function urlCoverage(siteId: number, path: string): UrlCoverage {
  const row = sql<IndexRow>(
    `SELECT state, inspectedAt, reason, crawledAt, canonical, otherCanonical, answer FROM UrlCoverage
     WHERE siteId = ? AND path = ? AND state IS NOT NULL`,
  ).get(siteId, path);
  const traffic = sql<NonNullable<UrlCoverage["traffic"]>>(
    `SELECT coalesce(clicks, 0) AS clicks, coalesce(impressions, 0) AS impressions, clicksFrom AS "from", clicksTo AS "to",
       clicksAt AS fetchedAt
     FROM SiteCoverage s LEFT JOIN UrlCoverage u ON u.siteId = s.siteId AND path = ? WHERE s.siteId = ? AND clicksAt IS NOT NULL`,
  ).get(path, siteId);
  return {
    index: row ? { ...row, otherCanonical: Boolean(row.otherCanonical), answer: JSON.parse(row.answer) } : null,
    traffic: traffic ?? null,
  };
}

/** Call inside `write`. With no verdict, it notes only that Google was asked: an earlier verdict stays, with its time. */
export function saveInspection(siteId: number, path: string, verdict: IndexVerdict | undefined): void {
  sql(
    `INSERT INTO UrlCoverage (siteId, path, askedAt) SELECT id, ?, ? FROM Site WHERE id = ?
     ON CONFLICT DO UPDATE SET askedAt = excluded.askedAt`,
  ).run(path, verdict?.inspectedAt ?? Date.now(), siteId);
  if (!verdict) return;
  sql(
    `UPDATE UrlCoverage SET state = @state, inspectedAt = @inspectedAt, reason = @reason, crawledAt = @crawledAt,
       canonical = @canonical, otherCanonical = @otherCanonical, answer = @answer,
       indexedAt = iif(@state = 'indexed', @inspectedAt, indexedAt),
       droppedAt = CASE WHEN @state = 'indexed' THEN NULL WHEN state = 'indexed' THEN @inspectedAt ELSE droppedAt END
     WHERE siteId = @siteId AND path = @path`,
  ).run({
    ...verdict,
    otherCanonical: Number(verdict.otherCanonical),
    answer: JSON.stringify(verdict.answer),
    siteId,
    path,
  });
}
