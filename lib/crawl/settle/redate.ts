import type { Edit } from "../../changes/compare";
import { type Dated, type DeployTimes, dateAfterChange, declaredDate } from "../../changes/dating";
import type { RereadPage } from "../../store/crawl/dates";
import { saveRevision } from "../../store/crawl/dates";
import { measuredChangefreq } from "../../store/pages/history";
import { lastPublished } from "../../store/pages/published";
import { recordEvent } from "./history";
import type { Settling } from "./settling";

// The ways in which a suspected change ends. Use them inside `write`.

/** A page as it was last published, kept so that content which returns to it gets its date back. */
export interface PublishedContent extends Dated {
  blocks: number[];
  revision: number;
  seenAt: number;
}

export function publishedContent(page: RereadPage): PublishedContent | undefined {
  const kept: PublishedContent | undefined = page.published ? JSON.parse(page.published) : undefined;
  return kept && kept.revision === lastPublished(page.id)?.revision ? kept : undefined;
}

function redate({ id }: RereadPage, { date, dateSource }: Dated, revision: number, published?: PublishedContent): void {
  saveRevision(id, { date, dateSource, revision, published, changefreq: measuredChangefreq(id) });
}

export function storeChange(
  settling: Settling,
  page: RereadPage,
  baseline: number[],
  edits: Edit[],
  deploys: DeployTimes,
): void {
  const { date, dateSource, revision } = page;
  const published =
    lastPublished(page.id)?.revision === revision
      ? { blocks: baseline, date, dateSource, revision, seenAt: page.baselineAt ?? 0 }
      : publishedContent(page);
  const dated = dateAfterChange(declaredDate(page, deploys), date, settling.time, page.baselineAt ?? 0);
  recordEvent(settling, page.id, { kind: "changed", edits, dateAfter: dated.date });
  // After a change was dismissed, the content can change back to the very one that the revision was named for.
  redate(page, dated, page.contentHash === revision ? revision + 1 : page.contentHash, published);
}

export function storeReturn(settling: Settling, page: RereadPage, published: PublishedContent, edits: Edit[]): void {
  recordEvent(settling, page.id, { kind: "reverted", edits, dateAfter: published.date });
  redate(page, published, published.revision);
}
