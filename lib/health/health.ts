import { plural } from "../base/words";
import { deliveryState } from "../deliver/state";
import type { Site } from "../sites/site";
import { lastFinishedCrawl } from "../store/crawl/crawls";
import type { CrawlNote } from "../store/crawl/types";
import { type Audit, lastAudit } from "../store/health/audits";
import { CHECKS, isOmissionTopic, reasonLabel, TOPICS, type Topic } from "./checks";
import { failingPages, reasonForDoubt } from "./coverage";

export const LEVELS = ["critical", "recommended", "unchecked", "passed"] as const;
export type Level = (typeof LEVELS)[number];

export interface Check {
  topic: Topic;
  level: Level;
  title: string;
  /** What was found, in a sentence or two. */
  found: string;
  /** What that rests on, and when it was seen. Absent if nothing was. */
  basis?: { what: string; at: number };
  /** The number of findings that can be listed, and the same by reason. */
  count: number;
  reasons: { reason: string; label: string; count: number }[];
}

export interface Health {
  crawledAt: number;
  /** Why the checks that found nothing have not passed. */
  doubt?: string;
  checks: Check[];
}

type Outcome = Partial<Pick<Check, "level" | "title" | "found" | "basis">>;

function notYet(topic: Topic, found: string): Outcome {
  return { level: "unchecked", title: CHECKS[topic].subject, found, basis: undefined };
}

function robotsOutcome(site: Site): Outcome {
  const { robots, status, checkedAt } = deliveryState(site);
  if (!robots) {
    const when =
      status === "unpublished" ? "once the sitemaps are published" : "when the live sitemaps are next checked";
    return notYet("robots", `robots.txt is looked at ${when}.`);
  }
  const basis = checkedAt ? { what: "the check of the live sitemaps", at: checkedAt } : undefined;
  if (robots.state === "named")
    return { basis, found: `${robots.url} names the sitemap, and lets search engines fetch it.` };
  if (robots.state === "unnamed")
    return { basis, level: "recommended", title: CHECKS.robots.failed, found: robots.detail };
  const fault = robots.state === "blocked" ? "keeps search engines from the sitemap" : "can't be read";
  return { basis, level: "critical", title: `robots.txt ${fault}`, found: robots.detail };
}

function hostsIn(notes: CrawlNote[], kind: CrawlNote["kind"]): string[] {
  return [...new Set(notes.flatMap((note) => (note.kind === kind ? (note.hosts ?? []) : [])))];
}

function blockedHostsOutcome(site: Site, notes: CrawlNote[]): Outcome | undefined {
  const { render, renderHosts } = site.settings.crawl;
  if (render === "off") return undefined;
  const blocked = hostsIn(notes, "blocked-hosts");
  const still = blocked.filter((host) => !renderHosts.includes(host));
  if (still.length > 0) {
    return { level: "recommended", title: CHECKS["blocked-hosts"].failed, found: `Blocked: ${still.join(", ")}.` };
  }
  if (blocked.length > 0) return notYet("blocked-hosts", "The hosts are allowed now. The next crawl uses them.");
  return { found: "The last crawl blocked no host." };
}

/** Where a check differs from a plain count of findings. Nothing when it does not apply to the site. */
function outcomeOf(topic: Topic, count: number, site: Site, audit: Audit, notes: CrawlNote[]): Outcome | undefined {
  if (topic === "robots") return robotsOutcome(site);
  if (topic === "blocked-hosts") return blockedHostsOutcome(site, notes);
  if (isOmissionTopic(topic)) {
    if (audit.builtAt === undefined) return notYet(topic, "This is checked when the sitemaps are previewed.");
    return { basis: { what: "the sitemaps as last built", at: audit.builtAt } };
  }
  if (topic === "broken-links" && count === 0 && audit.coverage.failing > 0) {
    return notYet(topic, failingPages(audit.coverage.failing));
  }
  if (topic === "orphans" && !audit.complete) return notYet(topic, "This needs a crawl that reaches every page.");
  if (topic === "needs-script" && count > 0) {
    const hosts = hostsIn(notes, "needs-script");
    const from = hosts.length > 0 ? ` Scripts are loaded from ${hosts.join(", ")}.` : "";
    return { found: `Found ${plural(count, "URL")}.${from}` };
  }
  if (topic !== "sitemap-wrong" && topic !== "sitemap-missing") return {};
  if (audit.ownSitemap !== "retired") return audit.ownSitemap === "live" ? {} : undefined;
  const past = topic === "sitemap-wrong" ? `listed ${plural(count, "wrong URL")}` : `missed ${plural(count, "page")}`;
  const found = "The last crawl no longer met that sitemap, so nothing needs doing.";
  return { level: "passed", title: `The sitemap that the site had before ${past}`, found };
}

const COUNTED: Partial<Record<Topic, string>> = { hreflang: "alternate", images: "image", videos: "video" };

/** Every check that applies to a site, the worst first. Nothing before its first audit. */
export function siteHealth(site: Site): Health | undefined {
  const audit = lastAudit(site.id);
  if (!audit) return undefined;
  const notes = lastFinishedCrawl(site.id)?.notes ?? [];
  const { checked, at } = audit.coverage;
  const basis = { what: `${plural(checked, "URL")}, as of the crawl`, at };
  const doubt = reasonForDoubt(site.id, audit.coverage);
  const checks = TOPICS.flatMap((topic): Check | [] => {
    const reasons = Object.entries(audit.counts[topic] ?? {})
      .map(([reason, count]) => ({ reason, label: reasonLabel(topic, reason), count }))
      .sort((a, b) => a.reason.localeCompare(b.reason));
    const count = reasons.reduce((sum, group) => sum + group.count, 0);
    const { level, passed, failed } = CHECKS[topic];
    const plain: Required<Omit<Outcome, "basis">> =
      count > 0
        ? { level, title: failed, found: `Found ${plural(count, COUNTED[topic] ?? "URL")}.` }
        : { level: "passed", title: passed, found: "None was found." };
    const outcome = outcomeOf(topic, count, site, audit, notes);
    if (!outcome) return [];
    const check = { topic, count, reasons, basis, ...plain, ...outcome };
    // A fault stands however little was seen. Only robots.txt is checked without a crawl.
    if (!doubt || check.level !== "passed" || topic === "robots") return check;
    return { ...check, ...notYet(topic, `${doubt} Nothing is wrong in what was seen.`), basis: check.basis };
  });
  return { crawledAt: at, doubt, checks: checks.sort((a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level)) };
}

export type HealthSummary = Record<Exclude<Level, "passed">, number>;

/** How many checks have not passed, by level. Nothing before the site's first audit. */
export function healthSummary(site: Site): HealthSummary | undefined {
  const checks = siteHealth(site)?.checks;
  const count = (level: Level): number => checks?.filter((check) => check.level === level).length ?? 0;
  return checks && { critical: count("critical"), recommended: count("recommended"), unchecked: count("unchecked") };
}
