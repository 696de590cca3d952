import { VERDICTS } from "../../listing/reasons";
import type { Site } from "../../sites/site";
import { readRows, type UrlRow } from "../../store/pages/list/rows";
import { walkMatching } from "../../store/pages/list/scans";
import { publicUrl } from "../../urls/scope";
import { toPageFilter, type UrlFilter } from "../list/filter";
import { BOM, type Cell, csvLine, isoTime } from "./format";

const GOOGLE_VERDICTS = { indexed: "Indexed", "not-indexed": "Not indexed" };

function googleCells({ google, googleReason, googleCanonical, clicks, impressions, ...row }: UrlRow): Cell[] {
  const times = [row.googleInspectedAt, row.googleCrawledAt].map(isoTime);
  return [
    google ? GOOGLE_VERDICTS[google] : "Not inspected",
    googleReason,
    ...times,
    googleCanonical,
    clicks,
    impressions,
  ];
}

/** Every URL that a filter matches, in the order found, a chunk at a time. */
export async function* urlsCsv(site: Site, filter: UrlFilter): AsyncGenerator<string> {
  const headings =
    "URL,Title,Status,Reason code,Evidence,HTTP status,Last changed,Change frequency,Priority,Linked from,Note";
  const googleHeadings = "Google verdict,Google reason,Inspected,Crawled by Google,Google canonical,Clicks,Impressions";
  yield BOM + csvLine(`${headings},${googleHeadings}`.split(","));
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
        ...googleCells(row),
      ]);
    });
    yield lines.join("");
  }
}
