import { AppError } from "../base/errors";
import type { OmissionReason } from "../sitemaps/omissions";
import { referrersOf } from "../store/crawl/link-holders";
import { type FindingRow, findingRows } from "../store/health/findings";
import { pathOfPage } from "../store/health/pages";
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

export interface LinkingPage extends UrlRow {
  /** The redirect that its link names, if it does not name the page itself. */
  via?: string;
}

/** The pages whose links end at a page. All are known for a broken one, and otherwise the first 20. */
export function linkingPages(
  siteId: number,
  pageId: number,
  { skip, take }: Window,
): { path: string; rows: LinkingPage[]; total: number } {
  const path = pathOfPage(siteId, pageId);
  if (path === undefined) throw new AppError("no-such-page");
  const holders = [...referrersOf(pageId)].filter(({ isRedirect }) => !isRedirect);
  const shown = new Map(holders.slice(skip, skip + take).map(({ id, via }) => [id, via]));
  const rows = readRows([...shown.keys()]).map((row) => ({ ...row, via: shown.get(row.id) }));
  return { path, rows, total: holders.length };
}
