import type { NamedProblem, Problem } from "../../base/errors";
import type { Crawl as CrawlRow } from "../../generated/prisma/client";

export type CutShortBy = "stopped" | "max-pages" | "budget" | "url-limit" | "challenge" | "outage";

export type SourceOutcome = "read" | "ours" | "absent" | "broken";

/** What a crawl needs in order to resume, besides each page's record of the crawl that last handled it. */
export interface CrawlProgress {
  /** What a quick check was asked for. */
  paths?: string[];
  discover?: boolean;
  /** The sitemaps and feeds that are dealt with, by address, until all are. */
  sources?: Record<string, SourceOutcome>;
  /** The last known page that was rechecked, after which the next crawl on a budget goes on. */
  rotation?: number;
  /** Counts the full crawls, so that each rechecks other unlisted URLs. */
  turn?: number;
  /** The site answered for robots.txt with a refusal or a page, and not with rules or a 404. */
  robotsRefused?: true;
  /** The certificate that the site showed, over https. */
  certificate?: { validFrom: number; validTo: number };
  /** How many URLs gave no answer: a network failure, a server error or a lock-out. */
  failed?: number;
  /** The time that this crawl gives to what it found changed. */
  settledAt?: number;
}

/** What a crawl could find. A page is new only if a complete crawl with the same reach did not find it. */
export interface Reach {
  /** A hash of the reader's version, the scope, the robots rules, the don't-fetch rules and the rendering. */
  rules: number;
  /** The sitemaps, feeds and APIs that were read in full. */
  sources: string[];
}

/** Something that a crawl met and an editor should know of. It did not stop the crawl. */
export interface CrawlNote extends Problem {
  kind:
    | "broken-source"
    | "trap"
    | "cut-short"
    | "unreachable"
    | "outage"
    | "challenge"
    | "login-wall"
    | "ignored-canonical"
    | "canonical-to-home"
    | "needs-script"
    | "blocked-hosts"
    | "clean-param"
    | "large-page"
    | "large-robots"
    | "robots-refused"
    | "credentials-not-sent"
    | "long-delay"
    | "moved";
  /** A "don't fetch" rule that would end the trap. */
  pattern?: string;
  /** The hosts that pages load scripts or data from. */
  hosts?: string[];
  /** Parameters that robots.txt says don't change a page. */
  parameters?: string[];
}

export interface Crawl
  extends Omit<CrawlRow, "kind" | "state" | "phase" | "progress" | "cutShortBy" | "reach" | "problem" | "notes"> {
  kind: "full" | "quick";
  state: "running" | "paused" | "finished" | "failed";
  phase: "start" | "sources" | "fetch" | "settle" | "done";
  progress: CrawlProgress;
  cutShortBy: CutShortBy | null;
  reach: Reach | null;
  problem: NamedProblem | null;
  notes: CrawlNote[];
}
