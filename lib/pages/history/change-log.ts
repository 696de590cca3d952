import * as z from "zod";
import { DAY, fromWallClock, toWallClock } from "../../base/clock";
import { LIMITS } from "../../base/limits";
import { VERDICTS, type Verdict } from "../../listing/reasons";
import type { Site } from "../../sites/site";
import {
  CHANGE_GROUPS,
  type ChangeFilter,
  type ChangeGroup,
  type ChangeKind,
  deleteChangesBefore,
  logEditedPage,
} from "../../store/pages/change-log";

export const CHANGE_LABELS: Record<ChangeKind, string> = {
  new: "New",
  returned: "Back",
  changed: "Changed",
  reverted: "Changed back",
  removed: "Removed",
  excluded: "Excluded",
  included: "Included",
};

/** Pages that came back are counted with the new ones, so the group is not called "New". */
export const GROUP_LABELS: Record<ChangeGroup, string> = { ...CHANGE_LABELS, new: "Added" };

export const changeQuery = z.object({
  /** Days in the site's time zone, both included. */
  from: z.iso.date().optional(),
  to: z.iso.date().optional(),
  crawl: z.int().optional(),
  s: z.string().trim().max(300).optional(),
  status: z.enum(Object.keys(CHANGE_GROUPS) as ChangeGroup[]).optional(),
});

export type ChangeQuery = z.output<typeof changeQuery>;
export type DayRange = Required<Pick<ChangeQuery, "from" | "to">>;

export function toChangeFilter({ id, settings }: Site, { from, to, crawl, s, status }: ChangeQuery): ChangeFilter {
  const [first, last] = from && to && from > to ? [to, from] : [from, to];
  const midnight = (day: string | undefined, later = 0): number | undefined =>
    day === undefined ? undefined : fromWallClock(Date.parse(day) + later, settings.general.timeZone);
  return { siteId: id, crawlId: crawl, start: midnight(first), end: midnight(last, DAY), text: s, group: status };
}

/** The usual ranges, by the site's calendar. */
export function dayRanges({ settings }: Site): Record<"week" | "month" | "lastMonth", DayRange> {
  const today = Date.parse(toWallClock(Date.now(), settings.general.timeZone).slice(0, "2000-01-01".length));
  const firstOfMonth = (day: number): number => new Date(day).setUTCDate(1);
  const range = (...days: [number, number]): DayRange => {
    const [from = "", to = ""] = days.map((day) => new Date(day).toISOString().slice(0, "2000-01-01".length));
    return { from, to };
  };
  const endOfLast = firstOfMonth(today) - DAY;
  return {
    week: range(today - 6 * DAY, today),
    month: range(firstOfMonth(today), today),
    lastMonth: range(firstOfMonth(endOfLast), endOfLast),
  };
}

/** Logs a page that a choice, a rule or a setting takes out of the sitemap or puts in. Call inside `write`. */
export function logVerdictChange(pageId: number, from: Verdict, to: Verdict): void {
  if (to === "listed" && from !== "unchecked") logEditedPage(pageId, "included", null);
  if (from !== "listed") return;
  const isOurs = VERDICTS[to].group === "excluded";
  logEditedPage(pageId, isOurs ? "excluded" : "removed", to);
}

export function pruneChangeLog(): Promise<void> {
  return deleteChangesBefore(Date.now() - LIMITS.historyKept);
}
