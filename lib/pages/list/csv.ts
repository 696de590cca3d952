import { VERDICTS } from "../../listing/reasons";
import type { Site } from "../../sites/site";
import { readRows } from "../../store/pages/list/rows";
import { walkMatching } from "../../store/pages/list/scans";
import { publicUrl } from "../../urls/scope";
import { refusedLines } from "../import/drafts";
import { toPageFilter, type UrlFilter } from "./filter";

type Cell = string | number | null;

/** Tells Excel that the file is UTF-8. */
const BOM = "\ufeff";
const REFUSALS_A_CHUNK = 2000;

/**
 * An apostrophe goes before whatever a spreadsheet would run: at the start, and after a semicolon or line break, where
 * one that splits at semicolons would start a cell in spite of the quotation marks.
 */
function defuse(text: string): string {
  return text.replace(/(?<=^|[;\t\r\n])(?=[\s"\p{Cf}]{0,20}[=+\-@＝＋－＠]|[\s"\p{Cf}]{20})/gu, "'");
}

export function csvLine(cells: Cell[]): string {
  const written = cells.map((cell) =>
    typeof cell === "string" ? `"${defuse(cell).replaceAll('"', '""')}"` : (cell ?? ""),
  );
  return `${written.join(",")}\r\n`;
}

function isoTime(time: number | null): Cell {
  return time === null ? null : new Date(time).toISOString().replace(/\.\d+/, "");
}

/** Every URL that a filter matches, in the order found, a chunk at a time. */
export async function* urlsCsv(site: Site, filter: UrlFilter): AsyncGenerator<string> {
  const headings =
    "URL,Title,Status,Reason code,Evidence,HTTP status,Last changed,Change frequency,Priority,Linked from,Note";
  yield BOM + csvLine(headings.split(","));
  for await (const pages of walkMatching(site.id, toPageFilter(filter))) {
    const lines = readRows(pages.map(({ id }) => id)).map((row) => {
      const { title, verdict, evidence, status, changefreq, priority, linkCount, note } = row;
      const standing = [VERDICTS[verdict].label, verdict === "listed" ? null : verdict, evidence, status];
      return csvLine([
        publicUrl(site.scope, row),
        title,
        ...standing,
        isoTime(row.date),
        changefreq,
        priority,
        linkCount,
        note,
      ]);
    });
    yield lines.join("");
  }
}

/** Every line of an import that was not taken, and why. */
export async function* refusalsCsv(siteId: number, importId: number): AsyncGenerator<string> {
  const lines = [BOM + csvLine(["Where", "Text", "Why it was not taken"])];
  for (const { place, text, refusal } of await refusedLines(siteId, importId)) {
    if (lines.push(csvLine([place, text, refusal])) >= REFUSALS_A_CHUNK) yield lines.splice(0).join("");
  }
  yield lines.join("");
}
