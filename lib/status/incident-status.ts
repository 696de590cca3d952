import { plural } from "../base/words";
import { CAUSES, incidentTitle } from "../listing/incident-causes";
import type { Incident } from "../store/monitor/incidents";
import { type Status, unknownStatus } from "../store/statuses";

/** "8 pages became noindex. 3 are repaired." */
export function incidentSummary(incident: Incident): string {
  const repaired = incident.total - incident.affected;
  const progress = incident.state === "open" && repaired > 0 && `${plural(repaired, "is", "are")} repaired.`;
  return [`${incidentTitle(incident)}.`, incident.detail, progress].filter(Boolean).join(" ");
}

/** An incident is its own evidence, so no check has to store it again. */
export function incidentStatus(incident: Incident): Status {
  const { siteId, id, cause, openedAt, endedAt } = incident;
  const status = unknownStatus({ siteId, subject: "incident", item: id });
  if (endedAt !== null) return { ...status, state: "good", observedAt: endedAt, since: endedAt };
  const problem: Status["problem"] = {
    cause,
    level: cause === "certificate" ? "warning" : "error",
    message: incidentSummary(incident),
    remedy: CAUSES[cause].remedy,
  };
  return { ...status, state: "bad", observedAt: openedAt, since: openedAt, problem };
}
