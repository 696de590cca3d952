import type { Subject } from "../base/subjects";
import { discoveryOf, isDiscoverable } from "../deliver/advice";
import { deliveriesOfSites } from "../deliver/delivery";
import { type DeliveryFacts, deliveryFacts } from "../deliver/facts";
import { activeJobs } from "../jobs/status";
import { describeSchedule } from "../settings/cron";
import type { Site } from "../sites/site";
import { figuresBySite, type SiteFigures } from "../store/site-summaries";
import { tagsBySite } from "../store/site-tags";
import type { Status } from "../store/statuses";
import { needsAttention, type SiteProblem } from "./attention";
import { isIncident } from "./incidents";
import { statusesOfSites } from "./statuses";

/** Whether engines can get the sitemap, from the worst answer to the best. */
export const LIVE_STATES = ["not-live", "blocked", "not-on-site", "unchecked", "unpublished", "live"] as const;
export type LiveState = (typeof LIVE_STATES)[number];

export interface SiteRow extends SiteFigures {
  site: Site;
  tags: string[];
  live: LiveState;
  /** Its incidents, and any changes that await approval. */
  problems: SiteProblem[];
  incidents: SiteProblem[];
  /** Nothing recent shows whether it can be crawled or, once it is published, whether its files are live. */
  unchecked: boolean;
  /** In words. */
  schedule: string;
  /** The kind of job that is running or about to. */
  doing?: string;
}

function liveState(site: Site, facts: DeliveryFacts): LiveState {
  if (facts.status === "unpublished" || facts.status === "unchecked") return facts.status;
  if (facts.status !== "live") return "not-live";
  const discovery = discoveryOf(site, facts);
  if (isDiscoverable(discovery)) return "live";
  return discovery === "blocked" ? "blocked" : "not-on-site";
}

/** How each of these sites stands. The number of queries does not grow with the number of sites. */
export function siteRows(sites: Site[]): SiteRow[] {
  const ids = sites.map(({ id }) => id);
  const [statusesOf, deliveryOf] = [statusesOfSites(sites), deliveriesOfSites(sites)];
  const [figuresById, tagsById] = [figuresBySite(ids), tagsBySite(ids)];
  const due = activeJobs().filter(({ runAt }) => runAt <= Date.now());
  return sites.flatMap((site) => {
    const figures = figuresById.get(site.id);
    if (!figures) return [];
    const statuses = statusesOf(site);
    const statusFor = (name: Subject): Status | undefined => statuses.find(({ subject }) => subject === name);
    const isUnknown = (name: Subject): boolean => statusFor(name)?.state === "unknown";
    const problems = figures.deleting ? [] : needsAttention(site, statuses);
    const schedule = figures.scheduled ? describeSchedule(site.settings.schedule) : "Off";
    return {
      ...figures,
      site,
      tags: tagsById.get(site.id) ?? [],
      live: liveState(site, deliveryFacts(site, deliveryOf(site), statusFor)),
      problems,
      incidents: problems.filter(isIncident),
      unchecked: figures.crawlPaused || isUnknown("crawl") || (site.liveVersion !== null && isUnknown("live")),
      schedule: site.paused ? "Paused" : schedule,
      doing: figures.deleting ? "delete" : due.find(({ siteId }) => siteId === site.id)?.kind,
    };
  });
}
