import { type Actor, SCHEDULE } from "../activity/record";
import { MINUTE } from "../base/clock";
import { log } from "../base/log";
import type { Schedule } from "../generated/prisma/client";
import { enqueueWithin } from "../jobs/queue";
import { findSite, type Site } from "../sites/site";
import { sql } from "../store/database/sql";
import { letOthersIn, write } from "../store/transaction";
import { crawlJob, quickCheckJob } from "./jobs";
import { cronOf, runAfter } from "./timetable";

const NEWS_CHECK: Actor = { id: null, name: "News check" };

export function findSchedule(siteId: number): Omit<Schedule, "secrets"> | undefined {
  const columns = "siteId, countedFrom, timetable, missed, newsCheckedAt, waitingSince";
  return sql<Schedule>(`SELECT ${columns} FROM Schedule WHERE siteId = ?`).get(siteId);
}

/** Does `work` for each site that runs by itself. One site's failure stops no other. */
export async function forEachAdoptedSite(work: (site: Site) => Promise<void>, signal?: AbortSignal): Promise<void> {
  for (const siteId of sql<number>("SELECT siteId FROM Schedule").pluck().all()) {
    if (signal?.aborted) return;
    const started = performance.now();
    try {
      const site = findSite(siteId);
      if (site) await work(site);
    } catch (error) {
      log.error("schedule.site-failed", { siteId, error });
    }
    await letOthersIn(started);
  }
}

function timetableOf({ paused, settings }: Site): string {
  const cron = paused ? undefined : cronOf(settings.schedule);
  return cron ? `${cron} ${settings.general.timeZone}` : "off";
}

/** When the next scheduled run is due; in the past if one was missed. */
export function nextRun(site: Site): number | undefined {
  const schedule = findSchedule(site.id);
  const cron = cronOf(site.settings.schedule);
  if (!schedule || !cron || site.paused) return undefined;
  // Times that passed under another timetable were never owed.
  const from = schedule.timetable === timetableOf(site) ? schedule.countedFrom : Date.now();
  return runAfter(cron, site.settings.general.timeZone, from);
}

/** A site keeps its news check between articles, for as long as a version with news is kept. */
export function hasNews(site: Site): boolean {
  const version = sql("SELECT 1 FROM Version WHERE siteId = ? AND number <= ? AND newsUntil IS NOT NULL");
  return site.settings.files.kinds.news && version.get(site.id, site.liveVersion) !== undefined;
}

/** Any other crawl that is running would stop short of the engines or the heartbeat, so a run must follow it. */
function isCycleCrawling(siteId: number): boolean {
  const job = sql(
    "SELECT 1 FROM Job WHERE siteId = ? AND kind = ? AND state = 'running' AND payload ->> 'trigger' = ?",
  );
  return job.get(siteId, crawlJob.kind, "cycle") !== undefined;
}

async function queueDueWork(site: Site): Promise<void> {
  const schedule = findSchedule(site.id);
  if (!schedule) return;
  const now = Date.now();
  const request = { siteId: site.id, key: "" };
  const timetable = timetableOf(site);
  const newsGap = site.settings.schedule.newsMinutes * MINUTE;
  const newsDue = newsGap > 0 && now >= Math.max(schedule.newsCheckedAt ?? 0, schedule.countedFrom) + newsGap;

  if (schedule.timetable !== timetable) {
    const restart = sql("UPDATE Schedule SET timetable = ?, countedFrom = ?, missed = 0 WHERE siteId = ?");
    await write(() => restart.run(timetable, now, site.id));
  } else if ((nextRun(site) ?? Number.POSITIVE_INFINITY) <= now) {
    await write(() => {
      // Counting on from now is what makes many missed runs happen once.
      const ran = sql("UPDATE Schedule SET countedFrom = ?, missed = missed + ? WHERE siteId = ?");
      ran.run(now, Number(site.liveVersion !== null), site.id);
      enqueueWithin(
        { ...crawlJob, joinsRunning: isCycleCrawling(site.id) },
        { ...request, payload: { actor: SCHEDULE, trigger: "cycle" } },
      );
    });
  } else if (newsDue && timetable !== "off" && hasNews(site)) {
    await write(() => {
      sql("UPDATE Schedule SET newsCheckedAt = ? WHERE siteId = ?").run(now, site.id);
      const payload = { actor: NEWS_CHECK, trigger: "news" as const, paths: [], discover: true };
      enqueueWithin(quickCheckJob, { ...request, payload });
    });
  }
}

/** Queues the scheduled crawls and news checks that are due. */
export function runSchedules(signal?: AbortSignal): Promise<void> {
  return forEachAdoptedSite(queueDueWork, signal);
}

export async function markUpToDate(siteId: number): Promise<void> {
  await write(() => sql("UPDATE Schedule SET missed = 0, waitingSince = NULL WHERE siteId = ?").run(siteId));
}

export async function markWaiting(siteId: number): Promise<void> {
  const mark = sql("UPDATE Schedule SET waitingSince = coalesce(waitingSince, ?) WHERE siteId = ?");
  await write(() => mark.run(Date.now(), siteId));
}
