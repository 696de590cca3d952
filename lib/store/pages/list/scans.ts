import type { Verdict } from "../../../listing/reasons";
import { hasListIndexes } from "../../database/list-indexes";
import { sql } from "../../database/sql";
import { letOthersIn } from "../../transaction";
import { matching, type PageFilter } from "./conditions";

export interface PathVerdict {
  path: string;
  verdict: Verdict;
}

// How many rows one statement reads, so that other requests get their turn during a scan.
const SCAN_STEP = 2000;
const PATTERN_STEP = 5000;

/** Every match, in the order found. Each step reads a fixed number of rows, however few of them match. */
export async function* walkMatching(
  siteId: number,
  filter: PageFilter,
  lastId = Number.MAX_SAFE_INTEGER,
): AsyncGenerator<{ id: number; path: string }[]> {
  const where = matching(filter);
  const inSite = "FROM Page INDEXED BY Page_siteId_idx WHERE siteId = ? AND id > ? AND id <= ?";
  const stepEnd = sql<number | null>(
    `SELECT max(id) FROM (SELECT id ${inSite} ORDER BY id LIMIT ${SCAN_STEP})`,
  ).pluck();
  const matches = sql<{ id: number; path: string }>(`SELECT id, path ${inSite} AND ${where.text} ORDER BY id`);
  for (let after = 0; ; ) {
    const started = performance.now();
    const end = stepEnd.get(siteId, after, lastId);
    if (!end) return;
    const rows = matches.all(siteId, after, end, ...where.values);
    if (rows.length > 0) yield rows;
    after = end;
    await letOthersIn(started);
  }
}

/** The pages that a stored pattern matches, in order of path. Each step reads a fixed number of rows. */
export async function* walkPattern(siteId: number, pattern: string): AsyncGenerator<PathVerdict[]> {
  const prefix = pattern.split("*", 1)[0] ?? "";
  const index = hasListIndexes() ? "list_by_path" : "Page_siteId_path_key";
  const range = `FROM Page INDEXED BY ${index} WHERE siteId = ? AND path >= ? AND path < ?`;
  const stepEnd = sql<string>(`SELECT path ${range} ORDER BY path LIMIT 1 OFFSET ${PATTERN_STEP}`).pluck();
  const matches = sql<PathVerdict>(`SELECT path, verdict ${range} AND path GLOB ? ORDER BY path`);
  const last = `${prefix}\x7f`;
  for (let from = prefix; from !== last; ) {
    const started = performance.now();
    const to = stepEnd.get(siteId, from, last) ?? last;
    yield matches.all(siteId, from, to, pattern.replaceAll("?", "[?]"));
    from = to;
    await letOthersIn(started);
  }
}
