import type { FileKind } from "../../sitemaps/kinds";
import { sql } from "../database/sql";

/** One file of a version, with what the next version needs in order to build on it. */
export interface FileRecord {
  name: string;
  kind: FileKind;
  /** SHA-256, in hex. */
  hash: string;
  /** The hash that it would have with no stylesheet. Dates and submissions go by this one. */
  contentHash: string;
  bytes: number;
  count: number;
  /** When its content last changed. */
  changedAt: number;
  /** The series of numbered files or the feed that it belongs to, and its number there. */
  series: string;
  part: number;
  /** The bytes that count towards its size limit. */
  used: number;
  /** The hash of a stored list of the pages in it. */
  members: string | null;
}

const COLUMNS = "f.name, kind, hash, contentHash, bytes, f.count, changedAt, series, part, used, members";

export function filesOfVersion(siteId: number, number: number): FileRecord[] {
  return sql<FileRecord>(
    `SELECT ${COLUMNS} FROM Version v JOIN VersionFile f ON f.versionId = v.id WHERE v.siteId = ? AND v.number = ?`,
  ).all(siteId, number);
}

export function findLiveFile(publicId: string, name: string): FileRecord | undefined {
  return sql<FileRecord>(
    `SELECT ${COLUMNS} FROM Site s JOIN Version v ON v.siteId = s.id AND v.number = s.liveVersion
     JOIN VersionFile f ON f.versionId = v.id WHERE s.publicId = ? AND f.name = ?`,
  ).get(publicId, name);
}

/** Call it inside `write`. */
export function saveVersionFile(versionId: number, file: FileRecord): void {
  sql(
    `INSERT OR REPLACE INTO VersionFile (versionId, name, kind, hash, contentHash, bytes, count, changedAt, series, part, used, members)
     VALUES (@versionId, @name, @kind, @hash, @contentHash, @bytes, @count, @changedAt, @series, @part, @used, @members)`,
  ).run({ ...file, versionId });
}

/** Call it inside `write`. */
export function replaceVersionFiles(versionId: number, files: Iterable<FileRecord>): void {
  sql("DELETE FROM VersionFile WHERE versionId = ?").run(versionId);
  for (const file of files) saveVersionFile(versionId, file);
}

/** The hashes of the files and lists of pages that any version of any site refers to. */
export function referencedHashes(): Set<string | null> {
  const hashes = sql<string | null>("SELECT hash FROM VersionFile UNION SELECT members FROM VersionFile");
  return new Set(hashes.pluck().all());
}

/** Whether a kept version of the site has these bytes with this content. */
export function isKeptCopy(siteId: number, { hash, contentHash }: Pick<FileRecord, "hash" | "contentHash">): boolean {
  const query = `SELECT 1 FROM Version v JOIN VersionFile f ON f.versionId = v.id
    WHERE v.siteId = ? AND hash = ? AND contentHash = ?`;
  return sql(query).get(siteId, hash, contentHash) !== undefined;
}
