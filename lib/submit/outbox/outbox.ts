import type { Site } from "../../sites/site";
import { repeatUntilDone } from "../../store/database/repeat";
import { sql } from "../../store/database/sql";
import { batches, write } from "../../store/transaction";
import type { FileRole } from "../adapters/adapter";
import { type Change, type FileChange, isExcluded, listedPage, type PageChange } from "./changes";

const ROWS_AT_ONCE = 2000;
const FILE_ROLES = "('index', 'sitemap', 'own', 'feed')";

interface QueuedPage extends PageChange {
  id: number;
  version: number | null;
}

export interface QueuedFile extends FileChange {
  id: number;
  version: number | null;
}

type State = "owed" | "refused" | "withheld";

/** Queuing twice does no harm, so a crash can only repeat work. */
function add(engineId: number, role: FileRole | "page", row: object, version: number | null): void {
  sql(
    `INSERT INTO Outbox (engineId, role, target, spelling, pageId, change, version, mark)
     VALUES (@engineId, @role, @target, @spelling, @pageId, @change, @version, @mark)
     ON CONFLICT (engineId, target) DO UPDATE SET role = @role, spelling = @spelling, pageId = @pageId,
       change = @change, version = @version, mark = @mark, state = 'owed'`,
  ).run({ engineId, role, version, spelling: null, pageId: null, mark: null, ...row });
}

export async function queuePages(engineId: number, pages: PageChange[], version: number | null): Promise<number> {
  for (let start = 0; start < pages.length; start += ROWS_AT_ONCE) {
    await write(() => {
      for (const { path, spelling, pageId, change } of pages.slice(start, start + ROWS_AT_ONCE)) {
        add(engineId, "page", { target: path, spelling, pageId, change }, version);
      }
    });
  }
  return pages.length;
}

/** Makes the outbox hold exactly these files. One that is there unchanged keeps its state, a refusal included. */
export function setFiles(engineId: number, news: FileChange[], version: number | null): number {
  const rows = sql<{ id: number; target: string; mark: string; change: Change }>(
    `SELECT id, target, mark, change FROM Outbox
     WHERE engineId = ? AND state IN ('owed', 'refused') AND role IN ${FILE_ROLES}`,
  ).all(engineId);
  const fresh = new Map(news.map((file) => [file.url, file]));
  for (const { id, target, mark, change } of rows) {
    const file = fresh.get(target);
    if (!file) sql("DELETE FROM Outbox WHERE id = ?").run(id);
    else if (file.mark === mark && file.change === change) fresh.delete(target);
  }
  for (const { role, url, mark, change } of fresh.values()) add(engineId, role, { target: url, mark, change }, version);
  return fresh.size;
}

/** Gives what was refused another try. */
export function reopenRefused(engineId: number): Promise<void> {
  return repeatUntilDone(
    `UPDATE Outbox SET state = 'owed' WHERE id IN
       (SELECT id FROM Outbox WHERE engineId = @engineId AND state = 'refused' LIMIT ${ROWS_AT_ONCE})`,
    { engineId },
  );
}

/** Frees withheld pages that are included again, and forgets those whose exclusion has been published. */
export async function reviewWithheld(site: Site, engineId: number): Promise<void> {
  const next = sql<{ id: number; path: string; excluded: number }>(
    `SELECT id, target AS path, ${isExcluded("o.target")} AS excluded FROM Outbox o
     WHERE engineId = @engineId AND state = 'withheld' AND role = 'page' AND id > @after
     ORDER BY id LIMIT ${ROWS_AT_ONCE}`,
  );
  for await (const rows of batches((after) => next.all({ siteId: site.id, engineId, after }))) {
    await write(() => {
      const listed = (path: string): boolean => listedPage(site.id, path, site.liveVersion ?? 0) !== undefined;
      setState(
        rows.filter(({ excluded }) => !excluded),
        "owed",
      );
      removeRows(rows.filter(({ excluded, path }) => excluded && !listed(path)));
    });
  }
}

/** Call inside `write`. */
export function setState(rows: { id: number }[], state: State): void {
  const ids = JSON.stringify(rows.map(({ id }) => id));
  sql("UPDATE Outbox SET state = ? WHERE id IN (SELECT value FROM json_each(?))").run(state, ids);
}

/** Call inside `write`. */
export function removeRows(rows: { id: number }[]): void {
  sql("DELETE FROM Outbox WHERE id IN (SELECT value FROM json_each(?))").run(JSON.stringify(rows.map(({ id }) => id)));
}

/** Withdrawals go last, so that an engine is never left with no sitemap. */
export function nextFile(engineId: number): QueuedFile | undefined {
  return sql<QueuedFile>(
    `SELECT id, role, target AS url, mark, change, version FROM Outbox
     WHERE engineId = ? AND state = 'owed' AND role IN ${FILE_ROLES} ORDER BY change = 'removed', +id LIMIT 1`,
  ).get(engineId);
}

/** Up to `limit` owed pages. Any that an editor has excluded since they were queued are withheld instead. */
export async function nextPages(site: Site, engineId: number, limit: number): Promise<QueuedPage[]> {
  const next = sql<QueuedPage & { excluded: number }>(
    `SELECT id, target AS path, spelling, pageId, change, version, ${isExcluded("o.target")} AS excluded FROM Outbox o
     WHERE engineId = @engineId AND state = 'owed' AND role = 'page' AND id > @after ORDER BY id LIMIT @most`,
  );
  const pages: QueuedPage[] = [];
  const rowsAfter = (after: number): (QueuedPage & { excluded: number })[] =>
    next.all({ siteId: site.id, engineId, after, most: Math.min(ROWS_AT_ONCE, limit - pages.length) });
  for await (const rows of batches(rowsAfter)) {
    const withheld = rows.filter(({ excluded }) => excluded);
    if (withheld.length > 0) await write(() => setState(withheld, "withheld"));
    pages.push(...rows.filter(({ excluded }) => !excluded));
  }
  return pages;
}

export function countOutbox(engineId: number, state: State): number {
  const query = sql<number>("SELECT count(*) FROM Outbox WHERE engineId = ? AND state = ?");
  return query.pluck().get(engineId, state) ?? 0;
}

export function hasQueuedPages(engineId: number): boolean {
  const query = sql("SELECT 1 FROM Outbox WHERE engineId = ? AND state = 'owed' AND role = 'page' LIMIT 1");
  return query.get(engineId) !== undefined;
}

export function emptyOutbox(engineId: number): Promise<void> {
  return repeatUntilDone(
    `DELETE FROM Outbox WHERE id IN (SELECT id FROM Outbox WHERE engineId = @engineId LIMIT ${ROWS_AT_ONCE})`,
    { engineId },
  );
}
