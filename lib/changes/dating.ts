import { DAY, MINUTE, wholeSeconds } from "../base/clock";

export const DATE_SOURCES = {
  page: "the page's own modified date",
  sitemap: "the site's own sitemap",
  feed: "the site's feed",
  wordpress: "the WordPress API",
  published: "the page's own publication date",
  header: "the server's Last-Modified header",
  "first-seen": "the crawl that first found the page",
  crawl: "the crawl that saw the change",
  editor: "an editor",
} as const;

export type DateSource = keyof typeof DATE_SOURCES;

export interface Dated {
  date: number | null;
  dateSource: DateSource | null;
}

/** The dates that the site gives for a page, each credible taken alone. */
export interface DateClaims {
  statedModified: number | null;
  sitemapDate: number | null;
  sourceDate: number | null;
  sourceKind: string | null;
  statedPublished: number | null;
  headerDate: number | null;
}

export interface Period {
  from: number;
  to: number;
}

/** The times that most pages share, which say when the site was deployed and nothing of any page. */
export interface DeployTimes {
  sitemap?: Period;
  header?: Period;
}

const DEPLOY_WINDOW = 10 * MINUTE;
const FEWEST_DEPLOYED = 5;

/** The period in which the dates of most of `pageCount` pages lie to within ten minutes, if there is one. */
export function sharedPeriod(dates: ArrayLike<number>, pageCount: number): Period | undefined {
  const sorted = Float64Array.from(dates).sort();
  const needed = Math.max(FEWEST_DEPLOYED, Math.floor(pageCount / 2) + 1);
  let period: Period | undefined;
  for (let first = 0; first + needed <= sorted.length; first++) {
    const [from = 0, to = 0] = [sorted[first], sorted[first + needed - 1]];
    if (to - from <= DEPLOY_WINDOW) period = { from: period?.from ?? from, to };
  }
  return period;
}

function outside(period: Period | undefined, date: number | null): number | null {
  return period && date !== null && date >= period.from && date <= period.to ? null : date;
}

/** The first credible date, in the order of trust. It is never earlier than the publication, as a scheduled post's can be. */
export function declaredDate(claims: DateClaims, deploys: DeployTimes): Dated {
  const candidates: [DateSource, number | null][] = [
    ["page", claims.statedModified],
    ["sitemap", outside(deploys.sitemap, claims.sitemapDate)],
    [claims.sourceKind === "wordpress" ? "wordpress" : "feed", claims.sourceDate],
    ["published", claims.statedPublished],
    ["header", outside(deploys.header, claims.headerDate)],
  ];
  const [dateSource, date] = candidates.find(([, claimed]) => claimed !== null) ?? [null, null];
  if (date === null) return { date, dateSource: null };
  const published = claims.statedPublished ?? date;
  return { date: wholeSeconds(Math.max(date, published)), dateSource: published > date ? "published" : dateSource };
}

/** A page's first date. One is made up only for a page that is known not to have been there before. */
export function firstDate(declared: Dated, novel: boolean, crawlTime: number): Dated {
  return declared.date === null && novel ? { date: wholeSeconds(crawlTime), dateSource: "first-seen" } : declared;
}

/**
 * The declared date if it has moved on. A page with no date may have declared one all along, unread until a newer
 * reader came: that counts only if it is no older than `lastSeen`, when the page was still unchanged.
 */
export function dateAfterChange(declared: Dated, oldDate: number | null, crawlTime: number, lastSeen = 0): Dated {
  // Some dates have no time of day.
  const movedOn = declared.date !== null && declared.date > (oldDate ?? lastSeen - DAY);
  return movedOn ? declared : { date: wholeSeconds(crawlTime), dateSource: "crawl" };
}
