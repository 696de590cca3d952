import { LIMITS } from "../../base/limits";
import { measureChangefreq } from "../../changes/changefreq";
import type { Edit } from "../../changes/compare";
import type { DateSource } from "../../changes/dating";
import type { Verdict } from "../../listing/reasons";
import { sql } from "../database/sql";

export type EventKind = "new" | "changed" | "reverted" | "removed" | "returned" | "dated";

export interface PageEvent {
  id: number;
  pageId: number;
  at: number;
  kind: EventKind;
  reason: Verdict | null;
  dateBefore: number | null;
  dateSourceBefore: DateSource | null;
  revisionBefore: number | null;
  dateAfter: number | null;
  edits: Edit[];
  dismissed: boolean;
}

type StoredEvent<Event> = Omit<Event, "edits" | "dismissed"> & { edits: string | null; dismissed: number };

function readEvent<Row extends StoredEvent<PageEvent>>(row: Row): Omit<Row, "edits" | "dismissed"> & PageEvent {
  return { ...row, edits: JSON.parse(row.edits ?? "[]"), dismissed: Boolean(row.dismissed) };
}

/** Newest first. */
export function pageEvents(pageId: number): PageEvent[] {
  return sql<StoredEvent<PageEvent>>("SELECT * FROM Change WHERE pageId = ? ORDER BY id DESC")
    .all(pageId)
    .map(readEvent);
}

/** Call inside `write`: drops all but a page's latest events. */
export function pruneHistory(pageId: number): void {
  sql(
    `DELETE FROM Change WHERE id IN (
       SELECT id FROM Change WHERE pageId = ? ORDER BY id DESC LIMIT -1 OFFSET ${LIMITS.changesPerPage})`,
  ).run(pageId);
}

export function measuredChangefreq(pageId: number): string | null {
  const times = sql<number>("SELECT at FROM Change WHERE pageId = ? AND kind = 'changed' AND NOT dismissed").pluck();
  return measureChangefreq(times.all(pageId));
}

/** Call inside `write`. A dismissed change no longer counts among its crawl's. */
export function setEventDismissed(pageId: number, eventId: number, dismissed: boolean): void {
  sql(
    `UPDATE Crawl SET changed = changed + iif(:dismissed, -1, 1)
     WHERE id = (SELECT crawlId FROM Change WHERE id = :eventId AND pageId = :pageId AND dismissed <> :dismissed)`,
  ).run({ pageId, eventId, dismissed: Number(dismissed) });
  sql("UPDATE Change SET dismissed = ? WHERE id = ? AND pageId = ?").run(Number(dismissed), eventId, pageId);
}

/** Call inside `write`. */
export function deleteEvent(pageId: number, eventId: number): void {
  sql("DELETE FROM Change WHERE id = ? AND pageId = ?").run(eventId, pageId);
}
