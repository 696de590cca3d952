import type { Entry as EntryRow } from "../../generated/prisma/client";
import type { Reason } from "../../listing/reasons";
import { sql } from "../database/sql";
import { letOthersIn } from "../transaction";
import { BATCH, bulkRows } from "./bulk";

// An entry is open until a version ends it. While the publishing lock is held, the open entries are the draft's.

export const FIELDS = [
  "path",
  "spelling",
  "title",
  "date",
  "revision",
  "changefreq",
  "priority",
  "language",
  "alternates",
  "images",
  "videos",
  "news",
] as const;

export type Field = (typeof FIELDS)[number];

/** All that the files say of one page. */
export type Entry = Pick<EntryRow, "pageId" | Field>;
export type StoredEntry = Entry & Pick<EntryRow, "id" | "changedIn">;

/** SQL: the Entry called `alias` is in the version that `version` gives. A draft closes rows too, so test both ends. */
export function inVersion(alias: string, version: string): string {
  return `(+${alias}.fromVersion <= ${version} AND coalesce(${alias}.toVersion > ${version}, 1))`;
}

/** The open entries of these pages, in the same order. */
export function openEntries<Chosen extends keyof StoredEntry>(
  pageIds: number[],
  fields: readonly Chosen[],
): Pick<StoredEntry, Chosen>[] {
  const from = `json_each(?) chosen CROSS JOIN Entry r INDEXED BY Entry_pageId_idx ON r.pageId = chosen.value
    WHERE r.toVersion IS NULL`;
  return bulkRows(fields, from, JSON.stringify(pageIds));
}

export function wholeOpenEntries(pageIds: number[]): StoredEntry[] {
  return openEntries(pageIds, ["id", "pageId", "changedIn", ...FIELDS]);
}

export function entriesById(ids: number[]): (StoredEntry & Pick<EntryRow, "toVersion">)[] {
  return sql<StoredEntry & Pick<EntryRow, "toVersion">>(
    "SELECT e.* FROM json_each(?) chosen CROSS JOIN Entry e ON e.id = chosen.value",
  ).all(JSON.stringify(ids));
}

export function entryPathsAndLanguages(ids: number[]): Pick<Entry, "path" | "language">[] {
  return sql<Pick<Entry, "path" | "language">>(
    "SELECT e.path, e.language FROM json_each(?) chosen CROSS JOIN Entry e ON e.id = chosen.value",
  ).all(JSON.stringify(ids));
}

/** `verdict` is null for a page that has been deleted. */
type UnlistedEntry = Pick<StoredEntry, "id" | "pageId" | "path" | "language"> & {
  verdict: Reason | null;
  /** The page holds what it held when it was published. */
  isUnchanged: number | null;
};

/** The open entries of those among these pages that are no longer listed. */
export function unlistedEntries(pageIds: number[]): UnlistedEntry[] {
  return sql<UnlistedEntry>(
    `SELECT e.id, e.pageId, e.path, e.language, p.verdict, p.revision = e.revision AS isUnchanged FROM json_each(?) chosen
     CROSS JOIN Entry e INDEXED BY Entry_pageId_idx ON e.pageId = chosen.value AND e.toVersion IS NULL
     LEFT JOIN Page p ON p.id = e.pageId WHERE p.verdict IS NOT 'listed'`,
  ).all(JSON.stringify(pageIds));
}

/** Ends an entry, so that `version` is the first without it. Call it inside `write`. */
export function closeEntry(id: number, version: number, reason: Reason | null): void {
  sql("UPDATE Entry SET toVersion = ?, reason = ? WHERE id = ?").run(version, reason, id);
}

const OF_PAGES_IN_VERSION = `FROM json_each(@ids) chosen
  CROSS JOIN Entry e INDEXED BY Entry_pageId_idx ON e.pageId = chosen.value WHERE ${inVersion("e", "@version")}`;

export function entriesInVersion(pageIds: number[], version: number): Entry[] {
  return sql<Entry>(`SELECT e.* ${OF_PAGES_IN_VERSION}`).all({ ids: JSON.stringify(pageIds), version });
}

/** Those among these pages that have alternates in the version. */
export function translatedPageIds(pageIds: Uint32Array, version: number): number[] {
  return sql<number>(`SELECT e.pageId ${OF_PAGES_IN_VERSION} AND e.alternates IS NOT NULL`)
    .pluck()
    .all({ ids: `[${pageIds.join()}]`, version });
}

/** The ids that one query of a pass over a site's entries covers. */
const RANGE_SIZE = 20_000;

export interface EntryRange {
  siteId: number;
  first: number;
  last: number;
}

/** Ranges of ids that between them hold a site's open entries, with a pause for other work after each. */
export async function* entryRanges(siteId: number): AsyncGenerator<EntryRange> {
  const next = sql<number | null>(
    "SELECT min(id) FROM Entry WHERE siteId = ? AND toVersion IS NULL AND id > ?",
  ).pluck();
  for (let first = next.get(siteId, 0); first; first = next.get(siteId, first + RANGE_SIZE)) {
    const started = performance.now();
    yield { siteId, first, last: first + RANGE_SIZE };
    await letOthersIn(started);
  }
}

/** SQL for the open entries in an EntryRange. */
export const IN_RANGE = "siteId = @siteId AND toVersion IS NULL AND id BETWEEN @first AND @last";

/** All entries of a site that has only one version, in order of path. Only the address and `fields` are filled in. */
export async function* entriesByPath(siteId: number, fields: Field[]): AsyncGenerator<Entry[]> {
  const columns = [...new Set(["pageId", "path", "spelling", ...fields])];
  const from = `(SELECT ${columns.map((name) => `e.${name}`)}
    FROM Page p CROSS JOIN Entry e INDEXED BY Entry_pageId_idx ON e.pageId = p.id
    WHERE p.siteId = @siteId AND p.path > @path ORDER BY p.path LIMIT ${BATCH}) r`;
  for (let path: string | undefined = ""; path !== undefined; ) {
    const started = performance.now();
    const entries: Entry[] = bulkRows(columns, from, { siteId, path });
    yield entries;
    path = entries.at(-1)?.path;
    await letOthersIn(started);
  }
}
