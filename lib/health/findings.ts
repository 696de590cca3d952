import { AppError } from "../base/errors";
import { readRows, type UrlRow } from "../pages/list/rows";
import { listOmissions } from "../publish/entries/omissions";
import type { OmissionReason } from "../sitemaps/omissions";
import { unpackIds } from "../store/database/packed";
import { sql } from "../store/database/sql";
import { isOmissionTopic, type Topic } from "./checks";
import type { Check } from "./health";

export interface FindingRow {
  id: number;
  pageId: number;
  path: string;
  title: string;
  reason: string;
  detail: string;
}

interface Window {
  skip: number;
  take: number;
}

function withReason(siteId: number, topic: Topic, reason: string, { skip, take }: Window): FindingRow[] {
  if (isOmissionTopic(topic)) {
    const omitted = listOmissions(siteId, { kind: topic, reason: reason as OmissionReason, offset: skip, limit: take });
    return omitted.map((row) => ({ ...row, detail: `${row.detail} ${row.url}`.trim() }));
  }
  // The index alone finds the place, so a deep page reads no rows before it.
  return sql<FindingRow>(
    `SELECT p.id, f.pageId, p.path, p.title, f.reason, f.detail
     FROM (SELECT pageId FROM Finding WHERE siteId = :siteId AND topic = :topic AND reason = :reason
       ORDER BY pageId LIMIT :take OFFSET :skip) shown
     CROSS JOIN Finding f ON f.siteId = :siteId AND f.pageId = shown.pageId AND f.topic = :topic
     CROSS JOIN Page p ON p.id = f.pageId`,
  ).all({ siteId, topic, reason, skip, take });
}

/** One screenful of what a check found, reason by reason. */
export function listFindings(
  siteId: number,
  { topic, reasons }: Pick<Check, "topic" | "reasons">,
  { reason, skip, take }: Window & { reason?: string },
): { rows: FindingRow[]; total: number } {
  const rows: FindingRow[] = [];
  let total = 0;
  for (const group of reasons.filter((one) => !reason || one.reason === reason)) {
    const window = { skip: Math.max(0, skip - total), take: take - rows.length };
    if (window.take > 0 && window.skip < group.count) rows.push(...withReason(siteId, topic, group.reason, window));
    total += group.count;
  }
  return { rows, total };
}

/** The pages that link or redirect to a page. All are known for a broken one, and otherwise the first 20. */
export function linkingPages(
  siteId: number,
  pageId: number,
  { skip, take }: Window,
): { path: string; rows: UrlRow[]; total: number } {
  const target = sql<{ path: string; sources: Buffer | null }>(
    "SELECT path, sources FROM Page LEFT JOIN Backlinks ON pageId = id WHERE id = ? AND siteId = ?",
  ).get(pageId, siteId);
  if (!target) {
    throw new AppError("no-such-page", { message: "That URL is no longer here.", remedy: "Pick one from the list." });
  }
  const ids = target.sources ? unpackIds(target.sources) : [];
  return { path: target.path, rows: readRows([...ids.slice(skip, skip + take)]), total: ids.length };
}
