import type { Edit } from "../../changes/compare";
import type { Verdict } from "../../listing/reasons";
import { repeatUntilDone } from "../database/repeat";
import { sql } from "../database/sql";
import type { EventKind } from "./history";
import { allOf, type Condition, containing } from "./list/conditions";

/** What crawls find, and what editors' choices, rules and settings do. */
export type ChangeKind = Exclude<EventKind, "dated"> | "excluded" | "included";

export const CHANGE_GROUPS = {
  new: ["new", "returned"],
  changed: ["changed", "reverted"],
  removed: ["removed"],
  excluded: ["excluded"],
  included: ["included"],
} satisfies Record<string, ChangeKind[]>;

export type ChangeGroup = keyof typeof CHANGE_GROUPS;

export interface ChangeFilter {
  siteId: number;
  crawlId?: number;
  /** From `start` up to, but not including, `end`. */
  start?: number;
  end?: number;
  text?: string;
  group?: ChangeGroup;
}

export interface LoggedChange {
  id: number;
  at: number;
  path: string;
  title: string;
  kind: ChangeKind;
  reason: Verdict | null;
  date: number | null;
  dismissed: boolean;
  /** Null once the page is forgotten. */
  pageId: number | null;
  /** Null, with no edits, once the page's own history has dropped it. */
  eventId: number | null;
  edits: Edit[];
}

type Row = Omit<LoggedChange, "edits" | "dismissed"> & { edits: string | null; dismissed: number };

function matching({ siteId, crawlId, start = 0, end = Number.MAX_SAFE_INTEGER, text, group }: ChangeFilter): Condition {
  return allOf(
    crawlId === undefined
      ? { text: "siteId = ? AND at >= ? AND at < ?", values: [siteId, start, end] }
      : { text: "crawlId = ? AND +siteId = ?", values: [crawlId, siteId] },
    group && { text: `kind IN ('${CHANGE_GROUPS[group].join("', '")}')`, values: [] },
    containing(text),
  );
}

export function countChanges(filter: Omit<ChangeFilter, "group">): Record<ChangeGroup | "all", number> {
  const { text, values } = matching({ ...filter, group: undefined });
  const totals = Object.entries(CHANGE_GROUPS).map(
    ([group, kinds]) => `total(kind IN ('${kinds.join("', '")}')) AS "${group}"`,
  );
  return sql(`SELECT count(*) AS "all", ${totals.join(", ")} FROM ChangeLog WHERE ${text}`).get(...values) as Record<
    ChangeGroup | "all",
    number
  >;
}

/** Newest first. The inner query skips rows in the index alone. */
function select({ text, values }: Condition, take: number, skip: number): LoggedChange[] {
  const rows = sql<Row>(
    `SELECT l.id, l.at, l.path, l.title, l.kind, l.reason, l.date, l.dismissed, p.id AS pageId, c.id AS eventId, c.edits
     FROM ChangeLog l LEFT JOIN Page p ON p.id = l.pageId LEFT JOIN Change c ON c.id = l.changeId
     WHERE l.id IN (SELECT id FROM ChangeLog WHERE ${text} ORDER BY at DESC, kind DESC, id DESC LIMIT ? OFFSET ?)
     ORDER BY l.at DESC, l.kind DESC, l.id DESC`,
  ).all(...values, take, skip);
  return rows.map((row) => ({ ...row, edits: JSON.parse(row.edits ?? "[]"), dismissed: Boolean(row.dismissed) }));
}

export function listChanges(filter: ChangeFilter, { skip, take }: { skip: number; take: number }): LoggedChange[] {
  return select(matching(filter), take, skip);
}

/** The next of all matching changes in the list's order. Thousands can share one time, so each step narrows one key. */
export function changesAfter(filter: ChangeFilter, last: LoggedChange | undefined, take = 500): LoggedChange[] {
  if (!last) return select(matching(filter), take, 0);
  const { at, kind, id } = last;
  const steps = [
    { text: "at = ? AND kind = ? AND id < ?", values: [at, kind, id] },
    { text: "at = ? AND kind < ?", values: [at, kind] },
    { text: "at < ?", values: [at] },
  ];
  for (const step of steps) {
    const rows = select(allOf(step, matching(filter)), take, 0);
    if (rows.length > 0) return rows;
  }
  return [];
}

/** Call inside `write`, for a verdict that changed outside a crawl. */
export function logEditedPage(pageId: number, kind: ChangeKind, reason: Verdict | null): void {
  sql(
    `INSERT INTO ChangeLog (siteId, pageId, at, path, title, kind, reason, date)
     SELECT siteId, id, ?, path, title, ?, ?, date FROM Page WHERE id = ?`,
  ).run(Date.now(), kind, reason, pageId);
}

export function deleteChangesBefore(time: number): Promise<void> {
  return repeatUntilDone(
    "DELETE FROM ChangeLog WHERE id IN (SELECT l.id FROM Site s CROSS JOIN ChangeLog l ON l.siteId = s.id AND l.at < ? LIMIT 1000)",
    time,
  );
}
