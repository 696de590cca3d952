import { DAY, fromWallClock, toWallClock } from "../base/clock";

// Search Console counts its days, for quotas and for clicks, in this zone.
const PACIFIC = "America/Los_Angeles";

/** The date there, as in 2026-03-01, at `time` or so many days after it. */
export function pacificDate(time: number, addDays = 0): string {
  const midnight = Date.parse(toWallClock(time, PACIFIC).slice(0, 10)) + addDays * DAY;
  return new Date(midnight).toISOString().slice(0, 10);
}

/** When that day begins. */
export function pacificMidnight(time: number, addDays = 0): number {
  return fromWallClock(Date.parse(pacificDate(time, addDays)), PACIFIC);
}
