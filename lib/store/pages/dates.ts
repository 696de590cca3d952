import { AppError } from "../../base/errors";
import type { DateSource } from "../../changes/dating";
import { sql } from "../database/sql";
import { measuredChangefreq } from "./history";

/** A page's date, where it came from, and the content that it belongs to. */
export interface PageDate {
  date: number | null;
  dateSource: DateSource | null;
  revision: number | null;
}

export interface DatedPage extends PageDate {
  id: number;
  path: string;
}

export function datedPage(siteId: number, pageId: number): DatedPage {
  const select = sql<DatedPage>("SELECT id, path, date, dateSource, revision FROM Page WHERE id = ? AND siteId = ?");
  const page = select.get(pageId, siteId);
  if (page) return page;
  throw new AppError("no-such-page", { message: "That URL is no longer here.", remedy: "Pick one from the list." });
}

/** Call inside `write`, after any change to the page's history, from which its change frequency is measured. */
export function savePageDate(pageId: number, { date, dateSource, revision }: PageDate): void {
  sql("UPDATE Page SET date = ?, dateSource = ?, revision = ?, measuredChangefreq = ? WHERE id = ?").run(
    date,
    dateSource,
    revision,
    measuredChangefreq(pageId),
    pageId,
  );
}

/** Call inside `write`: adds to the page's history that an editor set its date. Returns the event's id. */
export function insertDateEvent(page: DatedPage, date: number): number {
  const { lastInsertRowid } = sql(
    `INSERT INTO Change (pageId, at, kind, dateBefore, dateSourceBefore, revisionBefore, dateAfter)
     VALUES (?, ?, 'dated', ?, ?, ?, ?)`,
  ).run(page.id, Date.now(), page.date, page.dateSource, page.revision, date);
  return Number(lastInsertRowid);
}
