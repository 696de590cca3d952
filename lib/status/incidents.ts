import { can, type Role } from "../auth/permissions";
import type { Site } from "../sites/site";
import { type IncidentState, listIncidents, type ShownIncident } from "../store/monitor/incidents";
import { needsAttention, type SiteProblem } from "./attention";
import { statusesOfSites } from "./statuses";

/** Something broke, on the site or in Mapwright's work for it. Changes that await approval only need a person. */
export function isIncident({ subject }: SiteProblem): boolean {
  return subject !== "approval";
}

/** Whether the screen that deals with a problem is open to this user. */
export function mayOpenRemedy(user: { role: Role }, { subject, href }: SiteProblem): boolean {
  if (subject === "access") return can(user, "credentials.edit");
  return !href.includes("/settings") || can(user, "site.settings");
}

/** A step of Mapwright's work that is failing for a site. It is listed only while it lasts. */
export interface Failure extends SiteProblem {
  siteId: number;
  siteName: string;
}

export type IncidentRow = Failure | ShownIncident;

export interface IncidentList {
  rows: IncidentRow[];
  total: number;
  counts: Record<IncidentState | "all", number>;
}

/** A page of all that broke: the failures, newest first, and then the harm found on the sites. */
export function listAllIncidents(
  sites: Site[],
  { state, skip, take }: { state?: IncidentState; skip: number; take: number },
): IncidentList {
  const statusesOf = statusesOfSites(sites);
  const failures = sites
    .flatMap((site) =>
      needsAttention(site, statusesOf(site)).map((problem) => ({ ...problem, siteId: site.id, siteName: site.name })),
    )
    .filter((problem) => isIncident(problem) && problem.subject !== "incident")
    .sort((a, b) => (b.since ?? 0) - (a.since ?? 0));
  const matching = state === undefined || state === "open" ? failures : [];
  const shown = matching.slice(skip, skip + take);
  const { rows, total, counts } = listIncidents(
    sites.map(({ id }) => id),
    { state, skip: Math.max(0, skip - matching.length), take: take - shown.length },
  );
  return {
    rows: [...shown, ...rows],
    total: total + matching.length,
    counts: { ...counts, all: counts.all + failures.length, open: counts.open + failures.length },
  };
}
