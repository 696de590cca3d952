import { type Actor, recordActivity } from "../activity/record";
import { AppError } from "../base/errors";
import { beginCrawl, getCrawl, isUnfinished } from "../crawl/crawls";
import { crawlJob } from "../jobs/kinds";
import { cancelJobs } from "../jobs/queue";
import { setPaused } from "../sites/edit";
import type { Site } from "../sites/site";
import { stepWork } from "../status/work";
import { askCrawlTo, latestCrawl, unfinishedCrawlIds } from "../store/crawl/crawls";
import { queueCrawl } from "./requests";

/** Pauses or stops the site's full crawl, whether it is running, waiting for its turn or paused already. */
export async function interruptCrawl(site: Site, request: "pause" | "stop", actor: Actor): Promise<void> {
  const crawl = latestCrawl(site.id);
  const { state } = stepWork(site.id, "crawl");
  if (crawl && isUnfinished(crawl)) {
    await askCrawlTo(crawl.id, request);
    // It takes a run to settle what a stopped crawl has fetched.
    if (request === "stop") await queueCrawl(site.id, actor, { resumeOnly: true });
    else if (state === "later") await cancelJobs(site.id, crawlJob);
  } else if (state === "idle") {
    throw new AppError("no-crawl");
  } else {
    await cancelJobs(site.id, crawlJob);
  }
  const summary = `${request === "stop" ? "Stopped" : "Paused"} the crawl.`;
  await recordActivity({ siteId: site.id, actor, kind: "crawl", summary });
}

/** Pauses a site along with its running crawl, or resumes it. Returns the id that Undo takes, if anything changed. */
export async function pauseSite(site: Site, paused: boolean, actor: Actor): Promise<number | undefined> {
  if (site.paused === paused) return undefined;
  await setPaused(site, paused);
  const crawl = latestCrawl(site.id);
  if (paused && crawl) await askCrawlTo(crawl.id, "pause");
  const summary = `${paused ? "Paused" : "Resumed"} ${site.name}.`;
  return recordActivity({ siteId: site.id, actor, kind: "site.paused", summary, undo: { paused: !paused } });
}

/** The crawl of a quick check, which is the unfinished one when a job runs again. The others that remain come first. */
export async function quickCrawlsFor(site: Site, wanted: { paths: string[]; discover: boolean }): Promise<number[]> {
  const unfinished = unfinishedCrawlIds(site.id, "quick");
  const covers = (id: number): boolean => {
    const { paths = [], discover = false } = getCrawl(id).progress;
    return discover === wanted.discover && JSON.stringify(paths) === JSON.stringify(wanted.paths);
  };
  if (unfinished.some(covers)) return unfinished;
  return [...unfinished, await beginCrawl(site, { kind: "quick", ...wanted })];
}
