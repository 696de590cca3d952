import { VERDICTS } from "../../listing/reasons";
import type { Site } from "../../sites/site";
import { readRows } from "../../store/pages/list/rows";
import { walkMatching } from "../../store/pages/list/scans";
import { publicUrl } from "../../urls/scope";
import { toPageFilter, type UrlFilter } from "../list/filter";
import { BOM, type Cell, csvLine } from "./format";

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
      const verdictCells = [VERDICTS[verdict].label, verdict === "listed" ? null : verdict, evidence, status];
      return csvLine([
        publicUrl(site.scope, row),
        title,
        ...verdictCells,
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
