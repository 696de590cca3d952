import { Cron } from "croner";
import { MINUTE } from "../base/clock";
import { AppError } from "../base/errors";
import type { ScheduleSettings } from "./schedule-settings";

const SHORTEST_GAP = 5 * MINUTE;

export const WEEKDAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

/** The schedule as a cron expression; undefined when it is off. */
export function cronOf({ frequency, time, weekday, cron }: ScheduleSettings): string | undefined {
  const [hour, minute] = time.split(":").map(Number);
  return {
    hourly: `${minute} * * * *`,
    daily: `${minute} ${hour} * * *`,
    weekly: `${minute} ${hour} * * ${weekday}`,
    cron,
    off: undefined,
  }[frequency];
}

export function describeSchedule({ frequency, time, weekday, cron }: ScheduleSettings): string {
  return {
    hourly: "Every hour",
    daily: `Daily at ${time}`,
    weekly: `${WEEKDAYS[weekday]}s at ${time}`,
    cron: `Cron: ${cron}`,
    off: "Off",
  }[frequency];
}

/** The first run after a moment. A time that daylight saving skips or repeats happens once. */
export function runAfter(cron: string, timeZone: string, after: number): number | undefined {
  return new Cron(cron, { timezone: timeZone, mode: "5-part" }).nextRun(new Date(after))?.getTime();
}

/** Refuses an expression that cannot be read, never comes due, or would crawl without a break. */
export function checkCron(cron: string): void {
  const refuse = (message: string, remedy: string): AppError =>
    new AppError("bad-cron", { message, remedy, field: "cron" });
  const example = "Give five fields (minute, hour, day, month, weekday), such as 30 4 * * 1-5.";
  let runs: Date[];
  try {
    // Croner would take anything with a colon for a single date.
    if (cron.includes(":")) throw new Error("A date is not a schedule.");
    runs = new Cron(cron, { timezone: "UTC", mode: "5-part" }).nextRuns(13);
  } catch {
    throw refuse(cron ? `“${cron}” is not a cron expression.` : "The cron expression is missing.", example);
  }
  if (runs.length === 0) throw refuse(`“${cron}” never comes due.`, "Check the day and the month.");
  if (runs.some((run, i) => run.getTime() - (runs[i - 1]?.getTime() ?? 0) < SHORTEST_GAP)) {
    throw refuse(`“${cron}” runs more often than every 5 minutes.`, "Use the hook for changes that cannot wait.");
  }
}
