import { type Actor, SCHEDULE } from "../activity/record";
import { MINUTE } from "../base/clock";
import { log } from "../base/log";
import { crawlJob, quickCheckJob } from "../jobs/kinds";
import { enqueueWithin } from "../jobs/queue";
import { cronOf, runAfter } from "../settings/cron";
import { findSite, type Site } from "../sites/site";
import { findJob } from "../store/jobs";
import {
  findSchedule,
  recordNewsCheck,
  recordScheduledRun,
  restartSchedule,
  scheduledSiteIds,
} from "../store/schedules";
import { hasVersionWithNews } from "../store/site-summaries";
import { letOthersIn, write } from "../store/transaction";
import { isAllowed } from "./site-state";

const NEWS_CHECK: Actor = { id: null, name: "News check" };

/** Does `work` for each site that the dashboard manages. One site's failure stops no other. */
export async function forEachManagedSite(work: (site: Site) => Promise<void>, signal?: AbortSignal): Promise<void> {
  for (const siteId of await scheduledSiteIds()) {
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

function activeCronOf({ paused, settings }: Site): string {
  const cron = paused ? undefined : cronOf(settings.schedule);
  return cron ? `${cron} ${settings.general.timeZone}` : "off";
}

/** When the next scheduled run is due; in the past if one was missed. */
export function nextRun(site: Site): number | undefined {
  const schedule = findSchedule(site.id);
  const cron = cronOf(site.settings.schedule);
  if (!schedule || !cron || site.paused) return undefined;
  // Times that passed before the schedule was changed are not missed runs.
  const from = schedule.activeCron === activeCronOf(site) ? schedule.countedFrom : Date.now();
  return runAfter(cron, site.settings.general.timeZone, from);
}

/** A site keeps its news check between articles, for as long as a version with news is kept. */
export function hasNews(site: Site): boolean {
  return site.settings.files.kinds.news && hasVersionWithNews(site.id, site.liveVersion ?? 0);
}

/** Any other crawl that is running would stop short of the engines or the heartbeat, so a run must follow it. */
function isScheduledCrawlRunning(siteId: number): boolean {
  const running = findJob({ siteId, kind: crawlJob.kind, key: "" }, "running");
  return crawlJob.payload.safeParse(running?.payload).data?.trigger === "cycle";
}

async function queueDueWork(site: Site): Promise<void> {
  const schedule = findSchedule(site.id);
  if (!schedule) return;
  const now = Date.now();
  const request = { siteId: site.id, key: "" };
  const activeCron = activeCronOf(site);
  const newsGap = site.settings.schedule.newsMinutes * MINUTE;
  const newsDue = newsGap > 0 && now >= Math.max(schedule.newsCheckedAt ?? 0, schedule.countedFrom) + newsGap;

  if (schedule.activeCron !== activeCron) {
    await restartSchedule(site.id, activeCron);
    return;
  }
  if (!isAllowed("crawl", site.id, { trigger: "cycle" })) return;
  if ((nextRun(site) ?? Number.POSITIVE_INFINITY) <= now) {
    await write(() => {
      // Counting on from now is what makes many missed runs happen once.
      recordScheduledRun(site.id, { canBeMissed: site.liveVersion !== null });
      enqueueWithin(
        { ...crawlJob, joinsRunning: isScheduledCrawlRunning(site.id) },
        { ...request, payload: { actor: SCHEDULE, trigger: "cycle" } },
      );
    });
  } else if (newsDue && activeCron !== "off" && hasNews(site)) {
    await write(() => {
      recordNewsCheck(site.id);
      const payload = { actor: NEWS_CHECK, trigger: "news" as const, paths: [], discover: true };
      enqueueWithin(quickCheckJob, { ...request, payload });
    });
  }
}

/** Queues the scheduled crawls and news checks that are due. */
export function runSchedules(signal?: AbortSignal): Promise<void> {
  return forEachManagedSite(queueDueWork, signal);
}
