import type { Verdict } from "../../listing/reasons";
import type { Location } from "../../urls/scope";
import { sql } from "../database/sql";

/** The kinds of link to a URL, from the weakest reason to fetch it to the strongest. */
export const LINKED_AS = {
  /** Only the empty pages of a series link to it. */
  onlyFromEmpty: -1,
  anywhere: 0,
  /** In a listed page's main content. Recorded only for URLs with a query. */
  inContent: 1,
  nextPage: 2,
} as const;

/** How a page came to be known. */
export interface Provenance {
  /** Null when an editor added it. */
  foundIn: number | null;
  depth: number;
  hops: number;
  novel: boolean;
  linkedAs?: number;
}

export function countPages(siteId: number): number {
  return sql<number>("SELECT total(count) FROM VerdictCount WHERE siteId = ?").pluck().get(siteId) ?? 0;
}

export function findPageId(siteId: number, path: string): number | undefined {
  return sql<number>("SELECT id FROM Page WHERE siteId = ? AND path = ?").pluck().get(siteId, path);
}

/** Call inside `write`, for a path that is not there yet. */
export function insertPage(siteId: number, { path, spelling }: Location, from: Provenance): number {
  const { lastInsertRowid } = sql(
    "INSERT INTO Page (siteId, path, spelling, foundAt, foundIn, depth, hops, novel, linkedAs) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
  ).run(
    siteId,
    path,
    spelling === path ? null : spelling,
    Date.now(),
    from.foundIn,
    from.depth,
    from.hops,
    +from.novel,
    from.linkedAs ?? LINKED_AS.anywhere,
  );
  return Number(lastInsertRowid);
}

/** Has the next crawl fetch the page before the rest. Call inside `write`. */
export function markUrgent(pageId: number): void {
  sql("UPDATE Page SET urgent = 1 WHERE id = ?").run(pageId);
}

export function verdictAtPath(siteId: number, path: string): Verdict | undefined {
  return sql<Verdict>("SELECT verdict FROM Page WHERE siteId = ? AND path = ?").pluck().get(siteId, path);
}

/** One for each path: "unchecked" where the site has no such page. */
export function verdictsAtPaths(siteId: number, paths: string[]): Verdict[] {
  const verdicts = sql<Verdict>(
    "SELECT coalesce(verdict, 'unchecked') FROM json_each(?) LEFT JOIN Page ON siteId = ? AND Page.path = value",
  );
  return verdicts.pluck().all(JSON.stringify(paths), siteId);
}

/** The paths of those of these pages that are the site's. */
export function pathsOfPages(siteId: number, ids: number[]): string[] {
  const pathOf = sql<string>("SELECT path FROM Page WHERE id = ? AND siteId = ?").pluck();
  return ids.flatMap((id) => pathOf.get(id, siteId) ?? []);
}

/** Of any site. A page that is added later has a higher id. */
export function highestPageId(): number {
  return sql<number | null>("SELECT max(id) FROM Page").pluck().get() ?? 0;
}
