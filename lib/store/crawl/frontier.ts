import { LIMITS } from "../../base/limits";
import type { Verdict } from "../../listing/reasons";
import { MAY_REST } from "../cleanup/sampling";
import { scanStep } from "../database/scan";
import { sql } from "../database/sql";
import type { Crawl } from "./types";

/** What fetching needs to know of a page. */
export interface KnownPage {
  id: number;
  path: string;
  spelling: string | null;
  foundIn: number | null;
  inSitemap: number | null;
  namedIn: number | null;
  linkedAs: number;
  /** It need not be rechecked on every crawl. */
  mayRest: number;
  depth: number;
  hops: number;
  novel: number;
  urgent: number;
  status: number | null;
  redirectTo: string | null;
  failures: number;
  nofollow: string | null;
  etag: string | null;
  lastModified: string | null;
  readProfileId: number | null;
  contentHash: number | null;
  verdict: Verdict;
}

const COLUMNS = `p.id, p.path, p.spelling, p.foundIn, p.inSitemap, p.depth, p.hops, p.novel, p.urgent, p.status, p.failures,
  p.redirectTo, p.nofollow, p.etag, p.lastModified, p.readProfileId, p.contentHash, p.verdict, p.namedIn, p.linkedAs, ${MAY_REST} AS mayRest`;
// A quick check that began later has seen the page more recently than this crawl could.
const UNCHECKED = "coalesce(p.checkedIn, 0) < :crawl";
const SELECTIONS = {
  all: "1",
  /** New pages, and those that a source declares changed. */
  urgent: "p.urgent",
  /** The urgent pages that this very crawl found or saw named. */
  discovered: "p.urgent AND :crawl IN (p.foundIn, p.namedIn)",
};
export type FrontierSelection = keyof typeof SELECTIONS;

export function knownPage(siteId: number, path: string): KnownPage | undefined {
  return sql<KnownPage>(`SELECT ${COLUMNS} FROM Page p WHERE siteId = ? AND path = ?`).get(siteId, path);
}

/** The next pages with ids in (`after`, `last`] that a crawl has not dealt with, and the id to go on from. */
export function uncheckedPages(
  { id, siteId }: Crawl,
  selection: FrontierSelection,
  after: number,
  last: number,
): { rows: KnownPage[]; cursor: number; more: boolean } {
  const where = `${UNCHECKED} AND p.id <= :last AND ${SELECTIONS[selection]}`;
  const step = scanStep<KnownPage>({ siteId, columns: COLUMNS, where, values: { crawl: id, last }, batch: 200 }, after);
  return { ...step, more: step.more && step.cursor < last };
}

/** Some of the paths that a crawl has not dealt with, in an order that puts neighbours far apart. */
export function scatteredUncheckedPaths({ id, siteId }: Crawl, limit: number): string[] {
  return sql<string>(
    `SELECT path FROM Page p WHERE siteId = :siteId AND ${UNCHECKED} ORDER BY id * 2654435761 % 4294967296 LIMIT :limit`,
  )
    .pluck()
    .all({ siteId, crawl: id, limit });
}

export function isUnchecked(crawlId: number, id: number): boolean {
  return sql(`SELECT 1 FROM Page p WHERE id = :id AND ${UNCHECKED}`).get({ id, crawl: crawlId }) !== undefined;
}

export function wasCheckedAfter(crawlId: number, id: number): boolean {
  return sql("SELECT 1 FROM Page WHERE id = ? AND checkedIn > ?").get(id, crawlId) !== undefined;
}

export function redirectTargetOf(siteId: number, path: string): string | null | undefined {
  return sql<string | null>("SELECT redirectTo FROM Page WHERE siteId = ? AND path = ?").pluck().get(siteId, path);
}

/** The pages that were not fetched because they lie too many clicks or redirects from the home page. */
export function tooDeepPageIds(siteId: number): number[] {
  return sql<number>("SELECT id FROM Page WHERE siteId = ? AND verdict = 'trap' AND (depth > ? OR hops > ?)")
    .pluck()
    .all(siteId, LIMITS.clicksFromHome, LIMITS.redirects);
}

/** For use inside `write`. */
export function setDepth(pageId: number, { depth, hops }: { depth: number; hops: number }): void {
  sql("UPDATE Page SET depth = ?, hops = ? WHERE id = ?").run(depth, hops, pageId);
}
