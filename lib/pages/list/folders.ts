import { groupCounts } from "../../store/pages/counts";
import { type FolderCount, largestSubfolders, totalInFolder } from "../../store/pages/list/folders";
import { foldersAbove, MAX_FOLDER_DEPTH } from "../../urls/folders";
import { folderPath } from "./filter";

export interface Folder {
  path: string;
  /** The URLs in it and below it, its own page included. */
  count: number;
  /** Filled in for the open folder and those above it. */
  children: Folder[];
  /** It has more folders than the largest ones, which are shown. */
  moreChildren: boolean;
}

const CHILDREN_SHOWN = 30;

/** The site's folders from `root` down, opened as far as `open`. */
export function folderTree(siteId: number, root: string, open?: string): Folder {
  const openPath = folderPath(open);
  const toFolder = ({ path, count }: FolderCount): Folder => {
    const isOpen = path === root || (openPath.startsWith(path) && foldersAbove(`${path}x`).length < MAX_FOLDER_DEPTH);
    const found = isOpen ? largestSubfolders(siteId, path, CHILDREN_SHOWN + 1) : [];
    const children = found
      .slice(0, CHILDREN_SHOWN)
      .sort((a, b) => (a.path < b.path ? -1 : 1))
      .map((child) => toFolder({ path: child.path, count: totalInFolder(siteId, child) }));
    return { path, count, children, moreChildren: found.length > CHILDREN_SHOWN };
  };
  return toFolder({ path: root, count: groupCounts(siteId).all });
}
