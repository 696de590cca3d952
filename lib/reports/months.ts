import { fromWallClock, zoneOffset } from "../base/clock";
import { LIMITS } from "../base/limits";
import type { Site } from "../sites/site";

/** A calendar month in a site's time zone. */
export interface Month {
  /** "2027-01". */
  key: string;
  label: string;
  /** Its first moment, and that of the next. */
  start: number;
  end: number;
}

const monthName = new Intl.DateTimeFormat("en-GB", { month: "long", year: "numeric", timeZone: "UTC" }).format;

export function monthLabel(key: string): string {
  return monthName(Date.parse(key));
}

function monthAt(time: number, timeZone: string): Month {
  const wall = new Date(time + zoneOffset(time, timeZone));
  const startOf = (later: number): number =>
    fromWallClock(Date.UTC(wall.getUTCFullYear(), wall.getUTCMonth() + later), timeZone);
  const key = wall.toISOString().slice(0, 7);
  return { key, label: monthLabel(key), start: startOf(0), end: startOf(1) };
}

/** This month, then the earlier ones in which the site existed and of which all history is still kept. */
export function reportMonths(site: Site): [Month, ...Month[]] {
  const { timeZone } = site.settings.general;
  const months: [Month, ...Month[]] = [monthAt(Date.now(), timeZone)];
  const keptSince = Date.now() - LIMITS.historyKept;
  // From the middle of the month before, clear of any change of the clocks at midnight.
  const before = ({ start, end }: Month): Month => monthAt(start - (end - start) / 2, timeZone);
  for (let month = before(months[0]); month.end > site.createdAt && month.start >= keptSince; month = before(month)) {
    months.push(month);
  }
  return months;
}

export function isRunning({ end }: Month): boolean {
  return end > Date.now();
}
