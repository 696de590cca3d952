import * as z from "zod";

const FREQUENCIES = ["hourly", "daily", "weekly", "cron", "off"] as const;

/** New sites run between 01:00 and 05:59. The step shares no factor with the window, so every minute gets its turn. */
const NIGHT = { start: 60, minutes: 300, first: 120, step: 113 };

/** The time of day for a site that is added after so many others, far from those added just before it. */
export function spreadTime(earlierSites: number): string {
  const minute = NIGHT.start + ((NIGHT.first + earlierSites * NIGHT.step) % NIGHT.minutes);
  return [Math.floor(minute / 60), minute % 60].map((part) => String(part).padStart(2, "0")).join(":");
}

export const scheduleSettings = z.object({
  frequency: z.enum(FREQUENCIES).default("daily"),
  /** In the site's zone. An hourly schedule uses only the minutes. */
  time: z
    .string()
    .regex(/^([01]\d|2[0-3]):[0-5]\d$/, "Give a time such as 03:00.")
    .default("03:00"),
  /** Sunday is 0. */
  weekday: z.int().min(0).max(6).default(1),
  cron: z.string().trim().default(""),
  publishing: z.enum(["automatic", "editor"]).default("automatic"),
  /** Minutes between quick checks while the site has news; 0 turns them off. */
  newsMinutes: z.int().min(0).max(1440).default(15),
  /** The e-mail addresses that alerts go to. */
  recipients: z.array(z.email()).default([]),
});

export type ScheduleSettings = z.infer<typeof scheduleSettings>;
