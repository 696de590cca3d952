import type { Site } from "../sites/site";
import { needsAttention, type SiteProblem } from "./attention";
import { statusesOfSites } from "./statuses";

/** Something broke, on the site or in Mapwright's work for it. Changes that await approval only need a person. */
export function isIncident({ subject }: SiteProblem): boolean {
  return subject !== "approval";
}

/** Each site's open incidents, errors first, from two queries in all. */
export function incidentsBySite(sites: Site[]): Map<number, SiteProblem[]> {
  const statusesOf = statusesOfSites(sites);
  return new Map(sites.map((site) => [site.id, needsAttention(site, statusesOf(site)).filter(isIncident)]));
}
