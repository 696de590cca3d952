import { FEED_LIMIT } from "../../sitemaps/file-settings";
import { normalizePattern } from "../../urls/patterns";
import { sql } from "../database/sql";
import { type Entry, type EntryRange, IN_RANGE } from "./entries";

export type TitledEntry = Pick<Entry, "pageId" | "path" | "spelling" | "title">;
export type DatedEntry = TitledEntry & { date: number };

/** Which of a site's pages a feed takes. With no patterns or no language, it takes all. */
export interface FeedFilter {
  siteId: number;
  patterns: string[];
  language: string;
}

/** The open, dated entries that pass the filter and an SQL condition: the newest first, and no more than a feed holds. */
function newest(filter: FeedFilter, index: string, condition: string, parameters: object): DatedEntry[] {
  const { siteId, patterns, language } = filter;
  const globs = JSON.stringify(patterns.map((pattern) => normalizePattern(pattern).replaceAll("?", "[?]")));
  return sql<DatedEntry>(
    `SELECT pageId, e.path, spelling, title, date FROM Entry e INDEXED BY Entry_${index}_idx
     WHERE siteId = @siteId AND toVersion IS NULL AND date IS NOT NULL AND ${condition}
       AND (@globs = '[]' OR EXISTS (SELECT 1 FROM json_each(@globs) WHERE e.path GLOB value))
       AND (@language = '' OR language || '-' LIKE @language || '-%')
     ORDER BY date DESC, e.path LIMIT ${FEED_LIMIT}`,
  ).all({ siteId, globs, language, ...parameters });
}

export function newestAmong(filter: FeedFilter, pageIds: number[]): DatedEntry[] {
  return newest(filter, "pageId", "pageId IN (SELECT value FROM json_each(@ids))", { ids: JSON.stringify(pageIds) });
}

export function newestInRange(filter: FeedFilter, range: EntryRange, since: number): DatedEntry[] {
  return newest(filter, "siteId_toVersion", `${IN_RANGE} AND date >= @since`, { ...range, since });
}

export function newestOpenedIn(filter: FeedFilter, version: number): DatedEntry[] {
  return newest(filter, "siteId_fromVersion", "fromVersion = @version", { version });
}

/** Those whose page was last new or changed in the version. */
export function newestChangedIn(filter: FeedFilter, version: number | null): DatedEntry[] {
  return newest(filter, "siteId_fromVersion", "fromVersion >= @version AND changedIn = @version", { version });
}

export function latestDateIn(range: EntryRange): number | null {
  return sql<number | null>(`SELECT max(date) FROM Entry WHERE ${IN_RANGE}`).pluck().get(range) ?? null;
}

/** The open entries that come first by the length of their path, then by path; only those before `before`, if given. */
export function shortestPathsIn(range: EntryRange, limit: number, before = ""): Pick<Entry, "pageId" | "path">[] {
  return sql<Pick<Entry, "pageId" | "path">>(
    `SELECT pageId, path FROM Entry WHERE ${IN_RANGE} AND length(path) <= @most AND (length(path) < @most OR path < @before)
     ORDER BY length(path), path LIMIT ${limit}`,
  ).all({ ...range, before, most: before.length || Number.POSITIVE_INFINITY });
}
