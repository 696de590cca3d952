import type { Reason } from "../../listing/reasons";
import { sql } from "../database/sql";
import { IS_CONFIRMED, WITHDRAWN_PAGES } from "../pages/withdrawals";
import { entryRanges, IN_RANGE, inVersion, type StoredEntry } from "./entries";

const ENTRY_OF_PAGE = `CROSS JOIN Entry e INDEXED BY Entry_pageId_idx ON e.pageId = p.id AND ${inVersion("e", "@version")}`;

interface ExcludedEntry {
  id: number;
  path: string;
  verdict: Reason;
  /** The page holds what it held when it was published. */
  isUnchanged: number | null;
}

/** A version's entries whose page is now excluded by an editor or a rule. */
export function entriesOfExcludedPages(siteId: number, version: number): ExcludedEntry[] {
  return sql<ExcludedEntry>(
    `SELECT e.id, e.path, p.verdict, p.revision = e.revision AS isUnchanged FROM Page p ${ENTRY_OF_PAGE}
     WHERE p.siteId = @siteId AND p.verdict IN ('excluded', 'rule')`,
  ).all({ siteId, version });
}

/** The ids of a version's entries whose page the site has withdrawn. */
export function withdrawnEntryIds(siteId: number, version: number): number[] {
  return sql<number>(
    `SELECT e.id FROM ${WITHDRAWN_PAGES} ${ENTRY_OF_PAGE} WHERE w.siteId = @siteId AND ${IS_CONFIRMED}`,
  )
    .pluck()
    .all({ siteId, version });
}

/** Why a page leaves the files. One that is still listed has been withdrawn, and not yet judged. */
export function removalReason(pageId: number): Reason {
  const row = sql<{ reason: Reason }>("SELECT verdict AS reason FROM Page WHERE id = ? AND verdict <> 'listed'");
  return row.get(pageId)?.reason ?? "withdrawn";
}

/** A version's entries for the pages on which an editor has excluded or described an image or video. */
export function entriesWithMediaChoice(siteId: number, version: number): StoredEntry[] {
  return sql<StoredEntry>(
    `SELECT e.* FROM Choice c CROSS JOIN Page p ON p.siteId = c.siteId AND p.path = c.path ${ENTRY_OF_PAGE}
     WHERE c.siteId = @siteId AND c.media IS NOT NULL`,
  ).all({ siteId, version });
}

/** The ids of the open entries that have alternates. */
export async function translatedEntryIds(siteId: number): Promise<number[]> {
  const read = sql<number>(`SELECT id FROM Entry WHERE ${IN_RANGE} AND alternates IS NOT NULL`).pluck();
  const ids: number[][] = [];
  for await (const range of entryRanges(siteId)) ids.push(read.all(range));
  return ids.flat();
}

type MediaOfEntry = Pick<StoredEntry, "id" | "pageId" | "images" | "videos">;

/** The open entries that have images or videos, in batches. */
export async function* entriesWithMedia(siteId: number): AsyncGenerator<MediaOfEntry[]> {
  const read = sql<MediaOfEntry>(
    `SELECT id, pageId, images, videos FROM Entry WHERE ${IN_RANGE} AND (images IS NOT NULL OR videos IS NOT NULL)`,
  );
  for await (const range of entryRanges(siteId)) yield read.all(range);
}

/** Among the open entries, by their own date or their article's. */
export async function idsOfEntriesDatedAfter(siteId: number, time: number): Promise<number[]> {
  const read = sql<number>(
    `SELECT id FROM Entry WHERE ${IN_RANGE} AND (date > @time OR news ->> 'publishedAt' > @time)`,
  ).pluck();
  const ids: number[][] = [];
  for await (const range of entryRanges(siteId)) ids.push(read.all({ ...range, time }));
  return ids.flat();
}
