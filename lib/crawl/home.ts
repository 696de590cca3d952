import { LIMITS } from "../base/limits";
import type { Inspection } from "../inspect/types";
import { ROBOTS_TOKEN } from "../listing/verdict";
import type { Robots } from "../robots/robots";
import type { Site } from "../sites/site";
import { sql } from "../store/database/sql";
import { normalizePath, pathStart } from "../urls/identity";
import { crawlUrl, type Location, locate, twinOrigins } from "../urls/scope";
import { knownPage } from "./frontier";
import { homeLeavesSite, homeRedirectLoop, homeRefused, homeUnreachable } from "./home-errors";
import type { Readers } from "./readers";
import { LONGEST_WAIT_TO_START } from "./robots-file";
import type { Visitor } from "./visitor";

export interface HomeStep {
  location: Location;
  inspection: Inspection;
}

/** The home page and the pages that it redirects to. */
export function homePaths({ id, scope }: Site): string[] {
  const next = sql<string | null>("SELECT redirectTo FROM Page WHERE siteId = ? AND path = ?").pluck();
  const paths: string[] = [];
  let path: string | null | undefined = scope.homePath;
  for (; path && !paths.includes(path) && paths.length <= LIMITS.redirects; path = next.get(id, path)) paths.push(path);
  return paths;
}

/**
 * Fetches the home page through its redirects, and writes nothing. A redirect to a twin of the site's origin is
 * returned, because the twin is then the site; so is one from `/blog/` to `/blog`, which is then the home page. With no
 * page at the end, the crawl fails.
 */
export async function reachHome(
  visitor: Visitor,
  readers: Readers,
  robots: Robots,
): Promise<HomeStep[] | { twin: string } | { homePath: string }> {
  const { scope, id, homePath } = visitor.site;
  const steps: HomeStep[] = [];
  let location: Location = { path: scope.homePath, spelling: homePath };
  while (steps.length <= LIMITS.redirects && !steps.some((step) => step.location.path === location.path)) {
    if (robots.blockedBy(ROBOTS_TOKEN, location.path) !== undefined) return steps;
    const url = crawlUrl(scope, location);
    const inspection = await visitor.inspect(
      readers.taskFor(knownPage(id, location.path) ?? location),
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
    if (origin !== scope.origin && twinOrigins(scope.origin).includes(origin)) return { twin: origin };
    const next = locate(scope, target);
    const bare = target.slice(origin.length);
    if (!next && origin === scope.origin && `${normalizePath(bare)}/` === scope.folder) return { homePath: bare };
    if (!next || (origin !== scope.origin && next.path === location.path)) throw homeLeavesSite(url, target);
    location = next;
  }
  throw homeRedirectLoop(scope.origin + homePath);
}
