import type { Actor } from "../activity/record";
import { withdrawJob } from "../jobs/kinds";
import { enqueueWithin } from "../jobs/queue";
import { reinstatePaths, withdrawPaths } from "../pages/withdrawals";
import type { Site } from "../sites/site";
import { write } from "../store/transaction";
import { resolveUrl } from "../urls/identity";
import { type Location, locate } from "../urls/scope";
import { type QueuedWork, queueReportedWork } from "./reported-work";

/** What a site says of its own URLs, each a full address or a path. A later report on a URL replaces an earlier one. */
export interface ChangeReport {
  /** Public pages that are new or changed, with the archives that hold them; or "all", for a full crawl. */
  changed: string[] | "all";
  /** Pages that the public may no longer read. A URL in both lists is withdrawn. */
  withdrawn?: string[];
  /** The sender does not tell the two apart, so `changed` may name a withdrawn page, and brings none back. */
  mayBeWithdrawn?: boolean;
}

export interface ReportReceipt {
  queued: QueuedWork;
  /** How many different URLs of the site were named, and the URLs that are not the site's. */
  urls: number;
  ignored: string[];
}

/**
 * Stores a report from a sender that has proved who it is, with the work that follows, in one transaction. It fetches
 * nothing, and a repeat does no harm. A paused site's reports are taken too: its withdrawals apply, and the rest waits
 * for its next crawl.
 */
export async function reportChanges(site: Site, report: ChangeReport, actor: Actor): Promise<ReportReceipt> {
  const ignored: string[] = [];
  const named = new Map<string, Location>();
  const pathsOf = (urls: string[]): string[] =>
    urls.flatMap((url) => {
      const address = url.trim() && resolveUrl(url, site.url);
      const location = address ? locate(site.scope, address) : undefined;
      if (location) named.set(location.path, location);
      else ignored.push(url);
      return location?.path ?? [];
    });
  const withdrawn = pathsOf(report.withdrawn ?? []);
  const changed = report.changed === "all" ? [] : pathsOf(report.changed);
  const urls = named.size;
  const queued = await write(() => {
    const returned = report.mayBeWithdrawn ? [] : reinstatePaths(site.id, changed);
    const paths = withdrawPaths(site.id, withdrawn);
    // A job of its own, so that a withdrawal waits for no answer from the site.
    if (paths.length > 0)
      enqueueWithin(withdrawJob, { siteId: site.id, key: "", payload: { actor, trigger: "withdrawal", paths } });
    for (const path of [...returned, ...paths]) if (!named.has(path)) named.set(path, { path, spelling: path });
    return queueReportedWork(site, [...named.values()], { actor, everything: report.changed === "all" });
  });
  return { queued, urls, ignored };
}
