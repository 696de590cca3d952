import type { Page } from "../../../generated/prisma/client";
import type { Verdict } from "../../../listing/reasons";
import type { IndexState } from "../../coverage/urls";
import { sql } from "../../database/sql";
import type { ChoiceFields } from "../choices";

type PageColumn = "id" | "path" | "spelling" | "title" | "evidence" | "status" | "date" | "linkCount" | "foundAt";

/** A URL as lists and exports show it. */
export interface UrlRow extends Pick<Page, PageColumn | "changefreq" | "priority"> {
  verdict: Verdict;
  listing: ChoiceFields["listing"];
  note: string | null;
  /** What an editor set for this page itself, as against a rule or a measurement. */
  ownChangefreq: string | null;
  ownPriority: number | null;
  /** Google's verdict. It and the next five are null for a URL that is not inspected. */
  google: IndexState | null;
  googleReason: string | null;
  googleInspectedAt: number | null;
  googleCrawledAt: number | null;
  googleCanonical: string | null;
  hasOtherCanonical: number | null;
  /** Both are null until the site's clicks have been fetched. */
  clicks: number | null;
  impressions: number | null;
}

/** The rows with these ids, in that order. */
export function readRows(ids: number[]): UrlRow[] {
  return sql<UrlRow>(
    `SELECT Page.id, Page.path, spelling, title, Page.verdict, evidence, status, date, linkCount, foundAt, Page.changefreq,
       Page.priority, listing, note, Choice.changefreq AS ownChangefreq, Choice.priority AS ownPriority,
       u.state AS google, u.reason AS googleReason, u.inspectedAt AS googleInspectedAt, u.crawledAt AS googleCrawledAt,
       u.canonical AS googleCanonical, u.otherCanonical AS hasOtherCanonical,
       iif(clicksAt IS NULL, NULL, coalesce(u.clicks, 0)) AS clicks,
       iif(clicksAt IS NULL, NULL, coalesce(u.impressions, 0)) AS impressions
     FROM json_each(?) AS wanted CROSS JOIN Page ON Page.id = wanted.value
       LEFT JOIN Choice ON Choice.siteId = Page.siteId AND Choice.path = Page.path
       LEFT JOIN UrlCoverage u ON u.siteId = Page.siteId AND u.path = Page.path
       LEFT JOIN SiteCoverage ON SiteCoverage.siteId = Page.siteId
     ORDER BY wanted.key`,
  ).all(JSON.stringify(ids));
}
