import { LIMITS } from "../../../base/limits";
import { VERDICTS, type Verdict } from "../../../listing/reasons";
import { FEW_ROWS, hasListIndexes } from "../../database/list-indexes";
import { sql } from "../../database/sql";
import { verdictCounts } from "../counts";
import { allOf, type Condition, inFolder, matching, type PageFilter, startingWith, withVerdict } from "./conditions";
import { storedFolderTotal } from "./folders";
import { walkMatching } from "./scans";
import { candidatesFor, searchAmong } from "./search";

// SQLite has no statistics to choose an index by, so each query here names one, chosen from the stored counts.

export interface FindQuery extends PageFilter {
  sort: "path" | "title" | "date";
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

function planFilter(siteId: number, query: FindQuery): Plan {
  const { index, where, reads } = chooseIndex(siteId, query);
  const total = index === BY_VERDICT && query.folder ? count(usingIndex(index, siteId, where)) : reads;
  const sortIndex = total > FEW_ROWS && hasListIndexes() ? `list_by_${query.sort}` : index;
  return { from: usingIndex(sortIndex, siteId, where), total };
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

/** Counts the pages that match. Their ids are read only when a slice is asked for. */
export async function findPages(siteId: number, query: FindQuery): Promise<FoundPages> {
  const { from, total, more = false } = query.text ? await planSearch(siteId, query) : planFilter(siteId, query);
  const slice: FoundPages["slice"] = (order, skip, take) => {
    const length = Math.min(take, total - skip);
    const after = total - skip - length;
    // OFFSET reads every row that it skips, so a slice near the end is read in reverse.
    const backwards = after < skip;
    const direction = (order === "desc") === backwards ? "ASC" : "DESC";
    const orderBy = [...new Set([query.sort, "path"])].map((column) => `${column} ${direction}`).join();
    const found = ids(from, `ORDER BY ${orderBy} LIMIT ? OFFSET ?`, length, Math.min(skip, after));
    return backwards ? found.reverse() : found;
  };
  return { total, more, slice };
}
