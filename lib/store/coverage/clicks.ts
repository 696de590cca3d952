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
