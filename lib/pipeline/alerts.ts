import { sendAlerts } from "../alerts/alerts";
import type { AlertTopic } from "../alerts/problems";
import { deliveryState } from "../deliver/state";
import type { Site } from "../sites/site";
import { needsAttention } from "../status/attention";
import { sendDueDigests } from "../status/digest";
import { isWorking, type QueuedStep, stepWork } from "../status/work";
import { heldPublication } from "../store/publish/holds";
import { forEachManagedSite } from "./schedule";
import { isAllowed, isSuspendedNow } from "./site-state";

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
    if (isAllowed("alert", site.id, { trigger: "cycle" }))
      await sendAlerts(site, needsAttention(site), undecidedTopics(site));
  }, signal);
}

export async function sendDigests(): Promise<void> {
  if (!isSuspendedNow("alert")) await sendDueDigests();
}
