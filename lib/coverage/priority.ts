import { randomInt } from "node:crypto";
import { DAY } from "../base/clock";
import {
  changedPages,
  droppedPagesNotAskedSince,
  listedPageIdAfter,
  pagesAskedBefore,
  pagesNeverAsked,
  pagesNotAskedSince,
} from "../store/coverage/due";
import { verdictCounts } from "../store/pages/counts";
import type { PageAddress } from "../store/submit/pages";
import { pacificMidnight } from "./pacific-time";

const RECHECK_AFTER = 3 * DAY;
/** For how long a page counts as new or changed. */
const RECENT = 14 * DAY;
const NO_LAST_ID = Number.MAX_SAFE_INTEGER;

/**
 * Pages never asked about, at even steps through the sitemap from a random start. Taken in the order of the crawl, they
 * would be a large site's best linked pages, and its indexed share would look better than it is.
 */
function sampleNeverAsked(siteId: number, count: number): PageAddress[] {
  const step = Math.floor((verdictCounts(siteId).listed ?? 0) / count);
  const sample: PageAddress[] = [];
  let from = step > 1 ? listedPageIdAfter(siteId, 0, 1 + randomInt(step)) : undefined;
  while (from !== undefined) {
    const next = listedPageIdAfter(siteId, from, step);
    sample.push(...pagesNeverAsked(siteId, from - 1, (next ?? NO_LAST_ID) - 1, 1));
    from = next;
  }
  return sample.length >= count ? sample : [...sample, ...pagesNeverAsked(siteId, 0, NO_LAST_ID, count)];
}

function alternate<Item>(first: Item[], second: Item[]): Item[] {
  const length = Math.max(first.length, second.length);
  return Array.from({ length }, (_, at) => [first[at], second[at]].filter((item) => item !== undefined)).flat();
}

/**
 * The pages to inspect next: key pages once a day, then new and changed ones. What is left goes in turns to pages never
 * inspected and to rechecks, since a large site never runs out of the first, and only the second shows a page dropping out.
 */
export function pagesToInspect(siteId: number, keyPageIds: number[], count: number): PageAddress[] {
  const now = Date.now();
  const [today, askedBefore] = [pacificMidnight(now), now - RECHECK_AFTER];
  const rechecks = [
    ...droppedPagesNotAskedSince(siteId, today, count),
    ...pagesAskedBefore(siteId, askedBefore, count),
  ];
  const inOrder = [
    ...pagesNotAskedSince(keyPageIds, today),
    ...changedPages(siteId, { since: now - RECENT, askedBefore }, count),
  ];
  const left = count - inOrder.length;
  // The sample is asked for at the size that will be used, as a part of it would cover only a part of the site.
  const sampleSize = Math.max(left - rechecks.length, Math.ceil(left / 2));
  const rest = left > 0 ? alternate(sampleNeverAsked(siteId, sampleSize), rechecks) : [];
  return [...new Map([...inOrder, ...rest].map((page) => [page.path, page])).values()].slice(0, count);
}
