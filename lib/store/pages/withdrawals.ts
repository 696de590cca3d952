import { sql } from "../database/sql";
import { inVersion } from "../publish/entries";

// The writes are for use inside `write`.

export interface Withdrawal {
  at: number;
  closedIn: number | null;
}

/** SQL: the Withdrawal `w` applies to the live files without review. */
export const IS_CONFIRMED = "w.state <> 'suspected'";
/** SQL: each Withdrawal `w` whose page `p` is known. */
export const WITHDRAWN_PAGES = "Withdrawal w CROSS JOIN Page p ON p.siteId = w.siteId AND p.path = w.path";

export function findWithdrawal(siteId: number, path: string): Withdrawal | undefined {
  return sql<Withdrawal>("SELECT at, closedIn FROM Withdrawal WHERE siteId = ? AND path = ?").get(siteId, path);
}

export function isWithdrawn(siteId: number, path: string): boolean {
  const query = sql(`SELECT 1 FROM Withdrawal w WHERE siteId = ? AND path = ? AND ${IS_CONFIRMED}`);
  return query.get(siteId, path) !== undefined;
}

/** A repeat starts afresh, since the page may have been public, and cached, in between. */
export function saveReportedWithdrawal(siteId: number, path: string): void {
  const save = sql("INSERT OR REPLACE INTO Withdrawal (siteId, path, at, state) VALUES (?, ?, ?, 'reported')");
  save.run(siteId, path, Date.now());
}

/** Records that a crawl found the page closed, which is a suspected withdrawal unless one is known. */
export function markClosed(siteId: number, path: string, crawlId: number): void {
  sql(
    `INSERT INTO Withdrawal (siteId, path, at, state, closedIn) VALUES (?, ?, ?, 'suspected', ?)
     ON CONFLICT DO UPDATE SET closedIn = coalesce(closedIn, excluded.closedIn)`,
  ).run(siteId, path, Date.now(), crawlId);
}

/** Returns whether there was one. */
export function deleteWithdrawal(siteId: number, path: string): boolean {
  return sql("DELETE FROM Withdrawal WHERE siteId = ? AND path = ?").run(siteId, path).changes > 0;
}

/** The suspected withdrawals that this crawl found, and those of pages that the version lists. */
export function suspectedPaths(siteId: number, crawlId: number, version: number): string[] {
  return sql<string>(
    `SELECT w.path FROM ${WITHDRAWN_PAGES} WHERE w.siteId = @siteId AND w.state = 'suspected' AND (w.closedIn = @crawlId
       OR EXISTS (SELECT 1 FROM Entry e WHERE e.pageId = p.id AND ${inVersion("e", "@version")}))`,
  )
    .pluck()
    .all({ siteId, crawlId, version });
}

export function countConfirmedSince(siteId: number, time: number): number {
  const count = sql<number>("SELECT count(*) FROM Withdrawal WHERE siteId = ? AND state = 'confirmed' AND at >= ?");
  return count.pluck().get(siteId, time) ?? 0;
}

export function confirmWithdrawal(siteId: number, path: string): void {
  const confirm = sql("UPDATE Withdrawal SET state = 'confirmed', at = ? WHERE siteId = ? AND path = ?");
  confirm.run(Date.now(), siteId, path);
}

interface TitledPath {
  path: string;
  title: string;
}

/** The known pages whose path starts with this one and goes on. */
export function pagesExtending(siteId: number, path: string): TitledPath[] {
  return sql<TitledPath>(
    `SELECT path, title FROM Page WHERE siteId = :siteId AND path > :path AND path < :path || char(127)
       AND path GLOB '*[0-9]*' LIMIT 1000`,
  ).all({ siteId, path });
}

export function titleAt(siteId: number, path: string): string | undefined {
  return sql<string>("SELECT title FROM Page WHERE siteId = ? AND path = ?").pluck().get(siteId, path);
}

/** The other URLs of the same page, which are unlisted only for as long as this one stands for them. */
export function copyPathsOf(siteId: number, path: string): string[] {
  return sql<string>(
    `SELECT copy.path FROM Page p CROSS JOIN Page copy ON copy.siteId = p.siteId AND copy.contentHash = p.contentHash
     WHERE p.siteId = ? AND p.path = ? AND copy.id <> p.id AND (copy.evidence = p.path OR copy.verdict = 'withdrawn')`,
  )
    .pluck()
    .all(siteId, path);
}
