import { HOUR, MINUTE, SECOND } from "../base/clock";
import { formatCount, plural } from "../base/words";
import { paceFor } from "../crawl/client/site-client";
import { parseRobots } from "../robots/robots";
import type { Site } from "../sites/site";
import type { Crawl } from "../store/crawl/types";

const PHASES = {
  start: "Reading robots.txt and the home page.",
  sources: "Reading the site's own sitemaps and feeds.",
  settle: "Working out which URLs belong in the sitemap, and their dates.",
  done: "Finishing the crawl.",
};

/** A shorter interval than this is hardly noticed. */
const NOTICEABLE_INTERVAL = SECOND;

function timeLeft({ found, fetched, rate }: Crawl): string | false {
  const left = ((found - fetched) / rate) * SECOND;
  if (!Number.isFinite(left) || left < MINUTE) return false;
  const time = left < 2 * HOUR ? plural(Math.round(left / MINUTE), "minute") : plural(left / HOUR, "hour");
  return `At this pace, the rest takes about ${time}.`;
}

function reasonForPace(site: Site): string | false {
  const { interval } = paceFor(site, parseRobots(site.robotsTxt));
  if (interval < NOTICEABLE_INTERVAL) return false;
  const source = paceFor(site).interval === interval ? "The crawl speed in Settings" : "The site's robots.txt";
  return `${source} allows one request every ${plural(Math.round(interval / SECOND), "second")}.`;
}

/** What a running crawl is doing, and what keeps it from going faster. */
export function describeRunningCrawl(site: Site, crawl: Crawl): string {
  const { phase, found, fetched } = crawl;
  if (phase === "start" || phase === "settle" || phase === "done") return PHASES[phase];
  const doing =
    phase === "sources"
      ? [PHASES.sources]
      : [`Fetched ${formatCount(fetched)} of the ${plural(found, "URL")} found so far.`, timeLeft(crawl)];
  return [...doing, reasonForPace(site)].filter(Boolean).join(" ");
}
