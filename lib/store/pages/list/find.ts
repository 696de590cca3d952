import { LIMITS } from "../../../base/limits";
import { VERDICTS, type Verdict } from "../../../listing/reasons";
import { FEW_ROWS, hasListIndexes } from "../../database/list-indexes";
import { sql } from "../../database/sql";
import { verdictCounts } from "../counts";
import {
  allOf,
  type Condition,
  fromOwnCoverage,
  inFolder,
  matching,
  type PageFilter,
  startingWith,
  withVerdict,
} from "./conditions";
import { coverageRows, excludedRows, idIn } from "./coverage-rows";
import { COVERAGE_SORTS, type CoverageSort, type CoverageTests, coverageTests } from "./coverage-tests";
import { storedFolderTotal } from "./folders";
import { walkMatching } from "./scans";
import { candidatesFor, searchAmong } from "./search";

// SQLite has no statistics to choose an index by, so each query here names one, chosen from the stored counts.

type PageSort = "path" | "title" | "date";

export interface FindQuery extends PageFilter {
  sort: PageSort | CoverageSort;
  /** Find every match of a broad search, however long that takes. */
  thorough?: boolean;
}

export interface FoundPages {
  total: number;
  /** A broad search on a large site stopped at `total` matches. */
  more: boolean;
  /** The ids of up to `take` matches in sorted order, after the first `skip`. */
  slice(order: "asc" | "desc", skip: number, take: number): number[];
}

interface Plan {
  /** The FROM and WHERE clauses that select the matches. */
  from: Condition;
  total: number;
  more?: boolean;
  /** Set when `from` reads UrlCoverage, and not Page. */
  idColumn?: string;
}

const ALL_VERDICTS = Object.keys(VERDICTS) as Verdict[];
const BY_VERDICT = "Page_siteId_verdict_idx";
const BY_PATH = "Page_siteId_path_key";
/** Ordered by verdict, with every column that a folder or a search tests. It exists only once a site is large. */
const COVERING = "list_by_verdict";
/** The most rows of the covering index that one statement may search. */
const MOST_COVERED = 200_000;
const SEARCH_MATCHES = 5000;

