import { displayPath } from "../../../urls/identity";
import { createListIndexes, hasListIndexes, searchKey } from "../../database/list-indexes";
import { sql } from "../../database/sql";
import { hasLargeSite } from "../counts";

/** A page that was added, retitled or deleted since search and the folder counts were last updated. */
export interface BacklogPage {
  pageId: number;
  isNew: number;
  /** Null once the page is deleted. */
  title: string | null;
  path: string;
}

/** Creates the URL list's indexes once any site is large enough to need them. False while none is. */
export async function ensureListIndexes(): Promise<boolean> {
  if (hasListIndexes()) return true;
  if (!hasLargeSite()) return false;
  await createListIndexes();
  return true;
}

export function nextSiteWithBacklog(afterSiteId: number): number | undefined {
  return (
    sql<number | null>("SELECT min(siteId) FROM PageBacklog WHERE siteId > ?").pluck().get(afterSiteId) ?? undefined
  );
}

/** In order of id. */
export function backlogPages(siteId: number, limit: number): BacklogPage[] {
  return sql<BacklogPage>(
    `SELECT pageId, isNew, title, coalesce(path, deletedPath) AS path FROM PageBacklog LEFT JOIN Page ON id = pageId
     WHERE PageBacklog.siteId = ? ORDER BY pageId LIMIT ${limit}`,
  ).all(siteId);
}

/** Call inside `write`. */
export function updateSearchIndex(siteId: number, pages: BacklogPage[]): void {
  const remove = sql(`DELETE FROM PageSearch WHERE rowid = ${searchKey("?", "?")}`);
  const insert = sql(`INSERT INTO PageSearch (rowid, text) VALUES (${searchKey("?", "?")}, ?)`);
  for (const { pageId, isNew } of pages) if (!isNew) remove.run(siteId, pageId);
  for (const { pageId, path, title } of pages) {
    // Padded, so that the last two characters also start a trigram, which is how short text is found.
    if (title !== null) insert.run(siteId, pageId, `${displayPath(path)}\n${title}\n\n`);
  }
}

/** Call inside `write`. */
export function clearBacklogUpTo(siteId: number, pageId: number): void {
  sql("DELETE FROM PageBacklog WHERE siteId = ? AND pageId <= ?").run(siteId, pageId);
}
