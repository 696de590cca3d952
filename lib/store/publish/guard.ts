import type { Reason, Verdict } from "../../listing/reasons";
import { manyRows, sql } from "../database/sql";
import { batches } from "../transaction";
import { inVersion } from "./entries";

/** A size that the sitemap had, and has since fallen below. */
export interface Peak {
  /** When it was last that large. */
  until: number;
  size: number;
  /** URLs lost since then, less those added. Editors' exclusions do not count. */
  lost: number;
}

/** What the guard reads of a page. */
export interface GuardedPage {
  id: number;
  path: string;
  verdict: Verdict;
  status: number | null;
  redirectTo: string | null;
  contentHash: number | null;
  revision: number | null;
  date: number | null;
  dateSource: string | null;
  language: string | null;
}

const COLUMNS = "p.id, p.path, verdict, status, redirectTo, contentHash, revision, date, dateSource, language";
const CONTENT = "LEFT JOIN Content ON pageId = p.id";

export function pagesWithIds(ids: number[]): GuardedPage[] {
  const query = `SELECT ${COLUMNS} FROM json_each(?) chosen CROSS JOIN Page p ON p.id = chosen.value ${CONTENT}`;
  return manyRows(query, JSON.stringify(ids));
}

export function pagesWithPaths(siteId: number, paths: string[]): GuardedPage[] {
  const query = `SELECT ${COLUMNS} FROM json_each(?) chosen
    CROSS JOIN Page p ON p.siteId = ? AND p.path = chosen.value ${CONTENT}`;
  return manyRows(query, JSON.stringify(paths), siteId);
}

export function listedPagesWithContent(siteId: number, contentHash: number): GuardedPage[] {
  const query = `SELECT ${COLUMNS} FROM Page p ${CONTENT} WHERE siteId = ? AND contentHash = ? AND +verdict = 'listed'`;
  return manyRows(query, siteId, contentHash);
}

export interface Article {
  id: number;
  path: string;
  publishedAt: number;
}

/** The listed pages that state when they were published. */
export function listedArticles(siteId: number): AsyncGenerator<Article[]> {
  const read = sql<Article>(
    `SELECT id, path, statedPublished AS publishedAt FROM Page
     WHERE siteId = ? AND verdict = 'listed' AND id > ? AND statedPublished IS NOT NULL ORDER BY id LIMIT 2000`,
  );
  return batches((after) => read.all(siteId, after));
}

export function wasFoundByCrawl(pageId: number): boolean {
  return sql("SELECT 1 FROM Page WHERE id = ? AND foundIn IS NOT NULL").get(pageId) !== undefined;
}

export function wasDatedByEditor(pageId: number): boolean {
  return sql("SELECT 1 FROM Page WHERE id = ? AND dateSource = 'editor'").get(pageId) !== undefined;
}

export function unlistedCounts(siteId: number): Partial<Record<Reason, number>> {
  const counts = sql<[Reason, number]>(
    "SELECT verdict, count FROM VerdictCount WHERE siteId = ? AND verdict <> 'listed'",
  );
  return Object.fromEntries(counts.raw().all(siteId));
}

/** The page's entry in a version, if it has one. */
export function publishedRevision(pageId: number, version: number): { revision: number | null } | undefined {
  return sql<{ revision: number | null }>(
    `SELECT revision FROM Entry e INDEXED BY Entry_pageId_idx WHERE pageId = @pageId AND ${inVersion("e", "@version")}`,
  ).get({ pageId, version });
}

export function hasPublishedFile(siteId: number, hash: string): boolean {
  const query = `SELECT 1 FROM Version v JOIN VersionFile f ON f.versionId = v.id
    WHERE v.siteId = ? AND v.state = 'published' AND f.hash = ?`;
  return sql(query).get(siteId, hash) !== undefined;
}
