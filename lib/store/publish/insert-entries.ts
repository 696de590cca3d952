import { sql } from "../database/sql";
import type { Entry, Field } from "./entries";

export interface NewEntry {
  entry: Entry;
  /** The version in which its page was last new or changed; null if that was the first. */
  changedIn: number | null;
}

// A function for each, as reading by a name that varies is several times slower.
const COLUMNS: Record<Field | "pageId" | "changedIn", (newEntry: NewEntry) => unknown> = {
  changedIn: ({ changedIn }) => changedIn,
  pageId: ({ entry }) => entry.pageId,
  path: ({ entry }) => entry.path,
  spelling: ({ entry }) => entry.spelling,
  title: ({ entry }) => entry.title,
  date: ({ entry }) => entry.date,
  revision: ({ entry }) => entry.revision,
  changefreq: ({ entry }) => entry.changefreq,
  priority: ({ entry }) => entry.priority,
  language: ({ entry }) => entry.language,
  alternates: ({ entry }) => entry.alternates,
  images: ({ entry }) => entry.images,
  videos: ({ entry }) => entry.videos,
  news: ({ entry }) => entry.news,
};

/** One statement for this many rows costs far less than one for each. */
const ROWS_AT_ONCE = 50;

/** Each value that is bound has a cost, so columns that are null throughout are left out. Call it inside `write`. */
export function insertEntries(siteId: number, version: number, newEntries: NewEntry[]): void {
  const columns = Object.entries(COLUMNS)
    .map(([name, read]) => ({ name, values: newEntries.map(read) }))
    .filter(({ values }) => values.some((value) => value !== null));
  const insertOf = (rows: number): string =>
    `INSERT INTO Entry (siteId, fromVersion, ${columns.map(({ name }) => name)})
     SELECT ?, ?, * FROM (VALUES ${Array(rows).fill(`(${columns.map(() => "?")})`)})`;
  const [many, one] = [insertOf(ROWS_AT_ONCE), insertOf(1)];
  for (let next = 0; next < newEntries.length; ) {
    const rows = newEntries.length - next >= ROWS_AT_ONCE ? ROWS_AT_ONCE : 1;
    const bound: unknown[] = [siteId, version];
    for (const end = next + rows; next < end; next++) for (const { values } of columns) bound.push(values[next]);
    sql(rows === 1 ? one : many).run(...bound);
  }
}
