/** Folders nested deeper than this are counted as part of the one at this depth. */
export const MAX_FOLDER_DEPTH = 8;

/** The folders that hold a path, from the top down. `/blog/` is in none: alone it is a page, not a folder. */
export function foldersAbove(path: string): string[] {
  const query = path.indexOf("?");
  const end = query < 0 ? path.length - 1 : query;
  const folders: string[] = [];
  for (
    let at = path.indexOf("/", 1);
    at > 0 && at < end && folders.length < MAX_FOLDER_DEPTH;
    at = path.indexOf("/", at + 1)
  ) {
    folders.push(path.slice(0, at + 1));
  }
  return folders;
}

/** The folders between which a site's pages have moved. */
export interface FolderMove {
  from: string;
  to: string;
}

/** Where a path or a pattern leads after the move. */
export function movedPath(path: string, { from, to }: FolderMove): string {
  return path.startsWith(from) ? to + path.slice(from.length) : path;
}
