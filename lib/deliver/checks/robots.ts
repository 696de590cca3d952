import { LIMITS } from "../../base/limits";
import { parseRobots, robotsAccess } from "../../robots/robots";
import type { Site } from "../../sites/site";
import type { RobotsCheck } from "../../store/deliver/verification";
import { normalizePath, pathStart, resolveUrl } from "../../urls/identity";
import type { LiveFetcher } from "./fetcher";

const ENGINES = ["Googlebot", "Bingbot"];

export function sameUrl(one: string, other: string): boolean {
  const normal = (url: string): string => url.slice(0, pathStart(url)) + normalizePath(url.slice(pathStart(url)));
  return normal(one) === normal(other);
}

/** Whether the public robots.txt names `sitemaps` and lets engines fetch them and `children`; also all that it names. */
export async function checkRobots(
  site: Site,
  { sitemaps, children }: { sitemaps: string[]; children: string[] },
  fetcher: LiveFetcher,
): Promise<{ check: RobotsCheck; named: string[] }> {
  const { origin } = site.scope.published;
  const url = `${origin}/robots.txt`;
  const answer = await fetcher.get(url, { maxBytes: LIMITS.robotsBytes });
  if ("failure" in answer || robotsAccess(answer.status) === "disallow-all") {
    const detail =
      "failure" in answer
        ? answer.failure
        : `It returns status code ${answer.status}, so engines stay off the whole site.`;
    return { check: { url, state: "unreadable", detail }, named: [] };
  }
  const exists = robotsAccess(answer.status) === "obey-file";
  const robots = parseRobots(exists ? answer.body.toString() : "");
  // Engines take only full addresses here.
  const named = robots.sitemaps.flatMap((line) => resolveUrl(line) ?? []);

  for (const file of [...sitemaps, ...children].filter((one) => one.startsWith(`${origin}/`))) {
    const path = file.slice(origin.length);
    for (const engine of ENGINES) {
      const line = robots.blockedBy(engine, path);
      if (line) return { check: { url, state: "blocked", detail: `“${line}” keeps ${engine} from ${path}.` }, named };
    }
  }
  const unnamed = sitemaps.find((sitemap) => !named.some((line) => sameUrl(line, sitemap)));
  if (!unnamed) return { check: { url, state: "named", detail: "" }, named };
  const detail = exists ? `It has no Sitemap line for ${unnamed}.` : "The site has no robots.txt.";
  return { check: { url, state: "unnamed", detail }, named };
}
