import { SCHEDULE } from "../activity/record";
import { sendAlerts } from "../alerts/alerts";
import type { AlertTopic } from "../alerts/problems";
import { DAY } from "../base/clock";
import { deliveryState } from "../deliver/state";
import { deliverJob } from "../jobs/kinds";
import { enqueue } from "../jobs/queue";
import { heldPublication } from "../publish/guard/hold";
import type { Site } from "../sites/site";
import { needsAttention } from "../status/attention";
import { isWorking, type QueuedStep, stepWork } from "../status/work";
import { forEachManagedSite } from "./schedule";

async function checkLiveFilesDaily(site: Site): Promise<void> {
  const { state, triedAt } = stepWork(site.id, "deliver");
  if (site.paused || state !== "idle" || Date.now() - triedAt < DAY) return;
  if (deliveryState(site).status === "unpublished") return;
  // A delivery too, which puts back any file that has gone from the site.
  await enqueue(deliverJob, { siteId: site.id, key: "", payload: { actor: SCHEDULE, trigger: "recheck" } });
}

export function checkAllLiveFiles(signal?: AbortSignal): Promise<void> {
  return forEachManagedSite(checkLiveFilesDaily, signal);
}

const DECIDED_BY: [QueuedStep, AlertTopic[]][] = [
  ["crawl", ["crawl", "missed"]],
  ["publish", ["missed"]],
  ["submit", ["engines"]],
];

/** The topics of which nothing is known for now, which must not read as "cleared". */
function undecidedTopics(site: Site): AlertTopic[] {
  const topics = DECIDED_BY.flatMap(([step, decided]) => (isWorking(stepWork(site.id, step)) ? decided : []));
  // A failed delivery hides files that differ, as a hold hides changes that await approval.
  if (deliveryState(site).status !== "live") topics.push("live");
  if (heldPublication(site.id)) topics.push("approval");
  return topics;
}

export function sendAllAlerts(signal?: AbortSignal): Promise<void> {
  return forEachManagedSite(async (site) => {
    if (!site.paused) await sendAlerts(site, needsAttention(site), undecidedTopics(site));
  }, signal);
}
