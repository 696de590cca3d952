import type { VerdictListener } from "../../pages/verdicts/judge-batch";
import type { CrawlEvent } from "../../store/crawl/events";
import { insertCrawlEvent, wasEverRemoved } from "../../store/crawl/events";
import { pruneHistory } from "../../store/pages/history";
import type { Settling } from "./settling";

/** Adds to a page's history. Call inside `write`, before the page's date is moved. */
export function recordEvent({ crawl, time }: Settling, pageId: number, event: CrawlEvent): void {
  insertCrawlEvent(crawl.id, time, pageId, event);
  pruneHistory(pageId);
}

/** Records pages entering and closing the sitemap. A first crawl records none, since every page is new to it. */
export function historyListener(settling: Settling): VerdictListener | undefined {
  if (!settling.hasHistory) return undefined;
  const { crawl } = settling;
  return (pageId, from, to) => {
    const [was, is] = [from, to].map((verdict) => verdict === "listed" || verdict === "awaiting-review");
    if (was === is) return;
    if (was) {
      crawl.removed++;
      recordEvent(settling, pageId, { kind: "removed", reason: to });
    } else {
      crawl.added++;
      recordEvent(settling, pageId, { kind: wasEverRemoved(pageId) ? "returned" : "new" });
    }
  };
}
