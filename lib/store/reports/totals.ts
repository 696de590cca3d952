import type { Cause } from "../../listing/incident-causes";
import { sql } from "../database/sql";
import type { IncidentState } from "../monitor/incidents";
import { FAILED_RESULTS } from "../submit/receipts";

/** From `start` up to, but not including, `end`. */
export interface Period {
  siteId: number;
  start: number;
  end: number;
}

export interface CrawlTotals {
  /** Full crawls that ran their course, and when the last one ended. The rest includes quick checks. */
  crawls: number;
  lastAt: number | null;
  added: number;
  changed: number;
  removed: number;
}

export interface PublicationTotals {
  count: number;
  lastAt: number | null;
}

/** What one kind of engine accepted. */
export interface EngineTotals<Kind> {
  kind: Kind;
  pages: number;
  files: number;
}

/** An incident as it stood at the end of a period. */
export interface PastIncident {
  cause: Cause;
  state: IncidentState;
  pages: number;
  openedAt: number;
  endedAt: number | null;
}

const RAN_ITS_COURSE =
  "(kind = 'full' AND state = 'finished' AND coalesce(cutShortBy, '') NOT IN ('stopped', 'challenge', 'outage'))";

export function crawlTotals(period: Period): CrawlTotals {
  return sql(
    `SELECT total(${RAN_ITS_COURSE}) AS crawls, max(finishedAt) FILTER (WHERE ${RAN_ITS_COURSE}) AS lastAt,
       total(added) AS added, total(changed) AS changed, total(removed) AS removed
     FROM Crawl WHERE siteId = :siteId AND finishedAt >= :start AND finishedAt < :end`,
  ).get(period) as CrawlTotals;
}

/** From the activity log, which outlasts the versions. */
export function publicationTotals(period: Period): PublicationTotals {
  return sql(
    `SELECT count(*) AS count, max(at) AS lastAt FROM Activity
     WHERE siteId = :siteId AND at >= :start AND at < :end AND kind = 'published'`,
  ).get(period) as PublicationTotals;
}

/** Without the engines that accepted nothing. */
export function engineTotals<Kind extends string>(period: Period): EngineTotals<Kind>[] {
  return sql<EngineTotals<Kind>>(
    `SELECT kind, total(count) FILTER (WHERE subject = 'pages') AS pages, total(subject IN ('sitemap', 'feed')) AS files
     FROM Receipt WHERE siteId = :siteId AND at >= :start AND at < :end
       AND result NOT IN (SELECT value FROM json_each(:failed))
     GROUP BY kind HAVING pages + files > 0 ORDER BY kind`,
  ).all({ ...period, failed: JSON.stringify(FAILED_RESULTS) });
}

/** Those that were open at any time in the period, oldest first. Nothing that happened to them later shows. */
export function incidentsIn(period: Period): PastIncident[] {
  return sql<PastIncident>(
    `SELECT cause, openedAt, iif(endedAt < :end, state, 'open') AS state, iif(endedAt < :end, endedAt, NULL) AS endedAt,
       (SELECT count(*) FROM IncidentPage h WHERE h.incidentId = i.id AND h.since < :end) AS pages
     FROM Incident i WHERE siteId = :siteId AND i.state <> 'pending' AND openedAt < :end AND coalesce(endedAt >= :start, 1)
     ORDER BY openedAt, id`,
  ).all(period);
}

/** When a crawl first looked for incidents, which is also when it first kept the site's robots.txt. */
export function monitoredSince(siteId: number): number | null {
  const first = sql<{ at: number | null }>("SELECT min(seenAt) AS at FROM RobotsVersion WHERE siteId = ?");
  return first.get(siteId)?.at ?? null;
}

/** When the site was first read, as far as crawls are still kept. */
export function firstCrawlAt(siteId: number): number | null {
  const first = sql<{ at: number | null }>(
    `SELECT min(finishedAt) AS at FROM Crawl WHERE siteId = ? AND ${RAN_ITS_COURSE}`,
  );
  return first.get(siteId)?.at ?? null;
}
