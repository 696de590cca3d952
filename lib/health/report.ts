import { DAY } from "../base/clock";
import type { Site } from "../sites/site";
import {
  type ChangedPage,
  type CrawlTotals,
  crawlTotals,
  type EngineTotals,
  engineTotals,
  latestChangedPages,
  listedCountBefore,
  type Period,
  type PublicationTotals,
  publicationTotals,
} from "../store/health/report";
import { type ListedOnDay, listedCountsBetween } from "../store/listed-counts";
import { incidentsOpenSince } from "../store/monitor/incidents";
import { groupCounts } from "../store/pages/counts";
import type { EventKind } from "../store/pages/history";
import type { EngineKind } from "../submit/engines/kinds";
import type { Month } from "./months";

const LATEST_PAGES = 6;

export interface Report {
  /** The month has not ended. */
  running: boolean;
  /** On each noted day of the month. */
  listed: ListedOnDay[];
  /** On the last noted day before it. */
  listedBefore?: number;
  /** Summed over the month's crawls, so a page that changed twice counts twice. */
  changes: CrawlTotals;
  latest: ChangedPage<EventKind>[];
  publications: PublicationTotals;
  engines: EngineTotals<EngineKind>[];
  /** Those that were open at any time in the month, and how many of them are today. */
  incidents: { total: number; stillOpen: number };
}

function listedDays(siteId: number, { firstDay, endDay }: Month, running: boolean): ListedOnDay[] {
  const noted = listedCountsBetween([siteId], firstDay - 1, endDay);
  if (!running) return noted;
  const today = Math.min(Math.max(Math.floor(Date.now() / DAY) * DAY, firstDay), endDay - DAY);
  return [...noted.filter(({ day }) => day < today), { day: today, count: groupCounts(siteId).listed }];
}

function latestPages(period: Period): Report["latest"] {
  const newestFirst = latestChangedPages<EventKind>(period, LATEST_PAGES);
  return newestFirst
    .filter(({ pageId }, index) => newestFirst.findIndex((event) => event.pageId === pageId) === index)
    .slice(0, LATEST_PAGES);
}

/** What happened to a site in a month. */
export async function monthReport(site: Site, month: Month): Promise<Report> {
  const period: Period = { siteId: site.id, start: month.start, end: month.end };
  const running = month.end > Date.now();
  const incidents = incidentsOpenSince(site.id, month.start).filter(({ openedAt }) => openedAt < month.end);
  return {
    running,
    listed: listedDays(site.id, month, running),
    listedBefore: await listedCountBefore(site.id, month.firstDay),
    changes: crawlTotals(period),
    latest: latestPages(period),
    publications: await publicationTotals(period),
    engines: await engineTotals<EngineKind>(period),
    incidents: { total: incidents.length, stillOpen: incidents.filter(({ state }) => state === "open").length },
  };
}
