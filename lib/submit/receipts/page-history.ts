import { sitemapHolding } from "../../publish/versions/page-file";
import { fileUrl } from "../../publish/versions/versions";
import type { Site } from "../../sites/site";
import { type OutboxState, outboxStateOfPage } from "../../store/submit/outbox";
import { type Change, pageAddress, unchangedSince } from "../../store/submit/pages";
import { firstReceiptsForSitemap, type ReceiptRow, receiptsForPage } from "../../store/submit/receipts";
import { enabledEngines } from "../engines/lookup";

const SHOWN = 20;

/** `change` is missing where the engine was told of the page's sitemap, not of the page itself. */
export type PageSubmission = ReceiptRow & { change?: Change };

export interface PageHistory {
  /** Newest first. */
  sent: PageSubmission[];
  unsent: { name: string; state: OutboxState }[];
}

/** Each engine's first acceptance of the sitemap that holds the page as it is now. */
async function sitemapReceipts(site: Site, pageId: number): Promise<ReceiptRow[]> {
  const version = site.liveVersion ?? 0;
  const since = unchangedSince(pageId, version);
  if (since === undefined) return [];
  const file = sitemapHolding(site, pageId);
  return file ? firstReceiptsForSitemap(site.id, fileUrl(site, file.name), since) : [];
}

/** Who was told of a page and when, and who is still to be. */
export async function pageHistory(site: Site, pageId: number): Promise<PageHistory> {
  const page = pageAddress(site.id, pageId);
  if (!page) return { sent: [], unsent: [] };
  const sent = [...(await receiptsForPage(site.id, pageId, SHOWN)), ...(await sitemapReceipts(site, pageId))];
  return {
    sent: sent.sort((a, b) => b.id - a.id),
    unsent: enabledEngines(site.id).flatMap(({ id, name }) => {
      const state = outboxStateOfPage(id, page.path);
      return state ? { name, state } : [];
    }),
  };
}
