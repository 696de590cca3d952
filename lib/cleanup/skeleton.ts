import { LRUCache } from "lru-cache";
import { hashText } from "../base/hash";
import { parsePath, withoutNumbers } from "../urls/query";
import { isNumber, segmentsOf, wordsOf } from "./text";

/** In characters. A page with more to say is not an empty one. */
const LONGEST_EMPTY_PAGE = 3000;
/** A year, a date without its dashes, or a Unix time. */
const DATE = /^(?:(?:19|2\d)\d\d(?:\d\d){0,2}|\d{9,})$/;
const DOWNLOAD = /\.(?:csv|docx?|epub|m4a|mp[34]|ogg|pdf|xlsx?|zip)(?:$|\?)/i;

const calendarWords = new LRUCache<string, Set<string>>({ max: 20 });

function monthsAndDays(language: string): Set<string> {
  const formats: Intl.DateTimeFormatOptions[] = [
    { month: "long" },
    { month: "short" },
    { weekday: "short", month: "short", day: "numeric" },
    { weekday: "long", month: "long", day: "numeric" },
  ];
  const names =
    calendarWords.get(language) ??
    new Set(
      formats.flatMap((options) => {
        const { format } = new Intl.DateTimeFormat(language, { ...options, timeZone: "UTC" });
        // The 1st to the 12th of successive months fall on every day of the week.
        return Array.from({ length: 24 }, (_, at) => wordsOf(format(Date.UTC(2024, at, at + 1)))).flat();
      }),
    );
  calendarWords.set(language, names);
  return names;
}

/** What a short page says besides its numbers and dates. A calendar's empty months share it, as do pages past the last. */
export interface Skeleton {
  hash: number;
  /** It shows the days of a month, and no figure of its own. */
  isBlankCalendar: boolean;
}

function isShort(lines: readonly string[]): boolean {
  let length = 0;
  for (const line of lines) {
    length += 1 + (line.includes("⟨") ? line.replace(/⟨[^⟩]*⟩/g, "").length : line.length);
    if (length > LONGEST_EMPTY_PAGE) return false;
  }
  return true;
}

/** Null for a page that can't be an empty one of a series. */
export function skeletonOf(path: string, lines: readonly string[], language = "en", hasNext = false): Skeleton | null {
  if (!/\d/.test(path)) return null;
  // A list may answer every page past its last with the last one again, however long that is.
  const isLong = !isShort(lines);
  if (isLong && !(hasNext && path.includes("?"))) return null;
  const withoutClock = lines.map((line) => line.replace(/\b\d\d?:\d\d\b/g, ""));
  const segments = segmentsOf(withoutClock, parsePath(path).pathname);
  const numbersIn = (words: string[]): number[] => words.filter(isNumber).map(Number);
  const own = new Set(numbersIn(wordsOf(`${path} ${lines[0]}`)).flatMap((number) => [number - 1, number, number + 1]));
  const all = new Set(numbersIn(segments.flatMap(({ words }) => words)));
  const isYear = (number: number): boolean => number >= 1900 && number < 3000;
  const dateWords = [...all].some(isYear) ? monthsAndDays(/^[a-z]{2,3}\b/i.exec(language)?.[0] ?? "en") : new Set();
  const shape = withoutNumbers(path);
  const isDatePart = (digits: string): boolean => Number(digits) <= 53 || own.has(Number(digits)) || DATE.test(digits);
  const kept = segments.map(({ target, isImage, words }) => {
    const rest = words.filter((word) => !dateWords.has(word));
    // In a link such as "Mug 17", a number names an item.
    const namesItem = target !== undefined && !rest.every(isNumber);
    const isOwnSeries = target !== undefined && withoutNumbers(target) === shape;
    const isMedia = target && (isImage || DOWNLOAD.test(target) || (words.length === 0 && !target.startsWith("/")));
    // A link labelled with only a number or a date leads to an item if its address says more than that.
    const isDated = target && words.length > 0 && !namesItem && !isOwnSeries;
    const item = isDated
      ? target.replace(/-?\d+/g, (digits) => (isDatePart(digits.replace("-", "")) ? "" : digits))
      : "";
    const keepsNumber = (number: number): boolean =>
      namesItem ? !(isOwnSeries && own.has(number)) : isLong && !isOwnSeries && !own.has(number);
    return (isMedia ? target : item) + rest.filter((word) => !isNumber(word) || keepsNumber(Number(word))).join(" ");
  });
  const isBlankCalendar =
    Array.from({ length: 28 }, (_, day) => day + 1).every((day) => all.has(day)) &&
    [...all].every((number) => number <= 53 || own.has(number) || isYear(number));
  return {
    hash: hashText([...new Set(kept)].filter(Boolean).sort().join("\n"), Number(isBlankCalendar)),
    isBlankCalendar,
  };
}
