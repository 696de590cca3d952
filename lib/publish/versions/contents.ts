import { AppError } from "../../base/errors";
import { pageName } from "../../sitemaps/sections";
import type { Entry } from "../../store/publish/entries";
import { entriesInVersion, translatedPageIds } from "../../store/publish/entries";
import { type FileRecord, findLiveFile } from "../../store/publish/files";
import { draftVersion, findVersion, liveVersion, type Version } from "../../store/publish/versions";
import { publicUrl } from "../../urls/scope";
import { fileBytes } from "../files/draft-files";
import { memberIds } from "../files/series-files";
import { fileRecords, type PublishedFile, publishedFile } from "./versions";

export interface OpenFile {
  version: Version;
  file: FileRecord;
}

export interface Window {
  skip: number;
  take: number;
}

interface Paged<Row> {
  rows: Row[];
  total: number;
}

/** An entry with its public address, and a title that is never empty. */
export type FileEntry = Entry & { url: string };

/** What a visitor gets: only ever a file of the live version. */
export function servedFile(publicId: string, name: string): PublishedFile | undefined {
  const file = findLiveFile(publicId, name);
  return file && publishedFile(file);
}

/** What publishing would give: the draft, or the live version when there is no difference. */
function previewVersion(siteId: number): Version | undefined {
  return draftVersion(siteId) ?? liveVersion(siteId);
}

/** A file of a numbered version, or by default of the preview. */
export function findFile(siteId: number, name: string, number?: number): OpenFile | undefined {
  const version = number === undefined ? previewVersion(siteId) : findVersion(siteId, number);
  const file = version && fileRecords(siteId, version.number).find((record) => record.name === name);
  return file && { version, file };
}

export function getFile(siteId: number, name: string, number?: number): OpenFile {
  const found = findFile(siteId, name, number);
  if (found) return found;
  throw new AppError("no-such-file", {
    message: "That file is not in this version.",
    remedy: "Pick one from the list.",
  });
}

export function pageOf<Row>(rows: Row[], { skip, take }: Window): Paged<Row> {
  return { rows: rows.slice(skip, skip + take), total: rows.length };
}

export function fileText(file: FileRecord): string {
  return fileBytes(file).toString();
}

/** Only the lines asked for are decoded, as a file may be 50 MiB. */
export function sourceLines(file: FileRecord, { skip, take }: Window): Paged<{ number: number; text: string }> {
  const bytes = fileBytes(file);
  const rows = [];
  let total = 0;
  for (let start = 0; start < bytes.length; total++) {
    const found = bytes.indexOf(0x0a, start);
    const end = found < 0 ? bytes.length : found;
    if (total >= skip && total < skip + take)
      rows.push({ number: total + 1, text: bytes.toString("utf8", start, end) });
    start = end + 1;
  }
  return { rows, total };
}

function entriesOf(version: Version, pageIds: number[]): FileEntry[] {
  return entriesInVersion(pageIds, version.number).map((entry) => {
    const url = publicUrl(version.layout.shape.scope, entry);
    return { ...entry, url, title: pageName(entry.title, url, version.layout.shape.shared) };
  });
}

/** The pages in a sitemap of any kind. */
export function fileEntries({ version, file }: OpenFile, { skip, take }: Window): Paged<FileEntry> {
  return { rows: entriesOf(version, Array.from(memberIds(file).subarray(skip, skip + take))), total: file.count };
}

/** Those pages of a page sitemap that have alternates. */
export function translatedEntries({ version, file }: OpenFile, window: Window): Paged<FileEntry> {
  const ids = translatedPageIds(memberIds(file), version.number);
  return { rows: entriesOf(version, pageOf(ids, window).rows), total: ids.length };
}
