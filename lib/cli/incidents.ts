import { describeProblem } from "../base/errors";
import { CAUSES } from "../listing/incident-causes";
import { incidentSummary } from "../status/incident-status";
import { openIncidents } from "../store/monitor/incidents";

export interface PrintedIncident {
  id: number;
  cause: string;
  count: number;
  openedAt: string;
  message: string;
  remedy: string;
}

export const iso = (time: number): string => new Date(time).toISOString().replace(/\.\d+/, "");

/** The site's open incidents, as `--json` gives them. */
export function incidentsToPrint(siteId: number): PrintedIncident[] {
  return openIncidents(siteId).map((incident) => ({
    id: incident.id,
    cause: incident.cause,
    count: incident.affected,
    openedAt: iso(incident.openedAt),
    message: incidentSummary(incident),
    remedy: CAUSES[incident.cause].remedy,
  }));
}

export function describeIncident(incident: PrintedIncident): string {
  return `${describeProblem(incident)} (${incident.cause}, since ${incident.openedAt})`;
}
