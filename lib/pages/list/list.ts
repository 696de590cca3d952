import { LIMITS } from "../../base/limits";
import type { Verdict } from "../../listing/reasons";
import { FEW_ROWS, hasListIndexes } from "../../store/database/list-indexes";
import { sql } from "../../store/database/sql";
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
import { talliedCount } from "./folders";
import { readRows, type UrlRow, walkMatching } from "./rows";
import { candidatesFor, searchAmong } from "./search";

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
/** By verdict too, and it holds all that a folder or a search reads. Only a large site has it. */
const COVERING = "list_by_verdict";
/** The most rows of it that one query may search. */
const MOST_COVERED = 200_000;
const SEARCH_MATCHES = 5000;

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

/** How many pages of a folder have these verdicts. Where they are most of it, counting the others is quicker. */
function countInFolder(siteId: number, filter: UrlFilter, verdicts: Verdict[], areMost: boolean): number {
  const countOf = (codes: Verdict[]): number =>
    count(through(COVERING, siteId, allOf(withVerdict(codes), inFolder(filter))));
  const whole = areMost ? talliedCount(siteId, filter.folder) : undefined;
  return whole === undefined
    ? countOf(verdicts)
    : whole - countOf(ALL_VERDICTS.filter((code) => !verdicts.includes(code)));
}

function narrow(siteId: number, filter: UrlFilter): Narrowing {
  const tallies = verdictCounts(siteId);
  const sum = (verdicts: Verdict[]): number => verdicts.reduce((total, code) => total + (tallies[code] ?? 0), 0);
  const verdicts = (verdictsOf(filter) ?? ALL_VERDICTS).filter((code) => tallies[code]);
  const all = sum(ALL_VERDICTS);
  const withVerdicts = sum(verdicts);
  const folder = inFolder(filter);
  const where = allOf(withVerdicts < all ? withVerdict(verdicts) : undefined, folder);
  if (withVerdicts === 0) return { index: BY_PATH, where: { text: "0", values: [] }, reads: 0, all };
  if (withVerdicts < all && hasListIndexes()) {
    const reads = folder ? countInFolder(siteId, filter, verdicts, withVerdicts > all / 2) : withVerdicts;
    return { index: COVERING, where, reads, all };
  }
  if (!folder || withVerdicts <= FEW_ROWS) return { index: BY_VERDICT, where, reads: withVerdicts, all };
  const index = hasListIndexes() ? "list_by_path" : BY_PATH;
  return { index, where, reads: talliedCount(siteId, filter.folder) ?? count(through(index, siteId, where)), all };
}

function filtered(siteId: number, query: ListQuery): Matches {
  const { index, where, reads } = narrow(siteId, query);
  const total = index === BY_VERDICT && inFolder(query) ? count(through(index, siteId, where)) : reads;
  const sortIndex = total > FEW_ROWS && hasListIndexes() ? `list_by_${query.sort}` : index;
  return { from: through(sortIndex, siteId, where), total };
}

async function findText(
  siteId: number,
  query: ListQuery,
  { index, reads, all }: Narrowing,
  limit: number,
): Promise<number[]> {
  const where = matching(query);
  const throughFilter = (): number[] => ids(through(index, siteId, where), "LIMIT ?", limit);
  if (reads === 0) return [];
  if (reads <= FEW_ROWS) return throughFilter();
  const candidates = hasListIndexes() && !query.thorough && candidatesFor(siteId, searchText(query));
  if (candidates && (reads === all || !candidates.areMany())) return searchAmong(candidates, where, limit);
  if (index === COVERING && reads <= MOST_COVERED) return throughFilter();
  // This may read the whole site, so it goes in steps that let other requests through.
  const found: number[] = [];
  for await (const rows of walkMatching(siteId, query)) if (found.push(...rows.map(({ id }) => id)) >= limit) break;
  return found;
}

async function searched(siteId: number, query: ListQuery): Promise<Matches> {
  const narrowing = narrow(siteId, query);
  const most = query.thorough || narrowing.reads <= FEW_ROWS ? LIMITS.urlsPerSite : SEARCH_MATCHES;
  const found = await findText(siteId, query, narrowing, most + 1);
  const kept = found.slice(0, most);
  const from = { text: "Page WHERE id IN (SELECT value FROM json_each(?))", values: [JSON.stringify(kept)] };
  return { from, total: kept.length, more: found.length > most };
}

async function matchesOf(siteId: number, query: ListQuery): Promise<Matches> {
  return searchText(query) ? searched(siteId, query) : filtered(siteId, query);
}

/** One page of a site's URLs. */
export async function listUrls(siteId: number, query: ListQuery, perPage: number): Promise<UrlList> {
  const { from, total, more = false } = await matchesOf(siteId, query);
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
export async function countMatching(siteId: number, filter: UrlFilter): Promise<{ total: number; more: boolean }> {
  const query: ListQuery = { ...filter, sort: "path", order: "asc", page: 1 };
  const { total, more = false } = await matchesOf(siteId, query);
  return { total, more };
}
