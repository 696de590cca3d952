import type { Page } from "../../../generated/prisma/client";
import type { Verdict } from "../../../listing/reasons";
import { sql } from "../../database/sql";
import type { ChoiceFields } from "../choices";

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
