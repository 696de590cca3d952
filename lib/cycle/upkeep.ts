import { SCHEDULE } from "../activity/record";
import { sendAlerts } from "../alerts/alerts";
import { DAY } from "../base/clock";
import { deliveryState } from "../deliver/state";
import { enqueue } from "../jobs/queue";
import type { Site } from "../sites/site";
import { needsAttention } from "./attention";
import { deliverJob } from "./jobs";
import { isWorking, stepWork } from "./requests";
import { forEachAdoptedSite } from "./schedule";

async function checkLiveFilesDaily(site: Site): Promise<void> {
  const { state, triedAt } = stepWork(site.id, "deliver");
  if (site.paused || state !== "idle" || Date.now() - triedAt < DAY) return;
  if (deliveryState(site).status === "unpublished") return;
  // A delivery too, which puts back any file that has gone from the site.
  await enqueue(deliverJob, { siteId: site.id, key: "", payload: { actor: SCHEDULE, trigger: "editor" } });
}

export function checkAllLiveFiles(signal?: AbortSignal): Promise<void> {
  return forEachAdoptedSite(checkLiveFilesDaily, signal);
}

export function sendAllAlerts(signal?: AbortSignal): Promise<void> {
  return forEachAdoptedSite(async (site) => {
    // Between publishing and verifying nothing is known of the live files, which must not read as "cleared".
    const midway = (["publish", "deliver", "submit"] as const).some((step) => isWorking(stepWork(site.id, step)));
    if (!site.paused && !midway) await sendAlerts(site, needsAttention(site));
  }, signal);
}
