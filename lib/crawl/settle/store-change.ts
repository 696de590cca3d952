import type { Edit } from "../../changes/compare";
import { type DateClaims, type Dated, type DeployTimes, dateAfterChange, declaredDate } from "../../changes/dating";
import { sql } from "../../store/database/sql";
import { measuredChangefreq } from "../../store/pages/history";
import { lastPublished } from "../../store/pages/published";
import { recordEvent } from "./history";
import type { Settling } from "./settling";

// The ways in which a suspected change ends. Use them inside `write`.

/** A page whose blocks differ from those that its date belongs to. */
export interface Suspect extends DateClaims, Dated {
  id: number;
  path: string;
  spelling: string | null;
  contentHash: number;
  revision: number;
  blocks: Buffer;
  baseline: Buffer | null;
  baselineAt: number | null;
  published: string | null;
  seenText: Buffer | null;
  baselineText: Buffer | null;
  ignoredSpots: string | null;
}

/** A page as it was last published, kept so that content which returns to it gets its date back. */
export interface PublishedContent extends Dated {
  blocks: number[];
  revision: number;
  seenAt: number;
}

export function publishedContent(page: Suspect): PublishedContent | undefined {
  const kept: PublishedContent | undefined = page.published ? JSON.parse(page.published) : undefined;
  return kept && kept.revision === lastPublished(page.id)?.revision ? kept : undefined;
}

/** What was seen becomes the baseline. */
export function adopt(pageId: number): void {
  sql("UPDATE Content SET baseline = NULL, baselineAt = NULL WHERE pageId = ?").run(pageId);
  sql("UPDATE PageText SET baseline = NULL WHERE pageId = ?").run(pageId);
  sql("UPDATE Page SET unsettled = 0, title = (SELECT seenTitle FROM Content WHERE pageId = id) WHERE id = ?").run(
    pageId,
  );
}

/** The baseline stays, and without validators the next crawl reads the page in full and compares again. */
export function postpone(pageId: number): void {
  sql("UPDATE Page SET unsettled = 0, etag = NULL, lastModified = NULL WHERE id = ?").run(pageId);
}

function redate(
  page: Suspect,
  { date, dateSource }: Dated,
  revision: number,
  published: PublishedContent | undefined,
): void {
  adopt(page.id);
  sql("UPDATE Content SET excerpt = seenExcerpt, published = ? WHERE pageId = ?").run(
    published ? JSON.stringify(published) : null,
    page.id,
  );
  sql("UPDATE Page SET date = ?, dateSource = ?, revision = ?, measuredChangefreq = ? WHERE id = ?").run(
    date,
    dateSource,
    revision,
    measuredChangefreq(page.id),
    page.id,
  );
}

export function storeChange(
  settling: Settling,
  page: Suspect,
  baseline: number[],
  edits: Edit[],
  deploys: DeployTimes,
): void {
  const { date, dateSource, revision } = page;
  const published =
    lastPublished(page.id)?.revision === revision
      ? { blocks: baseline, date, dateSource, revision, seenAt: page.baselineAt ?? 0 }
      : publishedContent(page);
  const dated = dateAfterChange(declaredDate(page, deploys), date, settling.time);
  recordEvent(settling, page.id, { kind: "changed", edits, dateAfter: dated.date });
  // After a change was dismissed, the content can change back to the very one that the revision was named for.
  redate(page, dated, page.contentHash === revision ? revision + 1 : page.contentHash, published);
  settling.crawl.changed++;
}

export function storeReturn(settling: Settling, page: Suspect, published: PublishedContent, edits: Edit[]): void {
  recordEvent(settling, page.id, { kind: "reverted", edits, dateAfter: published.date });
  redate(page, published, published.revision, undefined);
}
