import type { Verdict } from "../../listing/reasons";
import { repeatUntilDone } from "../database/repeat";
import { sql } from "../database/sql";
import { batches } from "../transaction";
import { BATCH, bulkRows } from "./bulk";

/** One row of the log of pages that may differ from their entry. Triggers write it, so a page can have several. */
interface DirtyPage {
  id: number;
  pageId: number;
  /** Set when the verdict changed. */
  verdictBefore: Verdict | null;
  /** 1 if the hreflang alternates of other pages may have changed with it. */
  affectsAlternates: number;
}

export function lastDirtyId(siteId: number): number {
  return sql<number | null>("SELECT max(id) FROM DirtyPage WHERE siteId = ?").pluck().get(siteId) ?? 0;
}

export function dirtyPagesBetween(siteId: number, afterId: number, upToId: number): AsyncGenerator<DirtyPage[]> {
  const columns = ["id", "pageId", "verdictBefore", "affectsAlternates"];
  const from = `(SELECT ${columns} FROM DirtyPage WHERE siteId = @siteId AND id > @after AND id <= @upToId
    ORDER BY id LIMIT ${BATCH}) r`;
  return batches((after) => bulkRows<DirtyPage>(columns, from, { siteId, after, upToId }), afterId);
}

/** Has the next publication read this page, and every page with alternates. Call it inside `write`. */
export function markDirty(siteId: number, pageId: number): void {
  sql("INSERT INTO DirtyPage (siteId, pageId, affectsAlternates) VALUES (?, ?, 1)").run(siteId, pageId);
}

export function deleteDirtyPages(siteId: number, upToId: number): Promise<void> {
  const remove = "DELETE FROM DirtyPage WHERE id IN (SELECT id FROM DirtyPage WHERE siteId = ? AND id <= ? LIMIT ?)";
  return repeatUntilDone(remove, siteId, upToId, BATCH);
}
