import { DAY } from "../base/clock";
import type { EventKind } from "../pages/history/history";
import { groupCounts } from "../pages/list/counts";
import type { Site } from "../sites/site";
import { sql } from "../store/database/sql";
import type { ListedOnDay } from "../store/listed-counts";
import type { EngineKind } from "../submit/engines/kinds";
import type { Month } from "./months";

const LATEST_PAGES = 6;

interface EngineTotals {
  kind: EngineKind;
  messages: number;
  /** Messages that were refused or got no answer. */
  failed: number;
  /** What the engine acknowledged. */
  pages: number;
  files: number;
}

export interface Report {
  /** The month has not ended. */
  running: boolean;
  /** On each noted day of the month. */
  listed: ListedOnDay[];
  /** On the last noted day before it. */
  listedBefore?: number;
  /** Summed over the month's crawls, so a page that changed twice counts twice. */
  changes: { crawls: number; added: number; changed: number; removed: number };
  latest: { id: number; pageId: number; path: string; title: string; kind: EventKind; at: number }[];
  publications: { published: number; restored: number; held: number; lastAt: number | null };
  engines: EngineTotals[];
}

interface Period {
  siteId: number;
  start: number;
  end: number;
}

const CRAWLS =
  "FROM Crawl WHERE siteId = :siteId AND state = 'finished' AND finishedAt >= :start AND finishedAt < :end";

function listedDays(siteId: number, { firstDay, endDay }: Month, running: boolean): ListedOnDay[] {
  const noted = sql<ListedOnDay>(
    "SELECT day, count FROM ListedCount WHERE siteId = ? AND day >= ? AND day < ? ORDER BY day",
  ).all(siteId, firstDay, endDay);
  if (!running) return noted;
  const today = Math.min(Math.max(Math.floor(Date.now() / DAY) * DAY, firstDay), endDay - DAY);
  return [...noted.filter(({ day }) => day < today), { day: today, count: groupCounts(siteId).listed }];
}

function latestPages(period: Period): Report["latest"] {
  const crawls = sql<number>(`SELECT id ${CRAWLS} AND added + changed + removed > 0 ORDER BY id DESC LIMIT 50`);
  const events = sql<Report["latest"][number]>(
    `SELECT c.id, pageId, path, title, kind, at FROM Change c CROSS JOIN Page p ON p.id = pageId
     WHERE crawlId = ? AND NOT dismissed LIMIT ${LATEST_PAGES}`,
  );
  const newestFirst = crawls
    .pluck()
    .all(period)
    .flatMap((crawlId) => events.all(crawlId));
  return newestFirst
    .filter(({ pageId }, index) => newestFirst.findIndex((event) => event.pageId === pageId) === index)
    .slice(0, LATEST_PAGES);
}

/** What happened to a site in a month. Publications come from the activity log, which outlasts the versions. */
export async function monthReport(site: Site, month: Month): Promise<Report> {
  const period: Period = { siteId: site.id, start: month.start, end: month.end };
  const running = month.end > Date.now();
  const inPeriod = "WHERE siteId = :siteId AND at >= :start AND at < :end";
  const changes = sql(
    `SELECT total(kind = 'full') AS crawls, total(added) AS added, total(changed) AS changed, total(removed) AS removed
     ${CRAWLS}`,
  ).get(period) as Report["changes"];
  const publications = sql(
    `SELECT total(kind = 'published') AS published, total(kind = 'version-restored') AS restored,
       total(kind = 'held') AS held, max(iif(kind = 'published', at, NULL)) AS lastAt FROM Activity ${inPeriod}`,
  ).get(period) as Report["publications"];
  const failed = "result IN ('retry', 'refused')";
  const engines = sql<EngineTotals>(
    `SELECT kind, count(*) AS messages, total(${failed}) AS failed,
       total(iif(NOT ${failed} AND subject = 'pages', count, 0)) AS pages,
       total(NOT ${failed} AND subject IN ('sitemap', 'feed')) AS files
     FROM Receipt ${inPeriod} AND subject <> 'test' GROUP BY kind ORDER BY kind`,
  ).all(period);
  const listedBefore = sql<number>(
    "SELECT count FROM ListedCount WHERE siteId = ? AND day < ? ORDER BY day DESC LIMIT 1",
  )
    .pluck()
    .get(site.id, month.firstDay);
  const listed = listedDays(site.id, month, running);
  return { running, listed, listedBefore, changes, latest: latestPages(period), publications, engines };
}
