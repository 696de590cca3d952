import { SCHEDULE } from "../activity/record";
import { sendAlerts } from "../alerts/alerts";
import type { Topic } from "../alerts/trouble";
import { DAY } from "../base/clock";
import { deliveryState } from "../deliver/state";
import { enqueue } from "../jobs/queue";
import type { Site } from "../sites/site";
import { needsAttention } from "./attention";
import { deliverJob } from "./jobs";
import { isWorking, type Step, stepWork } from "./requests";
import { forEachAdoptedSite } from "./schedule";

async function checkLiveFilesDaily(site: Site): Promise<void> {
  const { state, triedAt } = stepWork(site.id, "deliver");
  if (site.paused || state !== "idle" || Date.now() - triedAt < DAY) return;
  if (deliveryState(site).status === "unpublished") return;
  // A delivery too, which puts back any file that has gone from the site.
  await enqueue(deliverJob, { siteId: site.id, key: "", payload: { actor: SCHEDULE, trigger: "recheck" } });
}

export function checkAllLiveFiles(signal?: AbortSignal): Promise<void> {
  return forEachAdoptedSite(checkLiveFilesDaily, signal);
}

/** While a step is at work nothing is known of these, which must not read as "cleared". */
const DECIDED_BY: [Step, Topic[]][] = [
  ["crawl", ["crawl", "missed"]],
  ["publish", ["live", "missed"]],
  ["deliver", ["live"]],
  ["submit", ["engines"]],
];

export function sendAllAlerts(signal?: AbortSignal): Promise<void> {
  return forEachAdoptedSite(async (site) => {
    if (site.paused) return;
    const undecided = DECIDED_BY.flatMap(([step, topics]) => (isWorking(stepWork(site.id, step)) ? topics : []));
    await sendAlerts(site, needsAttention(site), undecided);
  }, signal);
}
