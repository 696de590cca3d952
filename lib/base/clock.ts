// Times are epoch milliseconds, read from Date.now(), which tests move with Vitest's fake Date.

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Published dates have no fractions. */
export function wholeSeconds(time: number): number {
  return Math.floor(time / SECOND) * SECOND;
}

/** By more than clocks are nudged in keeping them right. */
export function isFuture(time: number): boolean {
  return time > Date.now() + MINUTE;
}

/** It shows a time before Mapwright was written, as after a flat battery. The stored times are then the better ones. */
export function isClockUnset(): boolean {
  return Date.now() < Date.UTC(2026, 0);
}

const formats = new Map<string, Intl.DateTimeFormat>();

/** What to add to `time` to get the wall clock of an IANA zone. */
export function zoneOffset(time: number, timeZone: string): number {
  if (timeZone === "UTC") return 0;
  const format = formats.get(timeZone) ?? new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });
  formats.set(timeZone, format);
  const [, sign, hours = "0", minutes = "0"] = /GMT([+-])(\d+):(\d+)/.exec(format.format(time)) ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * MINUTE);
}

/** What a zone's wall clock shows at `time`, as in 2026-03-01T09:30:00. */
export function toWallClock(time: number, timeZone: string): string {
  return new Date(time + zoneOffset(time, timeZone)).toISOString().slice(0, "2000-01-01T00:00:00".length);
}

/** The moment at which a zone's wall clock shows `wallClock` (given as if it were UTC). */
export function fromWallClock(wallClock: number, timeZone: string): number {
  return wallClock - zoneOffset(wallClock - zoneOffset(wallClock, timeZone), timeZone);
}

export function isTimeZone(name: string): boolean {
  // The usual answer, without the cost of loading Intl's data.
  if (name === "UTC") return true;
  try {
    new Intl.DateTimeFormat("en", { timeZone: name });
    return true;
  } catch {
    return false;
  }
}
