import * as z from "zod";
import { SECOND } from "../base/clock";
import { LIMITS } from "../base/limits";
import { NOT_A_PAGE, tidyAddress } from "../pages/input/typed-url";
import { parseRobots, type Robots } from "../robots/robots";
import type { Site } from "../sites/site";
import { scanListedPaths } from "../store/health/pages";
import { groupCounts } from "../store/pages/counts";
import { pathStart, resolveUrl } from "../urls/identity";
import type { Scope } from "../urls/scope";

const EXAMPLES = 10;
/** After this long, the count of listed URLs stops and says how far it got. */
const TIME_LIMIT = 5 * SECOND;

export const robotsTrial = z.object({
  text: z.string().max(LIMITS.robotsBytes, "Search engines read only the first 500 KiB of robots.txt. Shorten it."),
  agent: z.string().trim().min(1, "Name a crawler, such as Googlebot.").max(300),
  urls: z.array(z.string().max(LIMITS.urlLength)).max(100).default([]),
});

export type UrlOutcome = { typed: string } & ({ allowed: boolean; line?: string } | { fault: string });

export interface RobotsOutcome {
  agent: string;
  urls: UrlOutcome[];
  /** How many URLs are listed, how many of those were tried, and how many of those would be blocked. */
  listed: number;
  tried: number;
  blocked: number;
  examples: { id: number; path: string; line: string }[];
}

/** Unlike a crawl, this keeps tracking parameters and takes any folder, since robots.txt can speak of both. */
function tryUrl(scope: Scope, robots: Robots, agent: string, typed: string): UrlOutcome {
  const text = tidyAddress(typed);
  const isOwn = (url?: string): boolean => scope.roots.some(({ origin }) => url?.startsWith(`${origin}/`));
  const readings = [resolveUrl(`//${text}`, scope.origin), resolveUrl(text, `${scope.origin}/`)];
  const url = readings.find(isOwn);
  if (!url) return { typed, fault: NOT_A_PAGE[readings[1] ? "other-site" : "not-an-address"] };
  const rule = robots.decidedBy(agent, url.slice(pathStart(url)));
  return { typed, allowed: rule?.allow ?? true, line: rule?.line };
}

/** What a robots.txt would do to some URLs, and to those that are listed now. It changes and fetches nothing. */
export async function tryRobots(site: Site, trial: z.output<typeof robotsTrial>): Promise<RobotsOutcome> {
  const { agent } = trial;
  const robots = parseRobots(trial.text);
  const urls = [...new Set(trial.urls)].map((typed) => tryUrl(site.scope, robots, agent, typed));
  const { listed } = groupCounts(site.id);
  const outcome: RobotsOutcome = { agent, urls, listed, tried: 0, blocked: 0, examples: [] };
  const deadline = performance.now() + TIME_LIMIT;
  for await (const pages of scanListedPaths(site.id)) {
    for (const { id, path } of pages) {
      const line = robots.blockedBy(agent, path);
      if (line !== undefined && ++outcome.blocked <= EXAMPLES) outcome.examples.push({ id, path, line });
    }
    outcome.tried += pages.length;
    if (performance.now() > deadline) break;
  }
  return outcome;
}
