import { FEW_ROWS, hasListIndexes } from "../../store/database/list-indexes";
import { sql } from "../../store/database/sql";
import { findPageId } from "../../store/pages/pages";
import { groupCounts } from "./counts";
import { folderPath, startingWith } from "./filter";

export interface Folder {
  path: string;
  /** The URLs in it and below it, its own page included. */
  count: number;
  /** Filled in for the open folder and those above it. */
  children: Folder[];
  /** It has more folders than the largest ones, which are shown. */
  moreChildren: boolean;
}

type Tally = Pick<Folder, "path" | "count">;

const DEEPEST = 8;
const CHILDREN_SHOWN = 30;

/** The folders that hold a path, from the top down. `/blog/` is in none: alone it is a page, not a folder. */
export function foldersAbove(path: string): string[] {
  const query = path.indexOf("?");
  const end = query < 0 ? path.length - 1 : query;
  const folders: string[] = [];
  for (let at = path.indexOf("/", 1); at > 0 && at < end && folders.length < DEEPEST; at = path.indexOf("/", at + 1)) {
    folders.push(path.slice(0, at + 1));
  }
  return folders;
}

function largestChildren(siteId: number, parent: string): Tally[] {
  const largest = `ORDER BY count DESC, path LIMIT ${CHILDREN_SHOWN + 1}`;
  if (hasListIndexes() && groupCounts(siteId).all > FEW_ROWS) {
    const tallies = sql<Tally>(`SELECT path, count FROM FolderTally WHERE siteId = ? AND parent = ? ${largest}`);
    return tallies.all(siteId, parent);
  }
  const inside = startingWith(parent);
  return sql<Tally>(
    `SELECT folder AS path, count(*) AS count FROM (
       SELECT path AS whole, substr(path, 1, @start + instr(substr(path, @start + 1), '/')) AS folder
       FROM Page WHERE siteId = ? AND ${inside.text})
     WHERE length(folder) > @start AND folder <> whole AND instr(folder, '?') = 0 GROUP BY folder ${largest}`,
  ).all(siteId, ...inside.values, { start: parent.length });
}

function ownPages(siteId: number, folder: string): number {
  return findPageId(siteId, folder) === undefined ? 0 : 1;
}

/** The number of URLs in a folder, where the tallies have it and are up to date. */
export function talliedCount(siteId: number, folder?: string): number | undefined {
  if (!hasListIndexes() || sql("SELECT 1 FROM PageBacklog WHERE siteId = ?").get(siteId)) return undefined;
  const path = folderPath(folder);
  const tally = sql<number>("SELECT count FROM FolderTally WHERE siteId = ? AND parent = ? AND path = ?").pluck();
  const inside = tally.get(siteId, foldersAbove(path).at(-1) ?? "/", path);
  return inside && inside + ownPages(siteId, path);
}

/** The site's folders from `root` down, opened as far as `open`. */
export function folderTree(siteId: number, root: string, open?: string): Folder {
  const openPath = folderPath(open);
  const grow = ({ path, count }: Tally): Folder => {
    const isOpen = path === root || (openPath.startsWith(path) && foldersAbove(`${path}x`).length < DEEPEST);
    const found = isOpen ? largestChildren(siteId, path) : [];
    const children = found
      .slice(0, CHILDREN_SHOWN)
      .sort((a, b) => (a.path < b.path ? -1 : 1))
      .map((child) => grow({ path: child.path, count: child.count + ownPages(siteId, child.path) }));
    return { path, count, children, moreChildren: found.length > CHILDREN_SHOWN };
  };
  return grow({ path: root, count: groupCounts(siteId).all });
}
