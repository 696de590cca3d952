import { type FetchedCause, isFetchedCause } from "../listing/incident-causes";
import { canonicalFault } from "../listing/relations";
import { type Facts, type Policy, siteObjection } from "../listing/verdict";
import { listingPolicy } from "../pages/rules/in-force";
import { parseRobots } from "../robots/robots";
import type { Site } from "../sites/site";
import { latestRobotsVersion } from "../store/monitor/robots-versions";
import { pageToJudge } from "../store/pages/verdicts";
import { displayPath } from "../urls/identity";

export interface Harm {
  cause: FetchedCause;
  evidence: string;
}

/** "unknown" is an answer that shows neither harm nor repair. */
export type Diagnosis = Harm | "well" | "unknown";

export type Diagnose = (facts: Facts) => Diagnosis;

/** What held of a page while it was in the sitemap. */
export const WHEN_WELL: Record<FetchedCause, string> = {
  noindex: "Indexable",
  robots: "Allowed by robots.txt",
  "not-canonical": "Its own canonical",
  redirect: "Loaded without a redirect",
  "not-found": "Loaded normally",
  "soft-404": "Showed its own content",
  unreachable: "Loaded normally",
};

function inWords(cause: FetchedCause, evidence: string, { status }: Facts): string {
  if (cause === "not-canonical") return `Canonical: ${displayPath(evidence)}`;
  if (cause !== "redirect" || evidence.startsWith("HTTP ")) return evidence;
  return `${(status ?? 0) >= 300 ? `HTTP ${status}` : "Meta refresh"} to ${displayPath(evidence)}`;
}

/** Reads what the site itself says of a page, whatever the editors have chosen for it. */
export function diagnoser(site: Site, robotsTxt = latestRobotsVersion(site.id, { confirmed: true })?.text): Diagnose {
  // A page that expires as it said it would, or that is nofollow, has come to no harm.
  const policy: Policy = {
    ...listingPolicy(site, parseRobots(robotsTxt ?? site.robotsTxt)),
    listNofollow: true,
    now: 0,
  };
  return (facts) => {
    const canonicalIgnored = canonicalFault(facts, (path) => pageToJudge(site.id, path)) !== undefined;
    const objection = siteObjection(facts, policy, { canonicalIgnored });
    if (facts.failure !== null && objection?.verdict !== "robots")
      return { cause: "unreachable", evidence: facts.failure };
    if (!objection) {
      if (!facts.softNotFound || facts.choice === "keep") return "well";
      return { cause: "soft-404", evidence: "Shows the site's “not found” page" };
    }
    // A page that locks visitors out is `unreachable` first and `forbidden` later, which is one harm.
    const cause = objection.verdict === "forbidden" ? "unreachable" : objection.verdict;
    return isFetchedCause(cause) ? { cause, evidence: inWords(cause, objection.evidence ?? "", facts) } : "unknown";
  };
}
