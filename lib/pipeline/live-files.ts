import { SCHEDULE } from "../activity/record";
import { DAY } from "../base/clock";
import { log } from "../base/log";
import { deliveryState } from "../deliver/state";
import { deliverJob } from "../jobs/kinds";
import { enqueue } from "../jobs/queue";
import { untilDeleted } from "../sites/delete";
import { getSite, type Site } from "../sites/site";
import { stepWork } from "../status/work";
import { sitesWithOldNews } from "../store/publish/versions";
import { statusOf } from "../store/statuses";
import { followInWorker } from "./queued-steps";
import { forEachManagedSite } from "./schedule";
import { isAllowed } from "./site-state";
import { refreshStep } from "./steps";

const RECHECK = { trigger: "recheck" } as const;

async function checkLiveFilesDaily(site: Site): Promise<void> {
  const { state, observedAt } = statusOf({ siteId: site.id, subject: "live" });
  if (state !== "unknown" && Date.now() - (observedAt ?? 0) < DAY) return;
  if (stepWork(site.id, "deliver").state !== "idle" || !isAllowed("deliver", site.id, RECHECK)) return;
  if (deliveryState(site).status === "unpublished") return;
  // A delivery too, which puts back any file that has gone from the site.
  await enqueue(deliverJob, { siteId: site.id, key: "", payload: { actor: SCHEDULE, ...RECHECK } });
}

export function checkAllLiveFiles(signal?: AbortSignal): Promise<void> {
  return forEachManagedSite(checkLiveFilesDaily, signal);
}

/** Takes articles that have become too old out of the live news sitemaps. */
export async function removeOldNews(workerSignal?: AbortSignal): Promise<void> {
  for (const siteId of sitesWithOldNews()) {
    if (workerSignal?.aborted) return;
    if (!isAllowed("refresh", siteId, RECHECK)) continue;
    const refresh = async (signal: AbortSignal): Promise<void> => {
      const context = { site: getSite(siteId), actor: SCHEDULE, request: RECHECK, signal };
      await followInWorker(await refreshStep(context), context);
    };
    await untilDeleted(siteId, refresh).catch((error: unknown) => log.error("news.ageing-failed", { siteId, error }));
  }
}
