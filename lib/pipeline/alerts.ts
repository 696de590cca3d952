import { sendAlerts } from "../alerts/alerts";
import { sendDueDigests } from "../status/digest";
import { siteStatuses } from "../status/statuses";
import { checkEngineSetups } from "../submit/engines/status";
import { checkMissedRuns } from "./missed-runs";
import { forEachManagedSite } from "./schedule";
import { isAllowed, isSuspendedNow } from "./site-state";

export function sendAllAlerts(signal?: AbortSignal): Promise<void> {
  return forEachManagedSite(async (site) => {
    if (!isAllowed("alert", site.id, { trigger: "cycle" })) return;
    // No step observes these two: they come about when nothing runs.
    await checkMissedRuns(site);
    await checkEngineSetups(site);
    await sendAlerts(site, siteStatuses(site));
  }, signal);
}

export async function sendDigests(): Promise<void> {
  if (!isSuspendedNow("alert")) await sendDueDigests();
}
