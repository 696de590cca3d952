import { DAY } from "../base/clock";
import { plural } from "../base/words";
import { lastFinishedCrawl, latestCrawl } from "../store/crawl/crawls";
import type { Coverage } from "../store/health/audits";
import { groupCounts, verdictCounts } from "../store/pages/counts";

/** A little over a month, so that a monthly schedule keeps its results. */
const TOO_OLD = 35 * DAY;
/** From this share of the listed pages failing, a crawl says too little of the site. */
const MOST_FAILING = 0.1;

/** How much of the site its last crawl saw. `failing` listed pages gave it no answer. */
export function coverageOf(siteId: number, failing: number): Coverage {
  const crawl = lastFinishedCrawl(siteId);
  const { all, listed } = groupCounts(siteId);
  const { excluded = 0, rule = 0, unchecked = 0, robots = 0, trap = 0 } = verdictCounts(siteId);
  const checked = all - excluded - rule - unchecked - robots - trap - failing;
  // A site on a page budget is covered in rotation.
  const covered = crawl?.complete || (crawl?.cutShortBy === "budget" && unchecked === 0);
  const coverage = { crawlId: crawl?.id ?? 0, at: crawl?.finishedAt ?? 0, checked, failing };
  if (!covered) {
    const ended = crawl?.cutShortBy === "stopped" ? "was stopped" : "ended";
    return { ...coverage, gap: `The last crawl ${ended} before it had seen the whole site.` };
  }
  if (checked <= 0) return { ...coverage, gap: "The last crawl could read no page." };
  return failing > listed * MOST_FAILING ? { ...coverage, gap: failingPages(failing) } : coverage;
}

export function failingPages(count: number): string {
  return `${plural(count, "page")} in the sitemap could not be fetched in the last crawl.`;
}

/** Why finding no fault does not show that there is none, if it does not. */
export function reasonForDoubt(siteId: number, { gap, at }: Coverage): string | undefined {
  if (latestCrawl(siteId)?.state === "failed") return "The last crawl failed.";
  return gap ?? (Date.now() - at > TOO_OLD ? `The last crawl was more than ${TOO_OLD / DAY} days ago.` : undefined);
}
