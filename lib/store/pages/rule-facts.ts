import type { RuleFacts } from "../../listing/conditions";
import { unpackIds } from "../database/packed";
import { scanPages } from "../database/scan";
import { sql } from "../database/sql";

/** Until a URL is fetched, the clicks by which a crawl came to it stand in for the fewest. */
export function ruleFactsOf(siteId: number, path: string): RuleFacts | undefined {
  return sql<RuleFacts>(
    `SELECT coalesce(p.clicks, iif(p.status IS NULL AND p.foundIn IS NOT NULL AND p.namedIn IS NULL, p.depth, NULL)) AS depth,
       c.language, c.schemaTypes, c.availability, c.wordCount
     FROM Page p LEFT JOIN Content c ON c.pageId = p.id AND p.status < 300 WHERE p.siteId = ? AND p.path = ?`,
  ).get(siteId, path);
}

/** False for a site that no crawl has read since before types, word counts and Clean-up's findings were recorded. */
export function hasCurrentReadings(siteId: number): boolean {
  const some = "SELECT id FROM Page WHERE siteId = ? AND verdict = 'listed' LIMIT 100";
  return sql(`SELECT 1 FROM Content WHERE pageId IN (${some}) AND wordCount IS NOT NULL`).get(siteId) !== undefined;
}

export function pageIdRange(siteId: number): { first: number; last: number } {
  const edge = (which: string): number =>
    sql<number | null>(`SELECT ${which}(id) FROM Page WHERE siteId = ?`).pluck().get(siteId) ?? 0;
  return { first: edge("min"), last: edge("max") };
}

/** The ids of the pages that a page links to, or the id of the one that it redirects to. */
export function targetsOf(pageId: number): { links: Iterable<number>; redirect: number | null } {
  const row = sql<{ links: Buffer | null; redirect: number | null }>(
    `SELECT c.links, (SELECT id FROM Page t WHERE t.siteId = p.siteId AND t.path = p.redirectTo) AS redirect
     FROM Page p LEFT JOIN Content c ON c.pageId = p.id AND p.status < 300 WHERE p.id = ?`,
  ).get(pageId);
  return { links: row?.links ? unpackIds(row.links) : [], redirect: row?.redirect ?? null };
}

export function scanClicks(siteId: number): AsyncGenerator<{ id: number; clicks: number | null }[]> {
  return scanPages({ siteId, columns: "p.id, p.clicks", where: "1", batch: 5000 });
}

/** For use inside `write`. */
export function saveClicks(pageId: number, clicks: number | null): void {
  sql("UPDATE Page SET clicks = ? WHERE id = ?").run(clicks, pageId);
}
