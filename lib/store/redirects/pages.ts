import { scanPages } from "../database/scan";
import { sql } from "../database/sql";

// What a migration check reads of the site's pages.

interface VersionEntry {
  id: number;
  path: string;
  spelling: string | null;
  pageId: number;
  title: string;
}

export interface PageToMatch {
  id: number;
  path: string;
  title: string;
  text: Buffer | null;
}

/** The `+` keeps the query on the primary key, so that each batch goes on where the last ended. */
export function versionEntriesAfter(siteId: number, version: number, id: number): VersionEntry[] {
  return sql<VersionEntry>(
    `SELECT id, path, spelling, pageId, title FROM Entry WHERE id > @id AND +siteId = @siteId
       AND +fromVersion <= @version AND coalesce(toVersion > @version, 1) ORDER BY id LIMIT 1000`,
  ).all({ siteId, version, id });
}

/** A page's id and title. Where a "not found" page has taken its place, the title that it was last published with. */
export function formerPage(siteId: number, path: string): { pageId: number; title: string } | undefined {
  return sql<{ pageId: number; title: string }>(
    `SELECT id AS pageId, iif(softNotFound,
       coalesce((SELECT title FROM Entry WHERE pageId = p.id ORDER BY id DESC LIMIT 1), ''), title) AS title
     FROM Page p WHERE siteId = ? AND path = ?`,
  ).get(siteId, path);
}

/** A page that is gone keeps the text that it last had. */
export function formerText(pageId: number): Buffer | undefined {
  const query = sql<Buffer>("SELECT seen FROM PageText JOIN Page ON id = pageId WHERE pageId = ? AND NOT softNotFound");
  return query.pluck().get(pageId);
}

export function scanPagesToMatch(siteId: number): AsyncGenerator<PageToMatch[]> {
  return scanPages({
    siteId,
    columns: "p.id, p.path, p.title, t.seen AS text",
    join: "LEFT JOIN PageText t ON t.pageId = p.id",
    where: "+p.verdict = 'listed'",
    batch: 100,
  });
}

/** Whether the site has a URL that answers, made of this path and some query. */
export function hasPageWithQuery(siteId: number, path: string): boolean {
  const query = sql(
    "SELECT 1 FROM Page WHERE siteId = @siteId AND path > @path || '?' AND path < @path || '@' AND coalesce(status, 0) < 400",
  );
  return query.get({ siteId, path }) !== undefined;
}

/** How a page is spelled, if its last answer was the page itself. */
export function answeringPage(siteId: number, path: string): { path: string; spelling: string | null } | undefined {
  return sql<{ path: string; spelling: string | null }>(
    "SELECT path, spelling FROM Page WHERE siteId = ? AND path = ? AND status < 300 AND redirectTo IS NULL AND NOT softNotFound",
  ).get(siteId, path);
}

/** Whether a URL that the check found lost is still listed, so that the site has not been crawled since it changed. */
export function listsLostUrls(checkId: number, origin: string): boolean {
  const query = sql(
    `SELECT 1 FROM OldUrl o CROSS JOIN Page p ON p.id = o.pageId
     WHERE checkId = ? AND outcome = 'lost' AND p.verdict = 'listed' AND instr(o.url, ?) = 1`,
  );
  return query.get(checkId, `${origin}/`) !== undefined;
}
