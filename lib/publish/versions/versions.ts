import { contentTypeOf, FILE_KINDS } from "../../sitemaps/kinds";
import type { Site } from "../../sites/site";
import type { FileRecord } from "../../store/publish/files";
import { filesOfVersion } from "../../store/publish/files";
import { publicRoot } from "../../urls/scope";

export type PublishedFile = Pick<
  FileRecord,
  "name" | "kind" | "hash" | "contentHash" | "bytes" | "count" | "changedAt"
> & {
  contentType: string;
};

const KIND_ORDER = Object.keys(FILE_KINDS);

export function inWritingOrder<File extends FileRecord>(files: File[]): File[] {
  const bySeries = (a: File, b: File): number => Number(a.series > b.series) - Number(a.series < b.series);
  return files.toSorted(
    (a, b) => KIND_ORDER.indexOf(a.kind) - KIND_ORDER.indexOf(b.kind) || bySeries(a, b) || a.part - b.part,
  );
}

export function fileRecords(siteId: number, number: number): FileRecord[] {
  return inWritingOrder(filesOfVersion(siteId, number));
}

export function publishedFile({ name, kind, hash, contentHash, bytes, count, changedAt }: FileRecord): PublishedFile {
  return { name, kind, hash, contentHash, bytes, count, changedAt, contentType: contentTypeOf({ name, kind }) };
}

/** Children come before the index. Empty for a version that was pruned. */
export function versionFiles(siteId: number, number: number): PublishedFile[] {
  return fileRecords(siteId, number).map(publishedFile);
}

export function fileUrl(site: Site, name: string): string {
  const base = site.settings.files.baseUrl || publicRoot(site.scope);
  return (base.endsWith("/") ? base : `${base}/`) + name;
}
