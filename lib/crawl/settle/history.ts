import type { Edit } from "../../changes/compare";
import type { VerdictListener } from "../../pages/verdicts/judge-batch";
import { sql } from "../../store/database/sql";
import { pruneHistory } from "../../store/pages/history";
import type { Settling } from "./settling";

interface Event {
  kind: "new" | "changed" | "reverted" | "removed" | "returned";
  reason?: string;
  edits?: Edit[];
  /** Where the date moves, the new one. */
  dateAfter?: number | null;
}

/** Adds to a page's history. Call inside `write`, before the page's date is moved. */
export function recordEvent(
  { crawl, time }: Settling,
  pageId: number,
  { kind, reason, edits, dateAfter }: Event,
): void {
  sql(
    `INSERT INTO Change (pageId, crawlId, at, kind, reason, edits, dateBefore, dateSourceBefore, revisionBefore, dateAfter)
     SELECT id, :crawlId, :time, :kind, :reason, :edits, date, dateSource, revision, iif(:moves, :dateAfter, date)
     FROM Page WHERE id = :pageId`,
  ).run({
    pageId,
    crawlId: crawl.id,
    time,
    kind,
    reason: reason ?? null,
    edits: edits ? JSON.stringify(edits) : null,
    moves: Number(dateAfter !== undefined),
    dateAfter: dateAfter ?? null,
  });
  pruneHistory(pageId);
}

/** Records pages entering and leaving the sitemap. On a first crawl everything is new, which is no news. */
export function historyListener(settling: Settling): VerdictListener | undefined {
  if (!settling.hasHistory) return undefined;
  const { crawl } = settling;
  return (pageId, from, to) => {
    const [was, is] = [from, to].map((verdict) => verdict === "listed" || verdict === "awaiting-review");
    if (was === is) return;
    if (was) {
      crawl.removed++;
      recordEvent(settling, pageId, { kind: "removed", reason: to });
    } else {
      crawl.added++;
      const leftBefore = sql("SELECT 1 FROM Change WHERE pageId = ? AND kind = 'removed'").get(pageId);
      recordEvent(settling, pageId, { kind: leftBefore ? "returned" : "new" });
    }
  };
}
