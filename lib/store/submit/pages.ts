import { UNANNOUNCED_REASONS } from "../../listing/reasons";
import { sql } from "../database/sql";

/** "asked" is a page that is sent although it did not change: an editor chose it, or it opens a first Submit. */
export type Change = "new" | "changed" | "removed" | "asked";

export interface PageAddress {
  path: string;
  spelling: string | null;
}

export interface PageChange extends PageAddress {
  pageId: number;
  change: Change;
}

const UNANNOUNCED = UNANNOUNCED_REASONS.map((reason) => `'${reason}'`).join(", ");
const IN_VERSION = "(+e.fromVersion <= @version AND coalesce(e.toVersion > @version, 1))";

/** For this folder's queries: an editor, a rule or Clean-up excludes `path` on site @siteId, whether or not that is published. */
export function excludedCondition(path: string): string {
  return `(EXISTS (SELECT 1 FROM Page p WHERE p.siteId = @siteId AND p.path = ${path} AND +p.verdict IN (${UNANNOUNCED}))
    OR EXISTS (SELECT 1 FROM Choice c WHERE c.siteId = @siteId AND c.path = ${path} AND c.listing = 'exclude'))`;
}

export function isExcluded(siteId: number, path: string): boolean {
  return sql(`SELECT 1 WHERE ${excludedCondition("@path")}`).get({ siteId, path }) !== undefined;
}

export function pageAddress(siteId: number, pageId: number): PageAddress | undefined {
  return sql<PageAddress>("SELECT path, spelling FROM Page WHERE siteId = ? AND id = ?").get(siteId, pageId);
}

/** The page at `path`, if that version lists it. */
export function listedPage(siteId: number, path: string, version: number): PageChange | undefined {
  return sql<PageChange>(
    `SELECT e.pageId, e.path, e.spelling, 'asked' AS change
     FROM Page p CROSS JOIN Entry e INDEXED BY Entry_pageId_idx ON e.pageId = p.id
     WHERE p.siteId = @siteId AND p.path = @path AND ${IN_VERSION}`,
  ).get({ siteId, path, version });
}

/** The page at `path`, if the site itself has removed, redirected or hidden it. */
export function removedPage(siteId: number, path: string): PageChange | undefined {
  return sql<PageChange>(
    `SELECT id AS pageId, path, spelling, 'removed' AS change FROM Page
     WHERE siteId = ? AND path = ? AND +verdict IN ('not-found', 'redirect', 'noindex')`,
  ).get(siteId, path);
}

/** In the order that the crawl found them. */
export function firstListedPaths(siteId: number, limit: number): string[] {
  const query = sql<string>("SELECT path FROM Page WHERE siteId = ? AND verdict = 'listed' ORDER BY id LIMIT ?");
  return query.pluck().all(siteId, limit);
}

/** The version since which a page has been published as it is in `version`. */
export function unchangedSince(pageId: number, version: number): number | undefined {
  const query = sql<number>(`SELECT fromVersion FROM Entry e WHERE pageId = @pageId AND ${IN_VERSION}`);
  return query.pluck().get({ pageId, version });
}

export function oldestVersion(siteId: number): number | undefined {
  return sql<number | null>("SELECT min(number) FROM Version WHERE siteId = ?").pluck().get(siteId) ?? undefined;
}

export function listedCount(siteId: number, version: number): number {
  return sql<number>("SELECT count FROM Version WHERE siteId = ? AND number = ?").pluck().get(siteId, version) ?? 0;
}

/** How many of a version's paths have more than `length` characters, with one of them. */
export function pathsLongerThan(
  siteId: number,
  version: number,
  length: number,
): { count: number; example: string } | undefined {
  return sql<{ count: number; example: string }>(
    `SELECT count(*) AS count, min(coalesce(e.spelling, e.path)) AS example FROM Entry e
     WHERE e.siteId = @siteId AND ${IN_VERSION} AND length(coalesce(e.spelling, e.path)) > @length HAVING count(*) > 0`,
  ).get({ siteId, version, length });
}
