import type { Verdict } from "../../../listing/reasons";
import { hasListIndexes } from "../../database/list-indexes";
import { manyRows, sql } from "../../database/sql";
import { letOthersIn } from "../../transaction";
import { allOf, type Condition, matching, type PageFilter } from "./conditions";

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
): AsyncGenerator<{ id: number; path: string }[]> {
  const where = matching(filter);
  const inSite = "FROM Page INDEXED BY Page_siteId_idx WHERE siteId = ? AND id > ?";
  const stepEnd = sql<number | null>(
    `SELECT max(id) FROM (SELECT id ${inSite} ORDER BY id LIMIT ${SCAN_STEP})`,
  ).pluck();
  const matches = sql<{ id: number; path: string }>(
    `SELECT id, path ${inSite} AND id <= ? AND ${where.text} ORDER BY id`,
  );
  for (let after = 0; ; ) {
    const started = performance.now();
    const end = stepEnd.get(siteId, after);
    if (!end) return;
    const rows = matches.all(siteId, after, end, ...where.values);
    if (rows.length > 0) yield rows;
    after = end;
    await letOthersIn(started);
  }
}

/** The rows under a prefix that pass `where`, in order of path. Each step reads a fixed number, however few pass. */
async function* walkPrefix(
  siteId: number,
  prefix: string,
  where: Condition,
  step: number,
): AsyncGenerator<PathVerdict[]> {
  const index = hasListIndexes() ? "list_by_path" : "Page_siteId_path_key";
  const range = `FROM Page INDEXED BY ${index} WHERE siteId = ? AND path >= ? AND path < ?`;
  const stepEnd = sql<string>(`SELECT path ${range} ORDER BY path LIMIT 1 OFFSET ${step}`).pluck();
  const matches = `SELECT path, verdict ${range} AND ${where.text} ORDER BY path`;
  const last = `${prefix}\x7f`;
  for (let from = prefix; from !== last; ) {
    const started = performance.now();
    const to = stepEnd.get(siteId, from, last) ?? last;
    yield manyRows<PathVerdict>(matches, siteId, from, to, ...where.values);
    from = to;
    await letOthersIn(started);
  }
}

/** The pages that a stored pattern matches, in order of path. */
export function walkPattern(siteId: number, pattern: string): AsyncGenerator<PathVerdict[]> {
  const where = { text: "path GLOB ?", values: [pattern.replaceAll("?", "[?]")] };
  return walkPrefix(siteId, pattern.split("*", 1)[0] ?? "", where, PATTERN_STEP);
}

/** The paths of the matches, in order. Choices and most indexes are in that order, so a batch changes few of their pages. */
export async function* walkMatchingPaths(
  siteId: number,
  { folder = "", ...filter }: PageFilter,
  lastId = Number.MAX_SAFE_INTEGER,
): AsyncGenerator<string[]> {
  const where = allOf(matching(filter), { text: "id <= ?", values: [lastId] });
  for await (const rows of walkPrefix(siteId, folder, where, SCAN_STEP)) yield rows.map(({ path }) => path);
}
