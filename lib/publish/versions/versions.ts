import type { Reason } from "../../listing/reasons";
import { contentTypeOf, FILE_KINDS, type FileKind } from "../../sitemaps/kinds";
import type { Site } from "../../sites/site";
import { sql } from "../../store/database/sql";
import { publicRoot } from "../../urls/scope";
import { slices } from "../entries/entries";

export interface PublishedFile {
  name: string;
  kind: FileKind;
  /** SHA-256, in hex. */
  hash: string;
  bytes: number;
  count: number;
  contentType: string;
  /** When its bytes last changed. */
  changedAt: number;
}

/** A file with what the next version needs in order to build on it. */
export interface FileRecord extends Omit<PublishedFile, "contentType"> {
  series: string;
  part: number;
  used: number;
  members: string | null;
}

export interface EntryChange {
  change: "new" | "changed" | "removed";
  pageId: number;
  path: string;
  spelling: string | null;
  title: string;
  /** For a removed page, the date that it had. */
  date: number | null;
  dateBefore: number | null;
  reason: Reason | null;
}

const KIND_ORDER = Object.keys(FILE_KINDS);

/** SQL: the Entry called `alias` is in the version that `version` gives. A draft closes rows too, so test both ends. */
export function inVersion(alias: string, version: string): string {
  return `(+${alias}.fromVersion <= ${version} AND coalesce(${alias}.toVersion > ${version}, 1))`;
}

export function inWritingOrder<File extends FileRecord>(files: File[]): File[] {
  const bySeries = (a: File, b: File): number => Number(a.series > b.series) - Number(a.series < b.series);
  return files.toSorted(
    (a, b) => KIND_ORDER.indexOf(a.kind) - KIND_ORDER.indexOf(b.kind) || bySeries(a, b) || a.part - b.part,
  );
}

export function fileRecords(siteId: number, number: number): FileRecord[] {
  return inWritingOrder(
    sql<FileRecord>(
      `SELECT name, kind, hash, bytes, f.count, changedAt, series, part, used, members
       FROM Version v JOIN VersionFile f ON f.versionId = v.id WHERE v.siteId = ? AND v.number = ?`,
    ).all(siteId, number),
  );
}

export function publishedFile({ name, kind, hash, bytes, count, changedAt }: FileRecord): PublishedFile {
  return { name, kind, hash, bytes, count, changedAt, contentType: contentTypeOf({ name, kind }) };
}

/** Children come before the index. Empty for a version that was pruned. */
export function versionFiles(siteId: number, number: number): PublishedFile[] {
  return fileRecords(siteId, number).map(publishedFile);
}

export function fileUrl(site: Site, name: string): string {
  const base = site.settings.files.baseUrl || publicRoot(site.scope);
  return (base.endsWith("/") ? base : `${base}/`) + name;
}

/** SQL for the ids of the rows that are in just one of the versions @from and @to of site @siteId. */
export const ROWS_BETWEEN = `
  SELECT id FROM Entry WHERE siteId = @siteId AND fromVersion > min(@from, @to) AND fromVersion <= max(@from, @to)
    AND coalesce(toVersion > max(@from, @to), 1)
  UNION ALL
  SELECT id FROM Entry WHERE siteId = @siteId AND toVersion > min(@from, @to) AND toVersion <= max(@from, @to)
    AND +fromVersion <= min(@from, @to)`;

/** SQL for the EntryChanges from version @from to version @to, among the rows whose ids `rows` selects. */
export function changesAmong(rows: string): string {
  const reason = `SELECT reason FROM Entry last INDEXED BY Entry_pageId_idx
    WHERE last.pageId = e.pageId AND last.toVersion <= @to ORDER BY last.toVersion DESC, last.id DESC LIMIT 1`;
  return `
    SELECT e.pageId, e.path, e.spelling, e.title, e.date, other.date AS dateBefore,
      CASE WHEN other.id IS NOT NULL THEN 'changed' WHEN ${inVersion("e", "@to")} THEN 'new' ELSE 'removed' END AS change,
      CASE WHEN NOT ${inVersion("e", "@to")} THEN (${reason}) END AS reason
    FROM (${rows}) chosen CROSS JOIN Entry e ON e.id = chosen.id
    LEFT JOIN Entry other INDEXED BY Entry_pageId_idx ON other.pageId = e.pageId AND other.id <> e.id
      AND (${inVersion("other", "@from")} OR ${inVersion("other", "@to")})
    WHERE other.id IS NULL
      OR (${inVersion("e", "@to")} AND (other.date IS NOT e.date OR other.revision IS NOT e.revision))`;
}

export function entriesBetween(siteId: number, from: number, to: number): number[] {
  return sql<number>(ROWS_BETWEEN).pluck().all({ siteId, from, to });
}

/** The pages that are new, changed or removed in version `to`. From null, every page is new. */
export async function* entryChanges(siteId: number, from: number | null, to: number): AsyncGenerator<EntryChange[]> {
  const read = sql<EntryChange>(changesAmong("SELECT value AS id FROM json_each(@ids)"));
  for await (const ids of slices(entriesBetween(siteId, from ?? 0, to))) {
    const changes = read.all({ ids: JSON.stringify(ids), from: from ?? 0, to });
    if (changes.length > 0) yield changes;
  }
}
