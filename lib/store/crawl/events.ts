import type { Edit } from "../../changes/compare";
import { sql } from "../database/sql";

export interface CrawlEvent {
  kind: "new" | "changed" | "reverted" | "removed" | "returned";
  reason?: string;
  edits?: Edit[];
  /** Where the date moves, the new one. */
  dateAfter?: number | null;
}

const COUNTERS = { new: "added", returned: "added", changed: "changed", reverted: "changed", removed: "removed" };

/** An edit shows on each copy of a page too, and belongs to the crawl's figures only once. */
function isEditOfCopy(pageId: number, { kind }: CrawlEvent): boolean {
  const copy = "SELECT 1 FROM Page WHERE id = ? AND verdict IN ('duplicate', 'variant', 'not-canonical')";
  return COUNTERS[kind] === "changed" && sql(copy).get(pageId) !== undefined;
}

/** Adds to a page's history and the crawl's figures. For use inside `write`, before the page's date is moved. */
export function insertCrawlEvent(crawlId: number | null, time: number, pageId: number, event: CrawlEvent): void {
  const countedIn = isEditOfCopy(pageId, event) ? null : crawlId;
  sql(
    `INSERT INTO Change (pageId, crawlId, at, kind, reason, edits, dateBefore, dateSourceBefore, revisionBefore, dateAfter)
     SELECT id, :crawlId, :time, :kind, :reason, :edits, date, dateSource, revision, iif(:moves, :dateAfter, date)
     FROM Page WHERE id = :pageId`,
  ).run({
    pageId,
    crawlId: countedIn,
    time,
    kind: event.kind,
    reason: event.reason ?? null,
    edits: event.edits ? JSON.stringify(event.edits) : null,
    moves: Number(event.dateAfter !== undefined),
    dateAfter: event.dateAfter ?? null,
  });
  const counter = COUNTERS[event.kind];
  sql(`UPDATE Crawl SET ${counter} = ${counter} + 1 WHERE id = ?`).run(countedIn);
}

/** Whether a complete crawl would have found the page had it been there, or it says that it came out after `time`. */
export function hasAppeared(pageId: number, time: number): boolean {
  return sql("SELECT 1 FROM Page WHERE id = ? AND (appeared OR statedPublished > ?)").get(pageId, time) !== undefined;
}

export function wasEverRemoved(pageId: number): boolean {
  return sql("SELECT 1 FROM Change WHERE pageId = ? AND kind = 'removed'").get(pageId) !== undefined;
}
