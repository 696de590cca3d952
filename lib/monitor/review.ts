import { DAY } from "../base/clock";
import { isFetchedCause } from "../listing/incident-causes";
import type { Site } from "../sites/site";
import { affectsAny } from "../store/monitor/incident-pages";
import { activeIncidents, deleteIncident, endIncident, type Incident, openIncident } from "../store/monitor/incidents";
import { verdictCounts } from "../store/pages/counts";
import { write } from "../store/transaction";
import { keyPageIds } from "./key-pages";

/** For how long pages add up towards an incident. Google's verdicts come in over days, within a quota. */
function addsUpFor({ cause }: Incident): number {
  return isFetchedCause(cause) ? DAY : 7 * DAY;
}

function meetsThreshold(site: Site, incident: Incident, siteSize: number): boolean {
  const { incidentPages, incidentPercent } = site.settings.monitoring;
  const { id, affected } = incident;
  if (affected === 0) return false;
  return affected >= incidentPages || affected * 100 >= incidentPercent * siteSize || affectsAny(id, keyPageIds(site));
}

/**
 * Follows `recordHarm` and `recordRepair`: opens the incidents that have reached a threshold, and ends those whose pages
 * were all seen repaired. Losses that stay below the thresholds are ordinary edits, and are forgotten in time.
 */
export async function reviewIncidents(site: Site): Promise<void> {
  await write(() => {
    const incidents = activeIncidents(site.id).filter(({ cause }) => cause !== "certificate");
    const lost = incidents.reduce((sum, { cause, affected }) => sum + (isFetchedCause(cause) ? affected : 0), 0);
    const siteSize = (verdictCounts(site.id).listed ?? 0) + lost;
    for (const incident of incidents) {
      if (incident.state === "pending" && meetsThreshold(site, incident, siteSize)) openIncident(incident.id);
      if (incident.state === "open" && incident.affected === 0) endIncident(incident.id);
    }
  });
  for (const incident of activeIncidents(site.id)) {
    if (incident.state === "pending" && Date.now() - incident.since > addsUpFor(incident))
      await deleteIncident(incident.id);
  }
}
