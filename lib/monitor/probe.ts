import { isAppError } from "../base/errors";
import { ReadProfiles } from "../crawl/client/read-profiles";
import { SiteClient } from "../crawl/client/site-client";
import { factsOf } from "../crawl/fetch/facts";
import { chooseCredentials } from "../crawl/start/closed-site";
import { homePaths } from "../crawl/start/home";
import { findMissingPage } from "../crawl/start/probe";
import { downloadRobots } from "../crawl/start/robots-file";
import type { Certificate } from "../http/connect";
import { isRateLimit } from "../inspect/refusals";
import type { Inspection } from "../inspect/types";
import { robotsBlock } from "../listing/verdict";
import { rulesInForce } from "../pages/rules/in-force";
import { parseRobots } from "../robots/robots";
import type { Site } from "../sites/site";
import { latestRobotsVersion } from "../store/monitor/robots-versions";
import { harmsOf, type WatchedPage } from "../store/monitor/watched-pages";
import { type Diagnose, type Diagnosis, diagnoser } from "./harm";
import { isActive } from "./observe";

export interface Probe {
  /** Undefined if the site gave something else in its place. */
  robotsTxt?: string;
  certificate?: Certificate;
  diagnoses: Map<number, Diagnosis>;
}

function diagnoseAnswer(site: Site, page: WatchedPage, inspection: Inspection, diagnose: Diagnose): Diagnosis {
  if (inspection.kind === "unchanged") return "unknown";
  if (inspection.kind === "failure") {
    return isRateLimit(inspection.status) ? "unknown" : { cause: "unreachable", evidence: inspection.problem.message };
  }
  const facts = factsOf(page, inspection, site.scope, homePaths(site).includes(page.path));
  // The site has moved to https or to its `www.` host, which the next crawl follows.
  if (facts.redirectTo === page.path && !inspection.redirectTo?.startsWith(`${site.scope.origin}/`)) return "unknown";
  return diagnose({ ...facts, choice: page.choice });
}

async function askSite(site: Site, pages: WatchedPage[], signal?: AbortSignal): Promise<Probe> {
  const credentials = await chooseCredentials(site, signal);
  const lastText = latestRobotsVersion(site.id)?.text ?? site.robotsTxt;
  const first = new SiteClient(site, { credentials, robots: parseRobots(lastText), signal });
  let client: SiteClient | undefined;
  try {
    const answer = await downloadRobots(first, []);
    const robotsTxt = "text" in answer ? answer.text : undefined;
    const robots = parseRobots(robotsTxt ?? lastText);
    const profiles = await ReadProfiles.open(site, credentials);
    // A page that is back must not be the site's “not found” page. Learning that costs the site a 404.
    const awaitsRepair = pages.some(({ id }) => harmsOf(id).some(isActive));
    const missingPage = awaitsRepair ? await findMissingPage(first, profiles, robots) : undefined;
    client = new SiteClient(site, { credentials, robots, missingPage, signal });
    const diagnose = diagnoser(site, robotsTxt ?? lastText);
    const rules = rulesInForce(site);
    const diagnoses: Probe["diagnoses"] = new Map();
    for (const page of pages) {
      const { path, spelling } = page;
      if (robotsBlock({ robots, robotsAgent: site.settings.listing.robotsAgent }, path) !== undefined) continue;
      if (rules(path).skip && page.choice !== "keep") continue;
      // Not a conditional request, whose 304 would hide a new header.
      const inspection = await client.inspect({ ...profiles.taskFor({ path, spelling }), keepText: false }, 0);
      diagnoses.set(page.id, diagnoseAnswer(site, page, inspection, diagnose));
      if (inspection.kind === "failure" && (isRateLimit(inspection.status) || inspection.retryAfter)) break;
    }
    return { robotsTxt, certificate: first.certificate, diagnoses };
  } finally {
    await Promise.all([first.close(), client?.close()]);
  }
}

/** Reads robots.txt, then these pages one at a time. It changes no page, date or file. */
export async function probeSite(site: Site, pages: WatchedPage[], signal?: AbortSignal): Promise<Probe> {
  try {
    return await askSite(site, pages, signal);
  } catch (error) {
    if (!isAppError(error) || signal?.aborted) throw error;
    // While robots.txt fails, no crawler may fetch any page.
    const failing: Diagnosis = { cause: "unreachable", evidence: error.problem.message };
    return { diagnoses: new Map(pages.map(({ id }) => [id, failing])) };
  }
}
