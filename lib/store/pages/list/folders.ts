import { foldersAbove } from "../../../urls/folders";
import { hasListIndexes } from "../../database/list-indexes";
import { sql } from "../../database/sql";
import { isLargeSite } from "../counts";
import { findPageId } from "../pages";
import { startingWith } from "./conditions";

export interface FolderCount {
  path: string;
  /** The URLs in it and below it, without the page at the folder's own path. */
  count: number;
}

/** The folders directly inside `parent` that hold the most URLs, largest first. */
export function largestSubfolders(siteId: number, parent: string, limit: number): FolderCount[] {
  const largest = `ORDER BY count DESC, path LIMIT ${limit}`;
  if (hasListIndexes() && isLargeSite(siteId)) {
    const stored = sql<FolderCount>(`SELECT path, count FROM FolderCount WHERE siteId = ? AND parent = ? ${largest}`);
    return stored.all(siteId, parent);
  }
  const inside = startingWith(parent);
  return sql<FolderCount>(
    `SELECT folder AS path, count(*) AS count FROM (
       SELECT path AS whole, substr(path, 1, @start + instr(substr(path, @start + 1), '/')) AS folder
       FROM Page WHERE siteId = ? AND ${inside.text})
     WHERE length(folder) > @start AND folder <> whole AND instr(folder, '?') = 0 GROUP BY folder ${largest}`,
  ).all(siteId, ...inside.values, { start: parent.length });
}

/** A folder's URLs, counting the page at its own path if there is one. */
export function totalInFolder(siteId: number, { path, count }: FolderCount): number {
  return findPageId(siteId, path) === undefined ? count : count + 1;
}

/** `totalInFolder` from the stored counts, if they have this folder and are up to date. */
export function storedFolderTotal(siteId: number, path: string): number | undefined {
  if (!hasListIndexes() || sql("SELECT 1 FROM PageBacklog WHERE siteId = ?").get(siteId)) return undefined;
  const stored = sql<number>("SELECT count FROM FolderCount WHERE siteId = ? AND parent = ? AND path = ?").pluck();
  const count = stored.get(siteId, foldersAbove(path).at(-1) ?? "/", path);
  return count && totalInFolder(siteId, { path, count });
}

/** Call inside `write`. A folder that is left empty is deleted. */
export function addToFolderCount(siteId: number, parent: string, path: string, by: number): void {
  sql("INSERT INTO FolderCount VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET count = count + excluded.count").run(
    siteId,
    parent,
    path,
    by,
  );
  if (by > 0) return;
  sql("DELETE FROM FolderCount WHERE siteId = ? AND parent = ? AND path = ? AND count = 0").run(siteId, parent, path);
}
