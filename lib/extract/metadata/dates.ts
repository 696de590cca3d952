import { DAY, fromWallClock, HOUR, MINUTE, SECOND, wholeSeconds } from "../../base/clock";

const EARLIEST = Date.UTC(1995, 0, 1);
const LONGEST_DATE = 80;
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
/** Hours east of Greenwich: the names in RFC 822, and others that have one usual meaning. */
const ZONE_NAMES: Record<string, number> = {
  ...{ z: 0, ut: 0, utc: 0, gmt: 0, est: -5, edt: -4, cst: -6, cdt: -5, mst: -7, mdt: -6, pst: -8, pdt: -7 },
  ...{ wet: 0, west: 1, bst: 1, cet: 1, cest: 2, eet: 2, eest: 3, msk: 3, jst: 9, kst: 9, aest: 10, aedt: 11 },
};

const TIME = String.raw`(?<hour>\d\d?):(?<minute>\d\d)(?::(?<second>\d\d)(?:[.,]\d+)?)? ?(?<half>[ap]m)?`;
const ZONE = String.raw` ?(?<zone>[a-z]{1,4})? ?(?<offset>[+-]\d\d?(?::?\d\d)?)?(?: \(.*\)|\[.*\]| [a-z]{3,4})?`;
const CLOCK = `(?:(?:t|,? (?:at |- )?)${TIME})?${ZONE}`;
const WEEKDAY = String.raw`(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ?)?`;
const MONTH_NAME = String.raw`(?<month>[a-z]{3,9})\.?`;
const DAY_NUMBER = String.raw`(?<day>\d\d?)(?:st|nd|rd|th)?`;
const FORMS = [
  String.raw`(?<year>\d{4})[-/](?<month>\d\d?)[-/](?<day>\d\d?)${CLOCK}`,
  String.raw`(?<year>\d{4})(?:-(?<month>\d\d))?`,
  String.raw`(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)(?:t(?<hour>\d\d):?(?<minute>\d\d):?(?<second>\d\d)?${ZONE})?`,
  String.raw`${WEEKDAY}${DAY_NUMBER}[ -]${MONTH_NAME},?[ -](?<year>\d{4}|\d\d)${CLOCK}`,
  String.raw`${WEEKDAY}${MONTH_NAME} ${DAY_NUMBER},? (?<year>\d{4})${CLOCK}`,
  String.raw`${WEEKDAY}${MONTH_NAME} ${DAY_NUMBER} ${TIME}${ZONE} (?<year>\d{4})`,
  String.raw`(?<day>\d\d?)\.(?<month>\d\d?)\.(?<year>\d{4})${CLOCK}`,
].map((form) => new RegExp(`^${form}$`));

type Parts = Partial<Record<string, string>>;

function wallClockOf(parts: Parts): number | undefined {
  const { year: yearText = "", month: monthText = "1", half } = parts;
  const shortYear = yearText.length === 2 ? Number(yearText) : undefined;
  const year = shortYear === undefined ? Number(yearText) : shortYear + (shortYear < 70 ? 2000 : 1900);
  const month = /^\d/.test(monthText) ? Number(monthText) - 1 : MONTHS.indexOf(monthText.slice(0, 3));
  const day = Number(parts.day ?? 1);
  const hour = half ? (Number(parts.hour) % 12) + (half === "pm" ? 12 : 0) : Number(parts.hour ?? 0);
  const minute = Number(parts.minute ?? 0);
  const second = Number(parts.second ?? 0);
  const midnight = new Date(Date.UTC(year, month, day));
  if (midnight.getUTCFullYear() !== year || midnight.getUTCMonth() !== month) return undefined;
  if (hour * 60 + minute > 24 * 60 || minute > 59 || second > 60) return undefined;
  return midnight.getTime() + hour * HOUR + minute * MINUTE + second * SECOND;
}

function offsetOf({ zone, offset }: Parts): number | undefined {
  if (offset) {
    const [, sign, hours, minutes = "0"] = /^([+-])(\d\d?):?(\d\d)?$/.exec(offset) ?? [];
    return (sign === "-" ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * MINUTE);
  }
  const hours = ZONE_NAMES[zone ?? ""];
  return hours === undefined ? undefined : hours * HOUR;
}

/**
 * Reads W3C, ISO 8601, RFC 822 and HTTP dates, English ones and Unix times, to the second.
 * Not Date.parse, which finds a date in "Page 12" and reads one without a zone in the server's.
 */
export function parseDate(text: string, timeZone: string): number | undefined {
  const date = text.trim().replace(/\s+/g, " ").toLowerCase();
  if (date.length > LONGEST_DATE) return undefined;
  if (/^1\d{9}(?:\d{3})?$/.test(date)) return Number(date.slice(0, 10)) * SECOND;
  for (const form of FORMS) {
    const parts = form.exec(date)?.groups;
    if (!parts) continue;
    const wallClock = wallClockOf(parts);
    if (wallClock === undefined) return undefined;
    const offset = offsetOf(parts);
    if (offset === undefined) return fromWallClock(wallClock, timeZone);
    return Math.abs(offset) < DAY ? wallClock - offset : undefined;
  }
  return undefined;
}

/** Nothing for a date before 1995 or more than a day ahead. One less than a day ahead becomes now. */
export function credibleDate(time: number | undefined, now: number): number | undefined {
  if (time === undefined || !(time >= EARLIEST && time <= now + DAY)) return undefined;
  return wholeSeconds(Math.min(time, now));
}

/** Many templates print the time of the request where a date belongs. `responded` has our clock's time and the server's. */
function isRequestTime(time: number, responded: readonly number[]): boolean {
  return responded.some((now) => Math.abs(time - now) <= MINUTE);
}

/** Passes over dates that are only the time of the response, if that is given. */
export function firstCredibleDate(
  texts: Iterable<string | undefined>,
  timeZone: string,
  responded: readonly number[] = [],
): number | undefined {
  for (const text of texts) {
    const time = text ? parseDate(text, timeZone) : undefined;
    const date = time === undefined || isRequestTime(time, responded) ? undefined : credibleDate(time, Date.now());
    if (date !== undefined) return date;
  }
  return undefined;
}
