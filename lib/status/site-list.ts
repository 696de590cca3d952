import { type User, visibleSiteIds } from "../auth/access";
import type { Subject } from "../base/subjects";
import { activeJobs } from "../jobs/status";
import { defaultName, findSite, type Site } from "../sites/site";
import { lastFinishedCrawl, latestCrawl } from "../store/crawl/crawls";
import { groupCounts } from "../store/pages/counts";
import { isSiteGone } from "../store/site-deletion";
import { needsAttention, type SiteProblem } from "./attention";
import { publishedAt } from "./publishing";
import { statusesOfSites } from "./statuses";

export const SITE_STATUSES = ["attention", "unpublished", "paused"] as const;
export const SITE_SORTS = ["name", "listed", "errors", "crawled", "published"] as const;

type Status = (typeof SITE_STATUSES)[number];

export interface SiteFilter {
  s: string;
  status?: Status;
}

export interface SiteRow {
  site: Site;
  listed: number;
  errors: number;
  crawled?: number | null;
  published?: number;
  problems: SiteProblem[];
  /** Nothing recent shows whether it can be crawled or, once it is published, whether its files are live. */
  unchecked: boolean;
  crawlPaused: boolean;
  /** The kind of job that is running or about to. */
  doing?: string;
}

export interface SiteList {
  rows: SiteRow[];
  counts: Record<Status | "all", number>;
}

const IN_STATUS: Record<Status, (row: SiteRow) => boolean> = {
  attention: ({ problems }) => problems.length > 0,
  unpublished: ({ site }) => site.liveVersion === null,
  paused: ({ site }) => site.paused,
};

const byName = new Intl.Collator("en", { numeric: true }).compare;

function matches({ name, url }: Site, search: string): boolean {
  const text = `${name} ${url} ${defaultName(url)}`.toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word.replace(/^https?:\/\/(www\.)?/, "")));
}

/** All of a user's sites that match. Their statuses come from one query. */
export async function listSites(
  user: User,
  query: SiteFilter & { sort?: (typeof SITE_SORTS)[number]; order?: "asc" | "desc" },
): Promise<SiteList> {
  const { s, status, sort = "name", order } = query;
  const due = activeJobs().filter(({ runAt }) => runAt <= Date.now());
  const sites = (await visibleSiteIds(user)).flatMap((id) => findSite(id) ?? []).filter((site) => matches(site, s));
  const statusesOf = statusesOfSites(sites);
  const toRow = (site: Site): SiteRow => {
    const { listed, error } = groupCounts(site.id);
    const statuses = statusesOf(site);
    const isUnknown = (name: Subject): boolean =>
      statuses.some(({ subject, state }) => subject === name && state === "unknown");
    const deleting = site.paused && isSiteGone(site.id);
    return {
      site,
      listed,
      errors: error,
      crawled: lastFinishedCrawl(site.id)?.finishedAt,
      published: publishedAt(site),
      problems: deleting ? [] : needsAttention(site, statuses),
      unchecked: isUnknown("crawl") || (site.liveVersion !== null && isUnknown("live")),
      crawlPaused: latestCrawl(site.id)?.state === "paused",
      doing: deleting ? "delete" : due.find(({ siteId }) => siteId === site.id)?.kind,
    };
  };
  const all = sites.map(toRow);
  const compare = (a: SiteRow, b: SiteRow): number =>
    (sort === "name" ? 0 : (a[sort] ?? 0) - (b[sort] ?? 0)) || byName(a.site.name, b.site.name);
  const count = (name: Status): number => all.filter(IN_STATUS[name]).length;
  return {
    rows: (status ? all.filter(IN_STATUS[status]) : all).toSorted(
      (a, b) => (order === "desc" ? -1 : 1) * compare(a, b),
    ),
    counts: {
      all: all.length,
      attention: count("attention"),
      unpublished: count("unpublished"),
      paused: count("paused"),
    },
  };
}
