import { languageTag } from "../../sitemaps/languages";
import { connection } from "../database/connection";
import { sql } from "../database/sql";
import { BATCH } from "./bulk";
import { IN_PAGE_RANGE, type PageRange, pageRanges } from "./page-ranges";
import { type ListedPage, pagesWhere } from "./pages";

const LISTED = `${IN_PAGE_RANGE} AND p.verdict = 'listed'`;

export function listedPageRanges(siteId: number): AsyncGenerator<PageRange> {
  return pageRanges(siteId, "verdict = 'listed'", BATCH);
}

export function listedPagesIn(range: PageRange): ListedPage[] {
  return pagesWhere(LISTED, range);
}

export function pagesWithMediaOrAlternatesIn(range: PageRange): ListedPage[] {
  return pagesWhere(`${LISTED} AND (c.media NOTNULL OR c.alternates NOTNULL)`, range);
}

/**
 * Gives a function that opens an entry with no media, alternates or news for each listed page of a range but those in
 * `exceptIds`, and returns how many. It must write what `entryBuilder` would for such a page. Call that inside `write`.
 */
export function plainEntryCopier(version: number): (range: PageRange, exceptIds: number[]) => number {
  const tags = new Map<string, string | null>();
  connection().sqlite.function("language_tag", (language: string) => {
    if (!tags.has(language)) tags.set(language, languageTag(language) || null);
    return tags.get(language);
  });
  const copy = sql(
    `INSERT INTO Entry (siteId, fromVersion, pageId, path, spelling, title, date, revision, changefreq, priority, language)
     SELECT p.siteId, @version, p.id, path, spelling, title, floor(date / 1000) * 1000, revision, changefreq, priority,
       iif(language IS NULL, NULL, language_tag(language))
     FROM Page p LEFT JOIN Content c ON c.pageId = p.id
     WHERE ${LISTED} AND +p.id NOT IN (SELECT value FROM json_each(@except))`,
  );
  return (range, exceptIds) => copy.run({ ...range, version, except: JSON.stringify(exceptIds) }).changes;
}
