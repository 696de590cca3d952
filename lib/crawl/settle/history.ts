import type { Verdict } from "../../listing/reasons";
import type { VerdictListener } from "../../pages/verdicts/judge-batch";
import { lastFinishedCrawl } from "../../store/crawl/crawls";
import type { CrawlEvent } from "../../store/crawl/events";
import { hasAppeared, insertCrawlEvent, wasEverRemoved } from "../../store/crawl/events";
import { pruneHistory } from "../../store/pages/history";
import type { Settling } from "./settling";

/** Adds to a page's history. Call inside `write`, before the page's date is moved. */
export function recordEvent({ crawl, time }: Settling, pageId: number, event: CrawlEvent): void {
  insertCrawlEvent(crawl.id, time, pageId, event);
  pruneHistory(pageId);
}

/** A page that had one of these may have been on the site all along. */
const UNSEEN: readonly Verdict[] = ["unchecked", "trap", "robots", "unreachable"];

/** Records pages entering and leaving the sitemap. One that Mapwright merely reads for the first time is not new. */
export function historyListener(settling: Settling): VerdictListener {
  const previous = lastFinishedCrawl(settling.site.id);
  if (!previous) return () => {};
  return (pageId, from, to) => {
    const [was, is] = [from, to].map((verdict) => verdict === "listed" || verdict === "awaiting-review");
    if (was === is) return;
    if (was) recordEvent(settling, pageId, { kind: "removed", reason: to });
    else if (wasEverRemoved(pageId)) recordEvent(settling, pageId, { kind: "returned" });
    else if (!UNSEEN.includes(from) || hasAppeared(pageId, previous.finishedAt ?? 0)) {
      recordEvent(settling, pageId, { kind: "new" });
    }
  };
}
