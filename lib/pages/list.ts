import { FEW_ROWS, hasListIndexes } from "../db/list-indexes";
import { sql } from "../db/sql";
import type { Verdict } from "../listing/reasons";
import { verdictCounts } from "./counts";
import {
  ALL_VERDICTS,
  allOf,
  type Condition,
  inFolder,
  type ListQuery,
  matching,
  searchText,
  type UrlFilter,
  verdictsOf,
  withVerdict,
} from "./filter";
import { readRows, type UrlRow } from "./rows";
import { countCandidates, searchIndex, trigramQuery } from "./search";

export interface UrlList {
  rows: UrlRow[];
  total: number;
  /** A broad search on a large site stopped at `total` matches, and only those are sorted and paged. */
  more: boolean;
  /** The page shown: the last, if the one asked for is past the end. */
  page: number;
}

/** SQLite has no statistics to choose an index by, and the tallies know better, so each query names its own. */
interface Matches {
  /** A FROM and WHERE clause that gives them. */
  from: Condition;
  total: number;
  more?: boolean;
}

const BY_VERDICT = "Page_siteId_verdict_idx";
const BY_PATH = "Page_siteId_path_key";
const SEARCH_MATCHES = 5000;
const BROAD_SEARCH = 50_000;

function through(index: string, siteId: number, where: Condition): Condition {
  return { text: `Page INDEXED BY ${index} WHERE siteId = ? AND ${where.text}`, values: [siteId, ...where.values] };
}

function count({ text, values }: Condition): number {
  return (
    sql<number>(`SELECT count(*) FROM ${text}`)
      .pluck()
      .get(...values) ?? 0
  );
}

function ids({ text, values }: Condition, rest: string, ...more: number[]): number[] {
  return sql<number>(`SELECT id FROM ${text} ${rest}`)
    .pluck()
    .all(...values, ...more);
}

/** What the status, reason and folder alone leave, and the narrowest way to them. */
interface Narrowing {
  index: string;
  where: Condition;
  /** How many rows that index would read, and how many the site has. */
  reads: number;
  all: number;
}

function narrow(siteId: number, filter: UrlFilter): Narrowing {
  const tallies = verdictCounts(siteId);
  const sum = (verdicts: Verdict[]): number => verdicts.reduce((total, code) => total + (tallies[code] ?? 0), 0);
  const verdicts = verdictsOf(filter)?.filter((code) => tallies[code]);
  const all = sum(ALL_VERDICTS);
  const withVerdicts = verdicts ? sum(verdicts) : all;
  const folder = inFolder(filter);
  const where = allOf(withVerdicts < all ? withVerdict(verdicts) : undefined, folder);
  if (withVerdicts === 0) return { index: BY_PATH, where: { text: "0", values: [] }, reads: 0, all };
  if (!folder || withVerdicts <= FEW_ROWS) return { index: BY_VERDICT, where, reads: withVerdicts, all };
  const index = hasListIndexes() ? "list_by_path" : BY_PATH;
  return { index, where, reads: count(through(index, siteId, where)), all };
}

function filtered(siteId: number, query: ListQuery): Matches {
  const { index, where, reads } = narrow(siteId, query);
  const total = index === BY_VERDICT && inFolder(query) ? count(through(index, siteId, where)) : reads;
  const sortIndex = total > FEW_ROWS && hasListIndexes() ? `list_by_${query.sort}` : index;
  return { from: through(sortIndex, siteId, where), total };
}

function searched(siteId: number, query: ListQuery): Matches {
  const { index, reads, all } = narrow(siteId, query);
  const where = matching(query);
  const trigrams = reads > FEW_ROWS && hasListIndexes() ? trigramQuery(searchText(query)) : undefined;
  const limit = query.thorough || reads <= FEW_ROWS ? all + 1 : SEARCH_MATCHES + 1;
  const found =
    trigrams && (reads === all || countCandidates(siteId, trigrams, BROAD_SEARCH) < BROAD_SEARCH)
      ? searchIndex(siteId, trigrams, where, limit)
      : ids(through(index, siteId, where), "LIMIT ?", limit);
  const kept = found.slice(0, limit - 1);
  const from = { text: "Page WHERE id IN (SELECT value FROM json_each(?))", values: [JSON.stringify(kept)] };
  return { from, total: kept.length, more: found.length > kept.length };
}

/** One page of a site's URLs. */
export function listUrls(siteId: number, query: ListQuery, perPage: number): UrlList {
  const { from, total, more = false } = searchText(query) ? searched(siteId, query) : filtered(siteId, query);
  const page = Math.min(query.page, Math.max(1, Math.ceil(total / perPage)));
  const before = (page - 1) * perPage;
  const length = Math.min(perPage, total - before);
  const after = total - before - length;
  // Skipping rows is what a deep page costs, so it is reached from the nearer end.
  const backwards = after < before;
  const direction = (query.order === "desc") === backwards ? "ASC" : "DESC";
  const order = [...new Set([query.sort, "path"])].map((column) => `${column} ${direction}`).join();
  const found = ids(from, `ORDER BY ${order} LIMIT ? OFFSET ?`, length, Math.min(before, after));
  return { rows: readRows(backwards ? found.reverse() : found), total, more, page };
}

/** How many URLs a filter matches. With `more`, at least that many. */
export function countMatching(siteId: number, filter: UrlFilter): { total: number; more: boolean } {
  const query: ListQuery = { ...filter, sort: "path", order: "asc", page: 1 };
  const { total, more = false } = searchText(query) ? searched(siteId, query) : filtered(siteId, query);
  return { total, more };
}
