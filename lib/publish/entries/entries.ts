import type { Entry as EntryRow } from "../../generated/prisma/client";
import type { Reason } from "../../listing/reasons";
import { newsExpiry } from "../../sitemaps/news";
import type { NewsItem } from "../../sitemaps/urlset";
import { repeatUntilDone } from "../../store/database/repeat";
import { sql } from "../../store/database/sql";
import { letOthersIn } from "../../store/transaction";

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

/** Small enough that a transaction over it stays short. */
export const BATCH = 2000;

/** Slices of a list, with a pause for other work after each. */
export async function* slices<T>(list: T[]): AsyncGenerator<T[]> {
  for (let start = 0; start < list.length; start += BATCH) {
    const started = performance.now();
    yield list.slice(start, start + BATCH);
    await letOthersIn(started);
  }
}

/** Runs a statement that takes a LIMIT as its last parameter until it has no more to do. */
export async function inSteps(statement: string, ...parameters: unknown[]): Promise<void> {
  await repeatUntilDone(statement, ...parameters, BATCH);
}

/** SQLite is slow to print a real number, so those that are whole go as integers. */
function printable(name: string): string {
  const whole = `CAST(r.${name} AS INTEGER)`;
  return name === "date" || name === "revision" ? `iif(${whole} = r.${name}, ${whole}, r.${name})` : `r.${name}`;
}

/** Rows of the table that `from` calls `r`. Each column comes as one JSON text, twice as fast as value by value. */
export function bulkRows<Row>(columns: readonly string[], from: string, parameters: unknown): Row[] {
  const query = sql<string[]>(`SELECT ${columns.map((name) => `json_group_array(${printable(name)})`)} FROM ${from}`);
  const lists: unknown[][] = (query.raw().get(parameters) ?? []).map((json) => JSON.parse(json));
  const blank: Record<string, unknown> = Object.fromEntries(columns.map((name) => [name, null]));
  const rows = (lists[0] ?? []).map(() => ({ ...blank }));
  for (const [index, name] of columns.entries()) {
    const values = lists[index] ?? [];
    for (let at = 0; at < values.length; at++) {
      const row = rows[at];
      if (row && values[at] !== null) row[name] = values[at];
    }
  }
  return rows as Row[];
}

/** The open entries of these pages, in their order. While the publishing lock is held, those are the draft's. */
export function openEntries<Chosen extends keyof StoredEntry>(
  pageIds: number[],
  columns: readonly Chosen[],
): Pick<StoredEntry, Chosen>[] {
  const from = `json_each(?) chosen CROSS JOIN Entry r INDEXED BY Entry_pageId_idx ON r.pageId = chosen.value
    WHERE r.toVersion IS NULL`;
  return bulkRows(columns, from, JSON.stringify(pageIds));
}

/** Rows that one query of a pass over the site looks at. */
const SPAN = 20_000;

/** Ranges of ids that between them hold a site's open entries, with a pause for other work after each. */
export async function* openSpans(siteId: number): AsyncGenerator<{ first: number; last: number }> {
  const next = sql<number | null>(
    "SELECT min(id) FROM Entry WHERE siteId = ? AND toVersion IS NULL AND id > ?",
  ).pluck();
  for (let first = next.get(siteId, 0); first; first = next.get(siteId, first + SPAN)) {
    const started = performance.now();
    yield { first, last: first + SPAN };
    await letOthersIn(started);
  }
}

/** SQL for the open entries of site @siteId in one of those ranges. */
export const IN_SPAN = "siteId = @siteId AND toVersion IS NULL AND id BETWEEN @first AND @last";

export function storedEntries(pageIds: number[]): StoredEntry[] {
  return openEntries(pageIds, ["id", "pageId", "changedIn", ...FIELDS]);
}

export function entriesById(ids: number[]): (StoredEntry & Pick<EntryRow, "toVersion">)[] {
  return sql<StoredEntry & Pick<EntryRow, "toVersion">>(
    "SELECT e.* FROM json_each(?) chosen CROSS JOIN Entry e ON e.id = chosen.value",
  ).all(JSON.stringify(ids));
}

export function closeEntry(id: number, version: number, reason: Reason | null): void {
  sql("UPDATE Entry SET toVersion = ?, reason = ? WHERE id = ?").run(version, reason, id);
}

/** When the entry's article leaves the news sitemap; 0 if it has none. */
export function newsUntil({ news }: Pick<Entry, "news">): number {
  return news ? newsExpiry((JSON.parse(news) as NewsItem).publishedAt) : 0;
}

export function listOf<T>(json: string | null): T[] {
  return json ? JSON.parse(json) : [];
}

export function jsonOf(list: unknown[]): string | null {
  return list.length > 0 ? JSON.stringify(list) : null;
}