function usingIndex(index: string, siteId: number, where: Condition): Condition {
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

/** The cheapest way to the pages that pass the verdict and folder filters, before any search for text. */
interface IndexChoice {
  index: string;
  where: Condition;
  /** How many rows that index would read, and how many the site has. */
  reads: number;
  all: number;
}

/** How many pages of a folder have these verdicts. Where they are most of it, counting the others is quicker. */
function countInFolder(siteId: number, folder: string, verdicts: Verdict[], areMost: boolean): number {
  const countOf = (codes: Verdict[]): number =>
    count(usingIndex(COVERING, siteId, allOf(withVerdict(codes), startingWith(folder))));
  const whole = areMost ? storedFolderTotal(siteId, folder) : undefined;
  return whole === undefined
    ? countOf(verdicts)
    : whole - countOf(ALL_VERDICTS.filter((code) => !verdicts.includes(code)));
}

function chooseIndex(siteId: number, filter: PageFilter): IndexChoice {
  const counts = verdictCounts(siteId);
  const sum = (verdicts: Verdict[]): number => verdicts.reduce((total, code) => total + (counts[code] ?? 0), 0);
  const verdicts = (filter.verdicts ?? ALL_VERDICTS).filter((code) => counts[code]);
  const all = sum(ALL_VERDICTS);
  const withVerdicts = sum(verdicts);
  const { folder } = filter;
  const where = allOf(withVerdicts < all ? withVerdict(verdicts) : undefined, inFolder(filter));
  if (withVerdicts === 0) return { index: BY_PATH, where: { text: "0", values: [] }, reads: 0, all };
  if (withVerdicts < all && hasListIndexes()) {
    const reads = folder ? countInFolder(siteId, folder, verdicts, withVerdicts > all / 2) : withVerdicts;
    return { index: COVERING, where, reads, all };
  }
  if (!folder || withVerdicts <= FEW_ROWS) return { index: BY_VERDICT, where, reads: withVerdicts, all };
  const index = hasListIndexes() ? "list_by_path" : BY_PATH;
  return { index, where, reads: storedFolderTotal(siteId, folder) ?? count(usingIndex(index, siteId, where)), all };
}

function planFilter(siteId: number, query: PageFilter & { sort: PageSort }): Plan {
  const { index, where, reads } = chooseIndex(siteId, query);
  const total = index === BY_VERDICT && query.folder ? count(usingIndex(index, siteId, where)) : reads;
  const sortIndex = total > FEW_ROWS && hasListIndexes() ? `list_by_${query.sort}` : index;
  return { from: usingIndex(sortIndex, siteId, where), total };
}

function narrowed({ from }: Plan, conditions: Condition[], total: number): Plan {
  return { from: allOf(from, ...conditions), total };
}

/** Adds the tests of what Search Console says, if there are any, to the other filters. */
function planCoverage(siteId: number, query: PageFilter & { sort: PageSort }, tests: CoverageTests): Plan {
  if (tests.all.length === 0) {
    const plan = planFilter(siteId, query);
    const excluded = excludedRows(siteId, query, tests.none);
    const total = excluded.reduce((left, rows) => left - count(rows), plan.total);
    return narrowed(
      plan,
      excluded.map((rows) => idIn("NOT IN", rows)),
      total,
    );
  }
  const rows = coverageRows(siteId, query, tests);
  const total = count(rows);
  if (query.sort === "path") return { from: rows, total, idColumn: "pageId" };
  if (total > FEW_ROWS) return narrowed(planFilter(siteId, query), [idIn("IN", rows)], total);
  return { from: { text: `Page WHERE id IN (SELECT pageId FROM ${rows.text})`, values: rows.values }, total };
}

async function findText(
  siteId: number,
  query: FindQuery,
  { index, reads, all }: IndexChoice,
  limit: number,
): Promise<number[]> {
  const where = matching(query);
  const searchIndexRange = (): number[] => ids(usingIndex(index, siteId, where), "LIMIT ?", limit);
  if (reads === 0) return [];
  if (reads <= FEW_ROWS) return searchIndexRange();
  const candidates = hasListIndexes() && !query.thorough && candidatesFor(siteId, query.text ?? "");
  if (candidates && (reads === all || !candidates.areMany())) return searchAmong(candidates, where, limit);
  if (index === COVERING && reads <= MOST_COVERED) return searchIndexRange();
  // This may read the whole site, so it goes in steps that let other requests through.
  const found: number[] = [];
  for await (const rows of walkMatching(siteId, query)) if (found.push(...rows.map(({ id }) => id)) >= limit) break;
  return found;
}

async function planSearch(siteId: number, query: FindQuery): Promise<Plan> {
  const choice = chooseIndex(siteId, query);
  const most = query.thorough || choice.reads <= FEW_ROWS ? LIMITS.urlsPerSite : SEARCH_MATCHES;
  const found = await findText(siteId, query, choice, most + 1);
  const kept = found.slice(0, most);
  const from = { text: "Page WHERE id IN (SELECT value FROM json_each(?))", values: [JSON.stringify(kept)] };
  return { from, total: kept.length, more: found.length > most };
}

type Slice = FoundPages["slice"];

function slicer({ from, total, idColumn = "id" }: Plan, columns: string[]): Slice {
  return (order, skip, take) => {
    const length = Math.min(take, total - skip);
    if (length <= 0) return [];
    const after = total - skip - length;
    // OFFSET reads every row that it skips, so a slice near the end is read in reverse.
    const backwards = after < skip;
    const direction = (order === "desc") === backwards ? "ASC" : "DESC";
    const orderBy = [...new Set([...columns, "path"])].map((column) => `${column} ${direction}`).join();
    const found = sql<number>(`SELECT ${idColumn} FROM ${from.text} ORDER BY ${orderBy} LIMIT ? OFFSET ?`)
      .pluck()
      .all(...from.values, length, Math.min(skip, after));
    return backwards ? found.reverse() : found;
  };
}

/** The pages with no value for the sort, by path, and then the others, in the order of UrlCoverage's index. */
function findSortedByCoverage(siteId: number, query: PageFilter, sort: CoverageSort): FoundPages {
  const { column, hasValue } = COVERAGE_SORTS[sort];
  const { all, none } = coverageTests(query);
  const byPath = { ...query, sort: "path" } as const;
  const without = planCoverage(siteId, byPath, { all, none: [...none, hasValue] });
  const withValue = planCoverage(siteId, byPath, { all: [...all, hasValue], none });
  const low = { total: without.total, slice: slicer(without, []) };
  const high = { total: withValue.total, slice: slicer(withValue, [column]) };
  const slice: Slice = (order, skip, take) => {
    const [first, second] = order === "asc" ? [low, high] : [high, low];
    const found = first.slice(order, skip, take);
    return [...found, ...second.slice(order, Math.max(0, skip - first.total), take - found.length)];
  };
  return { total: low.total + high.total, more: false, slice };
}

function isCoverageSort(sort: string): sort is CoverageSort {
  return sort in COVERAGE_SORTS;
}

/** Counts the pages that match. Their ids are read only when a slice is asked for. */
export async function findPages(siteId: number, query: FindQuery): Promise<FoundPages> {
  const { sort } = query;
  if (query.text) {
    const plan = await planSearch(siteId, query);
    const by = isCoverageSort(sort) && COVERAGE_SORTS[sort];
    const slice = slicer(plan, [by ? fromOwnCoverage(by.column, by.hasValue.text) : sort]);
    return { total: plan.total, more: plan.more ?? false, slice };
  }
  if (isCoverageSort(sort)) return findSortedByCoverage(siteId, query, sort);
  const plan = planCoverage(siteId, { ...query, sort }, coverageTests(query));
  return { total: plan.total, more: false, slice: slicer(plan, [sort]) };
}
