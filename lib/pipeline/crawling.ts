import * as z from "zod";
import { type Actor, recordActivity } from "../activity/record";
import { allOrNothing, type UndoResult } from "../activity/undo-result";
import { AppError } from "../base/errors";
import { beginCrawl, getCrawl, isUnfinished } from "../crawl/crawls";
import { crawlJob } from "../jobs/kinds";
import { cancelJobs, enqueue } from "../jobs/queue";
import { setPaused } from "../sites/edit";
import { reloadSite, type Site } from "../sites/site";
import { stepWork } from "../status/work";
import { askCrawlTo, latestCrawl, pendingRequest, unfinishedCrawlIds, withdrawPause } from "../store/crawl/crawls";
import { editedSince, recordEdits, reserveActivityId } from "../store/edits";
import { write } from "../store/transaction";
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
  const id = await recordActivity({ siteId: site.id, actor, kind: "crawl", summary });
  await write(() => recordEdits(site.id, id, ["crawl"]));
}

export const PAUSE_ACTIVITY = "site.paused";
/** What to go back to, and the crawl that was paused with the site. */
export const pauseUndo = z.object({ paused: z.boolean(), crawlId: z.int().optional() });

/** Returns the id of the crawl that it paused too. */
async function applyPause(site: Site, paused: boolean): Promise<number | undefined> {
  await setPaused(site, paused);
  const crawl = latestCrawl(site.id);
  if (!paused || crawl?.state !== "running" || pendingRequest(crawl.id) !== null) return undefined;
  await askCrawlTo(crawl.id, "pause");
  return crawl.id;
}

/** Pauses a site along with its running crawl, or resumes it. Returns the id that Undo takes, if anything changed. */
export async function pauseSite(site: Site, paused: boolean, actor: Actor): Promise<number | undefined> {
  let undoId: number | undefined;
  if (reloadSite(site).paused !== paused) {
    const undo = { paused: !paused, crawlId: await applyPause(site, paused) };
    const summary = `${paused ? "Paused" : "Resumed"} ${site.name}.`;
    undoId = await recordActivity({ siteId: site.id, actor, kind: PAUSE_ACTIVITY, summary, undo });
  }
  await write(() => recordEdits(site.id, undoId ?? reserveActivityId(), ["paused"]));
  return undoId;
}

export async function undoPause(
  site: Site,
  { paused, crawlId }: z.infer<typeof pauseUndo>,
  activityId: number,
  actor: Actor,
): Promise<UndoResult> {
  const later = editedSince(site.id, activityId);
  if (site.paused === paused || later.has("paused")) return allOrNothing(false, "whether the site is paused");
  await applyPause(site, paused);
  const crawl = latestCrawl(site.id);
  if (!crawl || crawl.id !== crawlId || !isUnfinished(crawl)) return { restored: true, leftAlone: [] };
  if (later.has("crawl")) return { restored: true, leftAlone: ["the crawl"] };
  await withdrawPause(crawl.id);
  // A job of its own: the running one may have seen the request, and be about to end.
  await enqueue(crawlJob, { siteId: site.id, key: "", payload: { actor, trigger: "editor", resumeOnly: true } });
  return { restored: true, leftAlone: [] };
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
