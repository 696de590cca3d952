import { type User, visibleSiteIds } from "../auth/access";
import { matchesSearch } from "../base/site-search";
import { defaultName, findSites } from "../sites/site";
import { distinctTags, normalizeTag } from "../sites/tags";
import { tagsBySite } from "../store/site-tags";
import { isIncident } from "./incidents";
import { LIVE_STATES, type SiteRow, siteRows } from "./site-rows";

export const SITE_STATUSES = [
  "attention",
  "unpublished",
  "paused",
  "incidents",
  "live",
  "not-live",
  "unchecked",
  "ready",
] as const;
export const SITE_SORTS = [
  "name",
  "listed",
  "errors",
  "crawled",
  "published",
  "tags",
  "live",
  "incidents",
  "indexed",
  "submitted",
  "schedule",
] as const;

type Status = (typeof SITE_STATUSES)[number];
type Sort = (typeof SITE_SORTS)[number];

export interface SiteFilter {
  s: string;
  status?: Status;
  tag?: string;
}

export interface SiteList {
  rows: SiteRow[];
  /** Within the search and the tag. */
  counts: Record<Status | "all", number>;
  /** Those of all the user's sites. */
  tags: string[];
}

/** Its first sitemap, or changes to a later one, only wait for an editor. */
export function isReadyToPublish({ live, listed, crawled, problems }: SiteRow): boolean {
  return live === "unpublished" ? crawled !== null && listed > 0 : !problems.every(isIncident);
}

const IN_STATUS: Record<Status, (row: SiteRow) => boolean> = {
  attention: ({ problems }) => problems.length > 0,
  incidents: ({ incidents }) => incidents.length > 0,
  live: ({ live }) => live === "live",
  "not-live": ({ live }) => live === "not-live" || live === "blocked" || live === "not-on-site",
  unchecked: ({ unchecked }) => unchecked,
  unpublished: ({ site }) => site.liveVersion === null,
  ready: isReadyToPublish,
  paused: ({ site }) => site.paused,
};

/** Undefined where nothing is known, which sorts last in either direction. */
const SORT_KEYS: Record<Sort, (row: SiteRow) => number | string | undefined> = {
  name: ({ site }) => site.name,
  tags: ({ tags }) => tags.join() || undefined,
  live: ({ live }) => LIVE_STATES.indexOf(live),
  incidents: ({ incidents, unchecked }) => (incidents.length === 0 && unchecked ? undefined : incidents.length),
  listed: ({ listed, checked }) => (checked === 0 ? undefined : listed),
  errors: ({ errors, checked }) => (checked === 0 ? undefined : errors),
  indexed: ({ indexed, inspected }) => (inspected === 0 ? undefined : indexed / inspected),
  submitted: ({ submitted }) => submitted ?? 0,
  crawled: ({ crawled }) => crawled ?? 0,
  published: ({ published }) => published ?? 0,
  schedule: ({ schedule }) => schedule,
};

const byText = new Intl.Collator("en", { numeric: true }).compare;

function sortRows(rows: SiteRow[], sort: Sort, direction: 1 | -1): SiteRow[] {
  return rows.toSorted((one, other) => {
    const [a, b] = [SORT_KEYS[sort](one), SORT_KEYS[sort](other)];
    const byName = byText(one.site.name, other.site.name);
    if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined) || byName;
    return direction * (typeof a === "string" ? byText(a, String(b)) : a - Number(b)) || byName;
  });
}

/** All of a user's sites that match. */
export async function listSites(
  user: User,
  { s, status, tag, sort = "name", order }: SiteFilter & { sort?: Sort; order?: "asc" | "desc" },
): Promise<SiteList> {
  const own = siteRows(findSites(await visibleSiteIds(user)));
  const all = own.filter(
    ({ site: { name, url }, tags }) =>
      (!tag || tags.includes(normalizeTag(tag))) && matchesSearch([name, url, defaultName(url), ...tags], s),
  );
  const counts = Object.fromEntries(SITE_STATUSES.map((name) => [name, all.filter(IN_STATUS[name]).length]));
  return {
    rows: sortRows(status ? all.filter(IN_STATUS[status]) : all, sort, order === "desc" ? -1 : 1),
    counts: { ...counts, all: all.length } as SiteList["counts"],
    tags: distinctTags(own.map(({ tags }) => tags)),
  };
}

/** A site as a browser may be told of it, to be picked from a list. */
export interface SiteChoice {
  id: number;
  name: string;
  /** Its URL as people write it. */
  host: string;
  tags: string[];
}

/** The sites that a user may open, by name. */
export async function siteChoices(user: User): Promise<SiteChoice[]> {
  const ids = await visibleSiteIds(user);
  const tags = tagsBySite(ids);
  return findSites(ids)
    .map(({ id, name, url }) => ({ id, name, host: defaultName(url), tags: tags.get(id) ?? [] }))
    .sort((a, b) => byText(a.name, b.name));
}
