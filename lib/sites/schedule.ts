import * as z from "zod";
import type { Actor } from "../activity/record";
import { HOUR } from "../base/clock";
import { checkCron } from "../settings/cron";
import type { ScheduleSettings } from "../settings/schedule-settings";
import { scheduleSettings } from "../settings/schedule-settings";
import { lastFinishedCrawl } from "../store/crawl/crawls";
import { adoptSite } from "./register";
import { readRecipients } from "./settings-forms";
import { recordSettingsChange } from "./settings-log";
import { type Site, updateSettings } from "./site";

export const scheduleForm = scheduleSettings.extend({ recipients: z.array(z.string()).max(50) });

/** Every day, a crawl this long would run into the site's busy hours. */
const LONG_CRAWL = 8 * HOUR;

/** The site's schedule, but weekly if its crawl is too long for a night. */
export function recommendSchedule({ id, settings: { schedule } }: Site): ScheduleSettings {
  const crawl = lastFinishedCrawl(id);
  const isLong = crawl?.finishedAt && crawl.finishedAt - crawl.startedAt > LONG_CRAWL;
  return isLong && schedule.frequency === "daily" ? { ...schedule, frequency: "weekly" } : schedule;
}

/** Changes the fields given. Recipients may be as people paste them. */
export async function saveSiteSchedule(site: Site, changes: Partial<ScheduleSettings>, actor: Actor): Promise<void> {
  const schedule = { ...site.settings.schedule, ...changes };
  if (schedule.frequency === "cron") checkCron(schedule.cron);
  await updateSettings(site.id, { schedule: { ...schedule, recipients: readRecipients(schedule.recipients) } });
  await adoptSite(site.id);
  await recordSettingsChange(site, actor, "schedule");
}
