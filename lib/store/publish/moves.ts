import { sql } from "../database/sql";

/** Notes that an editor gave the site this public URL, so that the guard lets the change pass. Call it inside `write`. */
export function recordMove(siteId: number, publicRoot: string): void {
  sql("INSERT OR REPLACE INTO PendingMove (siteId, publicRoot) VALUES (?, ?)").run(siteId, publicRoot);
}

export function isPendingMove(siteId: number, publicRoot: string): boolean {
  return sql("SELECT 1 FROM PendingMove WHERE siteId = ? AND publicRoot = ?").get(siteId, publicRoot) !== undefined;
}

/** Call it inside `write`, when a version goes live at this public URL. */
export function completeMove(siteId: number, publicRoot: string): void {
  sql("DELETE FROM PendingMove WHERE siteId = ? AND publicRoot = ?").run(siteId, publicRoot);
}
