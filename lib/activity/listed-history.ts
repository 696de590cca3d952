import { DAY } from "../base/clock";
import { LIMITS } from "../base/limits";
import { type ListedOnDay, listedCountsBetween, listedTotal, saveListedCounts } from "../store/listed-counts";

function today(): number {
  return Math.floor(Date.now() / DAY) * DAY;
}

/** Stores what each site lists now as today's figure, and forgets the oldest days. */
export function noteListedCounts(): Promise<void> {
  return saveListedCounts(today(), today() - LIMITS.historyKept);
}

/** The sites' total on each stored day, oldest first, ending with what it is now. */
export function listedHistory(siteIds: number[], days: number): ListedOnDay[] {
  return [
    ...listedCountsBetween(siteIds, today() - days * DAY, today()),
    { day: today(), count: listedTotal(siteIds) },
  ];
}
