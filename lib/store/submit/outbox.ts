import { repeatUntilDone } from "../database/repeat";
import { sql } from "../database/sql";
import { letOthersIn, write } from "../transaction";
import type { AnnouncedFile } from "./accepted-files";
import { type Change, excludedCondition, type PageChange } from "./pages";

// Call the synchronous writes inside `write`. Queuing twice does no harm, so a crash can only repeat work.

export const OUTBOX_BATCH = 2000;
const IS_FILE = "role IN ('index', 'sitemap', 'own', 'feed')";

/** A page is "withheld" while an editor or a rule excludes it. */
export type OutboxState = "queued" | "refused" | "withheld";

export interface FileChange extends AnnouncedFile {
  change: Change;
}

export interface OutboxItem {
  id: number;
  version: number | null;
}

export interface OutboxFile extends FileChange, OutboxItem {}

export interface OutboxPage extends PageChange, OutboxItem {
  excluded: boolean;
}

const UPSERT = `INSERT INTO Outbox (engineId, role, target, spelling, pageId, change, version, fingerprint)
  VALUES (?, ?, ?, ?, ?, ?, ?, ?)
  ON CONFLICT (engineId, target) DO UPDATE SET role = excluded.role, spelling = excluded.spelling,
    pageId = excluded.pageId, change = excluded.change, version = excluded.version,
    fingerprint = excluded.fingerprint, state = 'queued'`;

export function addOutboxPages(engineId: number, pages: PageChange[], version: number | null): void {
  const upsert = sql(UPSERT);
  for (const { path, spelling, pageId, change } of pages) {
    upsert.run(engineId, "page", path, spelling, pageId, change, version, null);
  }
}

export function addOutboxFiles(engineId: number, files: FileChange[], version: number | null): void {
  const upsert = sql(UPSERT);
  for (const { role, url, change, fingerprint } of files) {
    upsert.run(engineId, role, url, null, null, change, version, fingerprint);
  }
}

const idsOf = (items: { id: number }[]): string => JSON.stringify(items.map(({ id }) => id));

export function setOutboxState(items: { id: number }[], state: OutboxState): void {
  sql("UPDATE Outbox SET state = ? WHERE id IN (SELECT value FROM json_each(?))").run(state, idsOf(items));
}

export function removeFromOutbox(items: { id: number }[]): void {
  sql("DELETE FROM Outbox WHERE id IN (SELECT value FROM json_each(?))").run(idsOf(items));
}

const FILES = "SELECT id, role, target AS url, fingerprint, change, version FROM Outbox WHERE engineId = ?";

/** Queued and refused alike. */
export function outboxFiles(engineId: number): OutboxFile[] {
  return sql<OutboxFile>(`${FILES} AND state IN ('queued', 'refused') AND ${IS_FILE}`).all(engineId);
}

/** Withdrawals go last, so that an engine is never left with no sitemap. */
export function nextQueuedFile(engineId: number): OutboxFile | undefined {
  const query = `${FILES} AND state = 'queued' AND ${IS_FILE} ORDER BY change = 'removed', +id LIMIT 1`;
  return sql<OutboxFile>(query).get(engineId);
}

export function outboxPagesAfter(
  { id: engineId, siteId }: { id: number; siteId: number },
  state: OutboxState,
  after: number,
  limit = OUTBOX_BATCH,
): OutboxPage[] {
  const pages = sql<OutboxPage>(
    `SELECT id, target AS path, spelling, pageId, change, version, ${excludedCondition("o.target")} AS excluded
     FROM Outbox o WHERE engineId = @engineId AND state = @state AND role = 'page' AND id > @after
     ORDER BY id LIMIT @limit`,
  ).all({ siteId, engineId, state, after, limit });
  for (const page of pages) page.excluded = Boolean(page.excluded);
  return pages;
}

export function hasQueuedPages(engineId: number): boolean {
  const query = sql("SELECT 1 FROM Outbox WHERE engineId = ? AND state = 'queued' AND role = 'page' LIMIT 1");
  return query.get(engineId) !== undefined;
}

export function countOutbox(engineId: number, state: OutboxState): number {
  return sql<number>("SELECT count(*) FROM Outbox WHERE engineId = ? AND state = ?").pluck().get(engineId, state) ?? 0;
}

export function outboxStateOfPage(engineId: number, path: string): OutboxState | undefined {
  return sql<OutboxState>("SELECT state FROM Outbox WHERE engineId = ? AND target = ?").pluck().get(engineId, path);
}

export function requeueRefused(engineId: number): Promise<void> {
  return repeatUntilDone(
    `UPDATE Outbox SET state = 'queued' WHERE id IN
       (SELECT id FROM Outbox WHERE engineId = ? AND state = 'refused' LIMIT ${OUTBOX_BATCH})`,
    engineId,
  );
}

/** Queues again the pages of each "pending" receipt since the engine last answered "received". Returns how many. */
export async function requeueUnconfirmed(engineId: number): Promise<number> {
  const pending = sql<number>(
    `SELECT id FROM Receipt WHERE engineId = @engineId AND result = 'pending' AND id > coalesce(
       (SELECT id FROM Receipt WHERE engineId = @engineId AND result = 'received' ORDER BY id DESC LIMIT 1), 0)
     ORDER BY id DESC`,
  );
  // Newest first and never replacing, so that a page keeps its latest change.
  const requeue = sql(
    `INSERT OR IGNORE INTO Outbox (engineId, role, target, spelling, pageId, change, version)
     SELECT r.engineId, 'page', p.path, p.spelling, p.id, s.change, s.version
     FROM Receipt r CROSS JOIN SubmittedUrl s ON s.receiptId = r.id CROSS JOIN Page p ON p.id = s.pageId
     WHERE r.id = ? AND r.engineId IS NOT NULL`,
  );
  let requeued = 0;
  for (const receiptId of pending.pluck().all({ engineId })) {
    const started = performance.now();
    requeued += await write(() => requeue.run(receiptId).changes);
    await letOthersIn(started);
  }
  return requeued;
}

export function emptyOutbox(engineId: number): Promise<void> {
  return repeatUntilDone(
    `DELETE FROM Outbox WHERE id IN (SELECT id FROM Outbox WHERE engineId = ? LIMIT ${OUTBOX_BATCH})`,
    engineId,
  );
}
