import type { Robots } from "../robots/robots";
import type { Cleanup } from "./cleanup";
import { CLEANUP_CAUSES, NOT_FETCHED } from "./cleanup";
import { VERDICTS, type Verdict } from "./reasons";
import type { Rules } from "./rules";

/** The token that a site's robots.txt calls this crawler by. */
export const ROBOTS_TOKEN = "Mapwright";
/** A listed page is dropped at this many full crawls in a row that fail to reach it. */
export const FAILURES_TO_DROP = 3;
export const HTML_TYPES: readonly string[] = ["text/html", "application/xhtml+xml"];

type Flag = boolean | number;

/** What is stored of a URL, and the editors' choice on it. */
export interface Facts {
  path: string;
  choice: string | null;
  approved: Flag | null;
  needsReview: Flag;
  ownFile: Flag;
  trap: string | null;
  status: number | null;
  contentType: string | null;
  failure: string | null;
  failures: number;
  noindex: string | null;
  nofollow: string | null;
  unavailableAfter: number | null;
  canonical: string | null;
  redirectTo: string | null;
  softNotFound: Flag;
  /** It fails, and nothing leads to it any more. */
  abandoned?: Flag;
  /** The site has taken it from the public, though a cache may still serve it. */
  withdrawn?: Flag;
  /** JSON: what Clean-up makes of it. */
  cleanup?: string | null;
  /** Its clicks in Google's results. */
  searchClicks?: number | null;
}

/** A URL that was never fetched. */
export const NO_RESPONSE: Omit<Facts, "path" | "choice" | "approved"> = {
  needsReview: false,
  ownFile: false,
  trap: null,
  status: null,
  contentType: null,
  failure: null,
  failures: 0,
  noindex: null,
  nofollow: null,
  unavailableAfter: null,
  canonical: null,
  redirectTo: null,
  softNotFound: false,
};

export interface Policy {
  rules: Rules;
  cleanup: Cleanup;
  robots: Robots;
  robotsAgent: string;
  listNofollow: boolean;
  reviewNewUrls: boolean;
  pageTypes: readonly string[];
  now: number;
}

/** What depends on other pages. */
export interface Relations {
  /** The canonical that it names leads nowhere, or back to it. */
  canonicalIgnored?: boolean;
  /** The path of the page that it is a copy of. */
  duplicateOf?: string;
}

export interface Judgement {
  verdict: Verdict;
  evidence: string | null;
}

const because = (verdict: Verdict, evidence: string | null = null): Judgement => ({ verdict, evidence });

export function isPageType(contentType: string | null, moreTypes: readonly string[]): boolean {
  if (contentType === null) return false;
  return HTML_TYPES.includes(contentType) || contentType === "application/pdf" || moreTypes.includes(contentType);
}

/** Why there is no page to list at this URL, going by the site's answer alone. */
export function answerFault(facts: Facts): Judgement | undefined {
  const { status } = facts;
  const wasThere = status !== null && status < 300;
  if (facts.failure !== null && (!wasThere || facts.failures >= FAILURES_TO_DROP)) {
    return because("unreachable", facts.failure);
  }
  if (status === null) return because("unchecked");
  if (status >= 400)
    return because([401, 403, 407, 451].includes(status) ? "forbidden" : "not-found", `HTTP ${status}`);
  if (status >= 300 || facts.redirectTo !== null) return because("redirect", facts.redirectTo ?? `HTTP ${status}`);
  return undefined;
}

/** The line of robots.txt that keeps a URL out of the sitemap, if one does. */
export function robotsBlock(
  { robots, robotsAgent }: Pick<Policy, "robots" | "robotsAgent">,
  path: string,
): string | undefined {
  return robots.blockedBy(robotsAgent, path) ?? robots.blockedBy(ROBOTS_TOKEN, path);
}

/** What the site itself says against listing a URL, which no editor can override. */
export function siteObjection(facts: Facts, policy: Policy, relations: Relations): Judgement | undefined {
  const { path, unavailableAfter, canonical } = facts;
  const robotsLine = robotsBlock(policy, path);
  if (robotsLine !== undefined) return because("robots", robotsLine);
  if (facts.withdrawn && (facts.status ?? 0) < 300) return because("withdrawn");
  if (facts.trap !== null) return because("trap", facts.trap);
  const fault = answerFault(facts);
  if (fault) return fault;
  if (facts.ownFile) return because("own-file");
  if (!isPageType(facts.contentType, policy.pageTypes)) return because("not-a-page", facts.contentType);
  if (facts.noindex !== null) return because("noindex", facts.noindex);
  if (unavailableAfter !== null && unavailableAfter <= policy.now) {
    return because("noindex", `unavailable_after: ${new Date(unavailableAfter).toISOString()}`);
  }
  if (facts.nofollow !== null && !policy.listNofollow) return because("nofollow", facts.nofollow);
  if (canonical !== null && canonical !== path && !relations.canonicalIgnored)
    return because("not-canonical", canonical);
  return undefined;
}

function unlessAbandoned({ abandoned }: Facts, fault: Judgement): Judgement {
  return abandoned && VERDICTS[fault.verdict].group === "error" ? because("unlinked", fault.evidence) : fault;
}

/** Whether a URL is listed, and if not, why. */
export function judge(facts: Facts, policy: Policy, relations: Relations = {}): Judgement {
  if (facts.choice === "exclude") return because("excluded");
  const kept = facts.choice === "keep";
  const pattern = kept ? undefined : policy.rules(facts.path).excludedBy;
  if (pattern !== undefined) return because("rule", pattern);
  const objection = siteObjection(facts, policy, relations);
  // Searchers who click on a URL show that it is a real page, whatever Clean-up makes of it.
  const finding =
    kept || facts.searchClicks
      ? undefined
      : policy.cleanup(facts.path, facts.cleanup ? JSON.parse(facts.cleanup) : null);
  if (finding && objection?.verdict === "unchecked") return because(finding.reason, `${NOT_FETCHED}${finding.base}`);
  if (objection) return unlessAbandoned(facts, objection);
  if (kept) return because("listed");
  if (facts.softNotFound) return unlessAbandoned(facts, because("soft-404"));
  if (relations.duplicateOf !== undefined) return because("duplicate", relations.duplicateOf);
  if (finding) return because(finding.reason, finding.base ?? CLEANUP_CAUSES[finding.cause]);
  if (facts.needsReview && policy.reviewNewUrls && !facts.approved) return because("awaiting-review");
  return because("listed");
}
