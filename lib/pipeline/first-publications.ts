import { plural } from "../base/words";
import { hashBytes } from "../files/store";
import { shownApproval } from "../publish/approval";
import { ensurePreview } from "../publish/jobs";
import type { Site } from "../sites/site";
import { lastFinishedCrawl } from "../store/crawl/crawls";
import { draftVersion } from "../store/publish/versions";

export interface FirstPublication {
  site: Site;
  urls: number;
  approval: string;
}

/** Those that are crawled, were never published, and pass the safety check. An outdated preview is made again meanwhile. */
export async function readyFirstPublications(sites: Site[]): Promise<FirstPublication[]> {
  const ready: FirstPublication[] = [];
  for (const site of sites) {
    if (site.liveVersion !== null || !lastFinishedCrawl(site.id)) continue;
    const draft = (await ensurePreview(site)).state === "current" ? draftVersion(site.id) : undefined;
    if (draft?.holds.length === 0) ready.push({ site, urls: draft.count, approval: shownApproval(site.id) });
  }
  return ready;
}

/** Names them all, so that a yes holds only for what the question showed. */
export function approvalOfAll(publications: FirstPublication[]): string {
  const approvals = publications.map(({ site, approval }) => [site.id, approval]);
  return hashBytes(JSON.stringify(approvals));
}

export function describeFirstPublications(publications: FirstPublication[]): string {
  return publications.map(({ site, urls }) => `${site.name}: ${plural(urls, "URL")}`).join("\n");
}
