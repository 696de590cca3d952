import { sql } from "../database/sql";

export function listedCount(siteId: number): number {
  return sql<number>("SELECT count FROM VerdictCount WHERE siteId = ? AND verdict = 'listed'").pluck().get(siteId) ?? 0;
}

export function hasCompleteCrawl(siteId: number): boolean {
  return sql("SELECT 1 FROM Crawl WHERE siteId = ? AND kind = 'full' AND complete").get(siteId) !== undefined;
}

export function isFullCrawlRunning(siteId: number): boolean {
  return sql("SELECT 1 FROM Crawl WHERE siteId = ? AND kind = 'full' AND state = 'running'").get(siteId) !== undefined;
}

export function hasTranslatedPages(siteId: number): boolean {
  return sql("SELECT 1 FROM Page WHERE siteId = ? AND hasAlternates").get(siteId) !== undefined;
}

/** The hashes of the blocks that most of the site's pages share, such as a banner. */
export function repeatedBlocks(siteId: number): number[] {
  return sql<number>("SELECT hash FROM RepeatedBlock WHERE siteId = ? AND until IS NULL ORDER BY hash")
    .pluck()
    .all(siteId);
}

/** The first listed pages in the order in which they were found, which later crawls seldom change. */
export function sampleOfTexts(siteId: number): { title: string; description: string | null }[] {
  return sql<{ title: string; description: string | null }>(
    `SELECT title, description FROM Page LEFT JOIN Content ON pageId = id
     WHERE siteId = ? AND verdict = 'listed' ORDER BY id LIMIT 1000`,
  ).all(siteId);
}

interface FrontPage {
  language: string | null;
  description: string | null;
}

/** The home page, or the page that it leads to. If neither is listed, only the language of the first listed page. */
export function frontPage(siteId: number, homePath: string): FrontPage {
  const listed = `SELECT language, description FROM Page JOIN Content ON pageId = id
    WHERE siteId = @siteId AND +verdict = 'listed'`;
  const leadsTo = "SELECT coalesce(redirectTo, canonical) FROM Page WHERE siteId = @siteId AND path = @homePath";
  const find = (rest: string): FrontPage | undefined => sql<FrontPage>(`${listed} ${rest}`).get({ siteId, homePath });
  const home = find("AND path = @homePath") ?? find(`AND path = (${leadsTo})`);
  const early = "SELECT path FROM Page WHERE siteId = @siteId AND +verdict = 'listed' ORDER BY path LIMIT 1000";
  return (
    home ?? { language: find(`AND path IN (${early}) ORDER BY path LIMIT 1`)?.language ?? null, description: null }
  );
}
