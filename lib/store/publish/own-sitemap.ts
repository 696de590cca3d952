import type { Reason, Verdict } from "../../listing/reasons";
import { sql } from "../database/sql";
import { IN_PAGE_RANGE, type PageRange, pageRanges } from "./page-ranges";

const PAGES_AT_ONCE = 20_000;
const IN_OWN_SITEMAP = `FROM Page p WHERE ${IN_PAGE_RANGE} AND inSitemap IS NOT NULL`;

export function allPageRanges(siteId: number): AsyncGenerator<PageRange> {
  return pageRanges(siteId, "1", PAGES_AT_ONCE);
}

/** The pages that the site's own sitemap names, counted by verdict. */
export function ownSitemapCounts(range: PageRange): [Verdict, number][] {
  return sql<[Verdict, number]>(`SELECT verdict, count(*) ${IN_OWN_SITEMAP} GROUP BY +verdict`).raw().all(range);
}

export function ownSitemapExamples(range: PageRange, reason: Reason, take: number): { id: number; path: string }[] {
  const query = `SELECT id, path ${IN_OWN_SITEMAP} AND verdict = @reason LIMIT @take`;
  return sql<{ id: number; path: string }>(query).all({ ...range, reason, take });
}
