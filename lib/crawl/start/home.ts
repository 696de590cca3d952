import { LIMITS } from "../../base/limits";
import type { Inspection } from "../../inspect/types";
import { ROBOTS_TOKEN } from "../../listing/verdict";
import type { Robots } from "../../robots/robots";
import type { Site } from "../../sites/site";
import { knownPage, redirectTargetOf } from "../../store/crawl/frontier";
import { normalizePath, pathStart } from "../../urls/identity";
import { crawlUrl, type Location, locate, originAliases } from "../../urls/scope";
import type { ReadProfiles } from "../client/read-profiles";
import type { SiteClient } from "../client/site-client";
import { homeLeavesSite, homeRedirectLoop, homeRefused, homeUnreachable } from "./home-errors";
import { LONGEST_WAIT_TO_START } from "./robots-file";

export interface HomeStep {
  location: Location;
  inspection: Inspection;
}

/** The home page and the pages that it redirects to. */
export function homePaths({ id, scope }: Site): string[] {
  const paths: string[] = [];
  let path: string | null | undefined = scope.homePath;
  while (path && !paths.includes(path) && paths.length <= LIMITS.redirects) {
    paths.push(path);
    path = redirectTargetOf(id, path);
  }
  return paths;
}

/**
 * Fetches the home page through its redirects, and writes nothing. A redirect to a host alias of the site's origin is
 * returned, because the alias is then the site; so is one from `/blog/` to `/blog`, which is then the home page. With no
 * page at the end, the crawl fails.
 */
export async function reachHome(
  client: SiteClient,
  profiles: ReadProfiles,
  robots: Robots,
): Promise<HomeStep[] | { alias: string } | { homePath: string }> {
  const { scope, id, homePath } = client.site;
  const steps: HomeStep[] = [];
  let location: Location = { path: scope.homePath, spelling: homePath };
  while (steps.length <= LIMITS.redirects && !steps.some((step) => step.location.path === location.path)) {
    if (robots.blockedBy(ROBOTS_TOKEN, location.path) !== undefined) return steps;
    const url = crawlUrl(scope, location);
    const inspection = await client.inspect(
      profiles.taskFor(knownPage(id, location.path) ?? location),
      LONGEST_WAIT_TO_START,
    );
    if (inspection.kind === "failure") throw homeUnreachable(url, inspection);
    steps.push({ location, inspection });
    if (inspection.kind === "unchanged" || (inspection.status < 300 && !inspection.redirectTo)) return steps;
    // `/blog` means `/blog/`, also on a server that doesn't say so.
    const meantFolder = inspection.status === 404 && `${location.path}/` === scope.folder;
    const target = meantFolder ? scope.origin + scope.folder : inspection.redirectTo;
    if (target === undefined) throw homeRefused(url, inspection.status);
    const origin = target.slice(0, pathStart(target));
    if (origin !== scope.origin && originAliases(scope.origin).includes(origin)) return { alias: origin };
    const next = locate(scope, target);
    const bare = target.slice(origin.length);
    if (!next && origin === scope.origin && `${normalizePath(bare)}/` === scope.folder) return { homePath: bare };
    if (!next || (origin !== scope.origin && next.path === location.path)) throw homeLeavesSite(url, target);
    location = next;
  }
  throw homeRedirectLoop(scope.origin + homePath);
}
