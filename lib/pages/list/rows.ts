import type { Page } from "../../generated/prisma/client";
import type { Verdict } from "../../listing/reasons";
import { sql } from "../../store/database/sql";
import { letOthersIn } from "../../store/transaction";
import type { ChoiceFields } from "../choices/choice-store";
import { matching, type UrlFilter } from "./filter";

type PageColumn = "id" | "path" | "spelling" | "title" | "evidence" | "status" | "date" | "linkCount" | "foundAt";

/** A URL as lists and exports show it. */
export interface UrlRow extends Pick<Page, PageColumn | "changefreq" | "priority"> {
  verdict: Verdict;
  listing: ChoiceFields["listing"];
  note: string | null;
  /** What an editor set for this page itself, as against a rule or a measurement. */
  ownChangefreq: string | null;
  ownPriority: number | null;
}

const STRIDE = 2000;

/** The rows with these ids, in that order. */
export function readRows(ids: number[]): UrlRow[] {
  return sql<UrlRow>(
    `SELECT Page.id, Page.path, spelling, title, verdict, evidence, status, date, linkCount, foundAt, Page.changefreq,
       Page.priority, listing, note, Choice.changefreq AS ownChangefreq, Choice.priority AS ownPriority
     FROM json_each(?) AS wanted CROSS JOIN Page ON Page.id = wanted.value
       LEFT JOIN Choice ON Choice.siteId = Page.siteId AND Choice.path = Page.path
     ORDER BY wanted.key`,
  ).all(JSON.stringify(ids));
}

/** Every match, in the order found. Each step reads a fixed number of rows, however few of them match. */
export async function* walkMatching(
  siteId: number,
  filter: UrlFilter,
  lastId = Number.MAX_SAFE_INTEGER,
): AsyncGenerator<{ id: number; path: string }[]> {
  const where = matching(filter);
  const inSite = "FROM Page INDEXED BY Page_siteId_idx WHERE siteId = ? AND id > ? AND id <= ?";
  const strideEnd = sql<number | null>(`SELECT max(id) FROM (SELECT id ${inSite} ORDER BY id LIMIT ${STRIDE})`).pluck();
  const matches = sql<{ id: number; path: string }>(`SELECT id, path ${inSite} AND ${where.text} ORDER BY id`);
  for (let after = 0; ; ) {
    const started = performance.now();
    const end = strideEnd.get(siteId, after, lastId);
    if (!end) return;
    const rows = matches.all(siteId, after, end, ...where.values);
    if (rows.length > 0) yield rows;
    after = end;
    await letOthersIn(started);
  }
}
