import type { Actor } from "../activity/record";
import { SECOND } from "../base/clock";
import { crawlJob, quickCheckJob } from "../jobs/kinds";
import { enqueueWithin } from "../jobs/queue";
import type { Site } from "../sites/site";
import { write } from "../store/transaction";
import { resolveUrl } from "../urls/identity";
import { locate } from "../urls/scope";

/** How long the first report of a burst waits for the rest. */
const BURST = 5 * SECOND;
/** More than this many URLs, and a full crawl is the better way. */
export const MOST_URLS = 1000;

/** What a site says of its own URLs, each a full address or a path. A later report on a URL replaces an earlier one. */
export interface ChangeReport {
  /** Public pages that are new or changed, with the archives that hold them; or "all", for a full crawl. */
  changed: string[] | "all";
  /** Pages that the public may no longer read. A URL in both lists is withdrawn. */
  withdrawn?: string[];
}

export interface ReportReceipt {
  queued: "crawl" | "check" | "nothing";
  /** How many different URLs of the site were named, and the URLs that are not the site's. */
  urls: number;
  ignored: string[];
}

/**
 * Stores a report from a sender that has proved who it is, with the work that follows, in one transaction. It fetches
 * nothing, and a repeat does no harm. A paused site's reports are taken too, so the sender has no need to retry.
 */
export async function reportChanges(site: Site, report: ChangeReport, actor: Actor): Promise<ReportReceipt> {
  const { changed, withdrawn = [] } = report;
  const paths = new Set<string>();
  const ignored: string[] = [];
  for (const url of changed === "all" ? withdrawn : [...withdrawn, ...changed]) {
    const address = url.trim() && resolveUrl(url, site.url);
    const path = address && locate(site.scope, address)?.path;
    if (path) paths.add(path);
    else ignored.push(url);
  }
  const receipt = { urls: paths.size, ignored };
  const cause = { actor, trigger: "hook" } as const;
  const request = { siteId: site.id, key: "", runAt: Date.now() + BURST };
  if (changed === "all" || paths.size > MOST_URLS) {
    // A crawl that is running may have passed the changed pages already, so this one follows it.
    await write(() => enqueueWithin(crawlJob, { ...request, payload: cause }));
    return { ...receipt, queued: "crawl" };
  }
  if (paths.size === 0) return { ...receipt, queued: "nothing" };
  const payload = { ...cause, paths: [...paths], discover: false };
  await write(() => enqueueWithin(quickCheckJob, { ...request, payload }));
  return { ...receipt, queued: "check" };
}
