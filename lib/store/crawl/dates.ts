import type { DateClaims, Dated } from "../../changes/dating";
import { unpackHashes } from "../database/packed";
import { type PageQuery, scanPages } from "../database/scan";
import { sql } from "../database/sql";
import type { Crawl } from "./types";

// The pages that settling dates, and what it writes on them. The writes are for use inside `write`.

const CLAIMS = "p.statedModified, p.sitemapDate, p.sourceDate, p.sourceKind, p.statedPublished, p.headerDate";

/** A quick check leaves the pages of a full crawl beside it alone. */
function unsettled({ kind, id, siteId }: Crawl, condition: string): Omit<PageQuery, "columns"> {
  return {
    siteId,
    where: `p.unsettled AND (:full OR p.checkedIn = :crawl) AND ${condition}`,
    values: { full: Number(kind === "full"), crawl: id },
  };
}

type Undated = DateClaims & { id: number };

/** The pages that have been read for the first time. */
export function scanFirstSeen(crawl: Crawl): AsyncGenerator<(Undated & { novel: number; seenTitle: string })[]> {
  return scanPages({
    ...unsettled(crawl, "p.revision IS NULL"),
    columns: `p.id, p.novel, c.seenTitle, ${CLAIMS}`,
    join: "JOIN Content c ON c.pageId = p.id",
  });
}

export function settleFirstSeen(id: number, title: string, { date, dateSource }: Dated, needsReview: boolean): void {
  sql(
    `UPDATE Page SET title = ?, date = ?, dateSource = ?, needsReview = ?, revision = contentHash, appeared = novel,
       novel = 0, unsettled = 0
     WHERE id = ? AND revision IS NULL`,
  ).run(title, date, dateSource, +needsReview, id);
}

/** The pages that have no date, although a sitemap or a header gives one. */
export function scanUndated(siteId: number): AsyncGenerator<Undated[]> {
  const where = "p.revision IS NOT NULL AND p.date IS NULL AND coalesce(p.sitemapDate, p.headerDate) IS NOT NULL";
  return scanPages({ siteId, columns: `p.id, ${CLAIMS}`, where });
}

export function setMissingDate(id: number, { date, dateSource }: Dated): void {
  sql("UPDATE Page SET date = ?, dateSource = ? WHERE id = ? AND date IS NULL").run(date, dateSource, id);
}

export function scanServerDates(
  siteId: number,
): AsyncGenerator<{ id: number; sitemapDate: number | null; headerDate: number | null }[]> {
  const where = "p.status < 300 AND p.contentHash IS NOT NULL";
  return scanPages({ siteId, columns: "p.id, p.sitemapDate, p.headerDate", where, batch: 5000 });
}

/** A dated page that has been read again, and may have changed. The texts are compressed, and the strings JSON. */
export interface RereadPage extends DateClaims, Dated {
  id: number;
  path: string;
  spelling: string | null;
  contentHash: number;
  revision: number;
  blocks: number[];
  baseline: number[] | null;
  baselineAt: number | null;
  published: string | null;
  seenText: Buffer | null;
  baselineText: Buffer | null;
  ignoredSpots: string | null;
}

export async function* scanReread(crawl: Crawl): AsyncGenerator<RereadPage[]> {
  const rows = scanPages<Omit<RereadPage, "blocks" | "baseline"> & { blocks: Buffer; baseline: Buffer | null }>({
    ...unsettled(crawl, "p.revision IS NOT NULL"),
    columns: `p.id, p.path, p.spelling, p.contentHash, p.revision, p.date, p.dateSource, ${CLAIMS}, c.blocks, c.baseline,
      c.baselineAt, c.published, t.seen AS seenText, t.baseline AS baselineText, h.ignoredSpots`,
    join: `JOIN Content c ON c.pageId = p.id LEFT JOIN PageText t ON t.pageId = p.id
      LEFT JOIN Choice h ON h.siteId = p.siteId AND h.path = p.path`,
    batch: 100,
  });
  for await (const batch of rows) {
    yield batch.map((row) => ({
      ...row,
      blocks: unpackHashes(row.blocks),
      baseline: row.baseline && unpackHashes(row.baseline),
    }));
  }
}

/** False once a quick check has read or settled the page again. */
export function isStillUnsettled({ id, contentHash }: RereadPage): boolean {
  return sql("SELECT 1 FROM Page WHERE id = ? AND unsettled AND contentHash = ?").get(id, contentHash) !== undefined;
}

/** What was last seen becomes the baseline. */
export function acceptReading(pageId: number): void {
  sql("UPDATE Content SET baseline = NULL, baselineAt = NULL WHERE pageId = ?").run(pageId);
  sql("UPDATE PageText SET baseline = NULL WHERE pageId = ?").run(pageId);
  sql("UPDATE Page SET unsettled = 0, title = (SELECT seenTitle FROM Content WHERE pageId = id) WHERE id = ?").run(
    pageId,
  );
}

/** The baseline stays, and without validators the next crawl reads the page in full and compares again. */
export function postponeReading(pageId: number): void {
  sql("UPDATE Page SET unsettled = 0, etag = NULL, lastModified = NULL WHERE id = ?").run(pageId);
}

/** Accepts what was last seen as a new revision. `published` is the content to recognise if the page returns to it. */
export function saveRevision(
  pageId: number,
  next: Dated & { revision: number; changefreq: string | null; published?: object },
): void {
  acceptReading(pageId);
  sql("UPDATE Content SET excerpt = seenExcerpt, published = ? WHERE pageId = ?").run(
    next.published ? JSON.stringify(next.published) : null,
    pageId,
  );
  sql("UPDATE Page SET date = ?, dateSource = ?, revision = ?, measuredChangefreq = ? WHERE id = ?").run(
    next.date,
    next.dateSource,
    next.revision,
    next.changefreq,
    pageId,
  );
}
