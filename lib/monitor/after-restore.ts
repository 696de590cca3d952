import { DAY } from "../base/clock";
import type { Cause } from "../listing/incident-causes";
import { restoreGap } from "../settings/restore-pause";
import type { Site } from "../sites/site";
import type { Crawl } from "../store/crawl/types";
import { affectsAny } from "../store/monitor/incident-pages";
import { activeIncidents, deleteIncident } from "../store/monitor/incidents";
import { crawlTotals } from "../store/reports/totals";
import { keyPageIds } from "./key-pages";

/** What everyday editing does to pages. The other causes are seldom meant, however long ago they began. */
const REMOVALS: Cause[] = ["not-found", "redirect"];

/**
 * The thresholds count a day's losses, and the first crawl after an old backup is restored finds those of weeks at once.
 * Unless a key page is among them they are taken for edits. The safety check still holds a large loss.
 */
export async function forgetUndatedRemovals(site: Site, crawl: Crawl): Promise<void> {
  const gap = restoreGap();
  if (crawl.kind !== "full" || gap.to - gap.from <= DAY) return;
  if (crawlTotals({ siteId: site.id, start: gap.to, end: Infinity }).crawls > 1) return;
  for (const { id, state, cause } of activeIncidents(site.id)) {
    if (state === "pending" && REMOVALS.includes(cause) && !affectsAny(id, keyPageIds(site))) await deleteIncident(id);
  }
}
