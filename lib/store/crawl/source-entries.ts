import { DAY } from "../../base/clock";
import { sql } from "../database/sql";

export type SourceKind = "sitemap" | "feed" | "wordpress" | "text";

// A date that has moved on, to about the last fetch or later (some have no time of day), declares a change.
const urgency = (column: string): string =>
  `urgent = urgent OR coalesce(:changedAt > coalesce(${column}, 0) AND :changedAt > fetchedAt - ${DAY}, 0)`;

// Several sitemaps may name one page, not all with a date: within a crawl the latest wins.
const IN_SITEMAP = `UPDATE Page SET namedIn = :crawlId, ${urgency("sitemapDate")}, inSitemap = :crawlId,
  sitemapDate = iif(inSitemap IS :crawlId AND coalesce(sitemapDate, 0) > coalesce(:date, 0), sitemapDate, :date)
  WHERE id = :id`;
// At first sight a feed outranks the API, unless it gives just the time of publication. Afterwards the later date wins.
const WINS = `:date >= coalesce(sourceDate, 0)
  AND NOT (revision IS NULL AND sourceKind IS 'feed' AND :kind = 'wordpress' AND sourceDate IS NOT :published)`;
const IN_FEED = `UPDATE Page SET namedIn = :crawlId, ${urgency("sourceDate")},
  sourceKind = iif(${WINS}, :kind, sourceKind),
  sourceDate = iif(${WINS}, :date, sourceDate)
  WHERE id = :id`;

/** Records that one of the site's own sources names a page, with the dates that it gives. For use inside `write`. */
export function markNamedInSource(entry: {
  id: number;
  crawlId: number;
  kind: SourceKind;
  date: number | null;
  /** When the source says that it changed, even if that is not credible as its date. */
  changedAt: number | null;
  published: number | null;
}): void {
  sql(entry.kind === "sitemap" || entry.kind === "text" ? IN_SITEMAP : IN_FEED).run(entry);
}
