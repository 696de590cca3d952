import { DAY } from "../base/clock";
import { LIMITS } from "../base/limits";
import { pacificDate } from "../coverage/pacific-time";
import { searchConsoleOf } from "../coverage/search-console";
import { getDelivery } from "../deliver/delivery";
import { ownSitemapUrl } from "../deliver/method";
import type { Site } from "../sites/site";
import { type CoverageDay, coverageDays } from "../store/coverage/days";
import { publishedVersions } from "../store/publish/versions";
import { type ChangedPages, changedPages, type PageOutcome } from "../store/reports/changed-pages";
import {
  crawlTotals,
  type EngineTotals,
  engineTotals,
  firstCrawlAt,
  incidentsIn,
  monitoredSince,
  type PastIncident,
  type Period,
  type PublicationTotals,
  publicationTotals,
} from "../store/reports/totals";
import type { EngineKind } from "../submit/engines/kinds";
import { isRunning, type Month } from "./months";

const PAGES_NAMED = 5;

export interface Facts {
  running: boolean;
  /** The month's end, or now. */
  asOf: number;
  /** Crawls of the whole site. `firstAt` is set if the site's first was among them. */
  crawls: { count: number; firstAt?: number; lastAt: number | null };
  /** Undefined if nothing was compared with an earlier reading, which is not the same as no changes. */
  pages?: Record<PageOutcome, ChangedPages>;
  /** Undefined if nothing looked for any. */
  incidents?: PastIncident[];
  /** Set if monitoring began within the month. */
  monitoredFrom?: number;
  coverage: { connected: boolean; last?: CoverageDay; earlier?: CoverageDay };
  /** `isUnseen` if neither the last of them nor a later one has been found at its public URL. */
  publications: PublicationTotals & { isUnseen: boolean };
  engines: EngineTotals<EngineKind>[];
}

/**
 * Search Console has days of its own. Each belongs to the month in which it ends, so no later verdict alters a past
 * month, and one month's last figure is what the next is compared with.
 */
function coverageIn(site: Site, month: Month): Facts["coverage"] {
  const firstDay = pacificDate(month.start);
  const days = coverageDays(site.id, pacificDate(month.start - 31 * DAY), pacificDate(month.end, -1)).filter(
    ({ indexed, notIndexed }) => indexed + notIndexed > 0,
  );
  const within = days.filter(({ day }) => day >= firstDay);
  const earlier = days.findLast(({ day }) => day < firstDay) ?? within.slice(0, -1)[0];
  return { connected: searchConsoleOf(site) !== undefined, last: within.at(-1), earlier };
}

function hasUnseenVersion(site: Site, month: Month): boolean {
  const { method, verifiedVersion } = getDelivery(site);
  // A site that writes its own sitemap shows none of our versions.
  if (verifiedVersion === null || ownSitemapUrl(method)) return true;
  return publishedVersions(site.id).some(({ number, createdAt }) => number > verifiedVersion && createdAt < month.end);
}

/** What happened to a site in a month. */
export function monthFacts(site: Site, month: Month): Facts {
  const period: Period = { siteId: site.id, start: month.start, end: month.end };
  const ifWithin = (time: number | null): number | undefined =>
    time !== null && time >= month.start && time < month.end ? time : undefined;
  const { crawls: count, lastAt } = crawlTotals(period);
  // An older site's first crawl is no longer kept.
  const firstAt = Date.now() - site.createdAt < LIMITS.historyKept ? ifWithin(firstCrawlAt(site.id)) : undefined;
  const pages = changedPages(period, PAGES_NAMED);
  const wasCompared = count > (firstAt === undefined ? 0 : 1) || Object.values(pages).some((some) => some.count > 0);
  const incidents = incidentsIn(period);
  const since = monitoredSince(site.id);
  const wasMonitored = incidents.length > 0 || (since !== null && lastAt !== null && since <= lastAt);
  return {
    running: isRunning(month),
    asOf: Math.min(month.end, Date.now()),
    crawls: { count, firstAt, lastAt },
    pages: wasCompared ? pages : undefined,
    incidents: wasMonitored ? incidents : undefined,
    monitoredFrom: ifWithin(since),
    coverage: coverageIn(site, month),
    publications: { ...publicationTotals(period), isUnseen: hasUnseenVersion(site, month) },
    engines: engineTotals<EngineKind>(period),
  };
}
