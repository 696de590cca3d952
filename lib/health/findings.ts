import { AppError } from "../base/errors";
import type { OmissionReason } from "../sitemaps/omissions";
import { type FindingRow, findingRows } from "../store/health/findings";
import { linkSourcesOf } from "../store/health/pages";
import { readRows, type UrlRow } from "../store/pages/list/rows";
import { listOmissions } from "../store/publish/omissions";
import { isOmissionTopic, type Topic } from "./checks";
import type { Check } from "./health";

interface Window {
  skip: number;
  take: number;
}

function withReason(siteId: number, topic: Topic, reason: string, { skip, take }: Window): FindingRow[] {
  if (isOmissionTopic(topic)) {
    const omitted = listOmissions(siteId, { kind: topic, reason: reason as OmissionReason, offset: skip, limit: take });
    return omitted.map((row) => ({ ...row, detail: `${row.detail} ${row.url}`.trim() }));
  }
  return findingRows(siteId, { topic, reason, skip, take });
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
  const target = linkSourcesOf(siteId, pageId);
  if (!target) throw new AppError("no-such-page");
  const { path, sourceIds } = target;
  return { path, rows: readRows(sourceIds.slice(skip, skip + take)), total: sourceIds.length };
}
