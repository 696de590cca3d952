import type { Verdict } from "../../listing/reasons";
import { sql } from "../database/sql";

export interface ClickedUrl {
  path: string;
  /** The address as Google reported it, which after a move is the old one. */
  url: string;
  clicks: number;
  impressions: number;
  /** Both are null for a URL that no crawl has met. */
  pageId: number | null;
  verdict: Verdict | null;
}

/** A site's URLs with clicks, in order of path. Start with "", and go on from the last path until none is left. */
export function clickedUrlsAfter(siteId: number, path: string, limit = 1000): ClickedUrl[] {
  return sql<ClickedUrl>(
    `SELECT path, url, clicks, impressions, pageId, verdict FROM UrlCoverage
     WHERE siteId = ? AND path > ? AND +clicks > 0 ORDER BY path LIMIT ?`,
  ).all(siteId, path, limit);
}

export function countClickedUrls(siteId: number): number {
  return sql<number>("SELECT count(*) FROM UrlCoverage WHERE siteId = ? AND clicks > 0").pluck().get(siteId) ?? 0;
}

export function clicksOf(siteId: number, path: string): number {
  return sql<number>("SELECT clicks FROM UrlCoverage WHERE siteId = ? AND path = ?").pluck().get(siteId, path) ?? 0;
}

/** A column that gives the clicks of the page `p`, or null. */
export const PAGE_CLICKS = "(SELECT u.clicks FROM UrlCoverage u WHERE u.siteId = p.siteId AND u.path = p.path)";

export interface ClickTotals {
  urls: number;
  clicks: number;
}

const CLICKED = "UrlCoverage INDEXED BY coverage_by_clicks WHERE siteId = ? AND clicks > 0";
const TOTALS = "count(*) AS urls, total(clicks) AS clicks";

export function clickTotals(siteId: number, place: "in-sitemap" | "outside"): ClickTotals {
  const is = place === "in-sitemap" ? "IS" : "IS NOT";
  return sql(`SELECT ${TOTALS} FROM ${CLICKED} AND verdict ${is} 'listed'`).get(siteId) as ClickTotals;
}

/** The most clicked first. */
export function clickedUrlsOutsideSitemap(
  siteId: number,
  { skip, take }: { skip: number; take: number },
): ClickedUrl[] {
  return sql<ClickedUrl>(
    `SELECT path, url, clicks, impressions, pageId, verdict FROM ${CLICKED} AND verdict IS NOT 'listed'
     ORDER BY clicks DESC, path DESC LIMIT ? OFFSET ?`,
  ).all(siteId, take, skip);
}

/** Those of these paths that have clicks. */
export function clickedAmong(siteId: number, paths: string[]): ClickedUrl[] {
  return sql<ClickedUrl>(
    `SELECT u.path, url, clicks, impressions, pageId, verdict
     FROM json_each(?) AS wanted CROSS JOIN UrlCoverage u ON u.siteId = ? AND u.path = wanted.value WHERE +clicks > 0`,
  ).all(JSON.stringify(paths), siteId);
}
