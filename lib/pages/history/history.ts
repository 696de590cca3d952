import { AppError } from "../../base/errors";
import type { Edit } from "../../changes/compare";
import type { DateSource } from "../../changes/dating";
import type { Verdict } from "../../listing/reasons";
import { sql } from "../../store/database/sql";

export type EventKind = "new" | "changed" | "reverted" | "removed" | "returned" | "dated";

/** A page's date, where it came from, and the content that it belongs to. */
export interface Dating {
  date: number | null;
  dateSource: DateSource | null;
  revision: number | null;
}

export interface DatedPage extends Dating {
  id: number;
  path: string;
}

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

type Stored<Event> = Omit<Event, "edits" | "dismissed"> & { edits: string | null; dismissed: number };

function readEvent<Row extends Stored<PageEvent>>(row: Row): Omit<Row, "edits" | "dismissed"> & PageEvent {
  return { ...row, edits: JSON.parse(row.edits ?? "[]"), dismissed: Boolean(row.dismissed) };
}

export function datedPage(siteId: number, pageId: number): DatedPage {
  const select = sql<DatedPage>("SELECT id, path, date, dateSource, revision FROM Page WHERE id = ? AND siteId = ?");
  const page = select.get(pageId, siteId);
  if (page) return page;
  throw new AppError("no-such-page", { message: "That URL is no longer here.", remedy: "Pick one from the list." });
}

/** Newest first. */
export function pageEvents(pageId: number): PageEvent[] {
  return sql<Stored<PageEvent>>("SELECT * FROM Change WHERE pageId = ? ORDER BY id DESC").all(pageId).map(readEvent);
}

export interface CrawlWithChanges {
  id: number;
  kind: "full" | "quick";
  startedAt: number;
}

export type ChangeGroup = "new" | "changed" | "removed";
export type CrawlChange = PageEvent & { path: string; title: string };

const MOST_CRAWLS = 100;
const KINDS: Record<ChangeGroup, EventKind[]> = {
  new: ["new", "returned"],
  changed: ["changed", "reverted"],
  removed: ["removed"],
};

/** The site's latest crawls that have anything to show, newest first. */
export function crawlsWithChanges(siteId: number): CrawlWithChanges[] {
  return sql<CrawlWithChanges>(
    `SELECT id, kind, startedAt FROM Crawl WHERE siteId = ? AND EXISTS (SELECT 1 FROM Change WHERE crawlId = Crawl.id)
     ORDER BY id DESC LIMIT ${MOST_CRAWLS}`,
  ).all(siteId);
}

export function countChanges(crawlId: number): Record<ChangeGroup | "all", number> {
  const rows = sql<{ kind: EventKind; count: number }>(
    "SELECT kind, count(*) AS count FROM Change WHERE crawlId = ? GROUP BY kind",
  ).all(crawlId);
  const total = (kinds: EventKind[]): number =>
    rows.reduce((sum, { kind, count }) => (kinds.includes(kind) ? sum + count : sum), 0);
  const all = total(Object.values(KINDS).flat());
  return { all, new: total(KINDS.new), changed: total(KINDS.changed), removed: total(KINDS.removed) };
}

/** One screenful of what a crawl found new, changed and removed. The index gives the order and skips the rest. */
export function listChanges(
  crawlId: number,
  { group, skip, take }: { group?: ChangeGroup; skip: number; take: number },
): CrawlChange[] {
  const kinds = JSON.stringify(group ? KINDS[group] : Object.values(KINDS).flat());
  return sql<Stored<CrawlChange>>(
    `SELECT c.*, p.path, p.title FROM Change c JOIN Page p ON p.id = c.pageId
     WHERE c.id IN (SELECT id FROM Change WHERE crawlId = ? AND kind IN (SELECT value FROM json_each(?))
       ORDER BY kind, id LIMIT ? OFFSET ?)
     ORDER BY c.kind, c.id`,
  )
    .all(crawlId, kinds, take, skip)
    .map(readEvent);
}
