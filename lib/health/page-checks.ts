import { LIMITS } from "../base/limits";
import type { Verdict } from "../listing/reasons";
import { isLinked } from "../store/crawl/link-holders";
import { type AuditedPage, auditedPageAt, selfCanonicalCopies } from "../store/health/pages";
import type { FindingReason, Topic } from "./checks";

/** The crawls that read the site's own sitemap as it last stood: a full one, and any quick checks after it. */
export interface OwnSitemapCrawls {
  from: number;
  to: number;
}

export interface AuditContext {
  siteId: number;
  homePaths: string[];
  /** The last crawl that counted every link; 0 if none did. */
  completeCrawl: number;
  sitemapCrawls?: OwnSitemapCrawls;
  /** No page is listed, and not because of the editors. */
  listsNothing: boolean;
  /** A cache of `selfCanonicalCopies` by content hash, so that a large group of copies is read once. */
  copies: Map<number, string[]>;
}

type Fault = [reason: FindingReason, detail?: string | null];
type PageCheck = (page: AuditedPage, context: AuditContext) => Fault | false | undefined;

/** Pages that the site offers for indexing and no editor has excluded. */
const OFFERED: readonly Verdict[] = ["listed", "awaiting-review", "duplicate", "not-canonical"];
const BROKEN: readonly Verdict[] = ["not-found", "soft-404", "unreachable"];
/** The site tells search engines to stay away. */
const CLOSED: readonly Verdict[] = ["robots", "noindex"];
/** Not known to be wrong in a sitemap. */
const UNDECIDED: readonly Verdict[] = ["listed", "awaiting-review", "unchecked", "own-file"];
const MOST_CACHED_COPIES = 50_000;

/** `start` and each address that it redirects to. In a loop, the last repeats an earlier one. */
function redirectSteps(siteId: number, start: string): string[] {
  const steps = [start];
  let next = auditedPageAt(siteId, start)?.redirectTo;
  for (; next && steps.length <= LIMITS.redirects; next = auditedPageAt(siteId, next)?.redirectTo) {
    if (steps.includes(next)) return [...steps, next];
    steps.push(next);
  }
  return steps;
}

const closedSite: PageCheck = ({ verdict, path, evidence }, { homePaths, listsNothing }) => {
  if (CLOSED.includes(verdict)) return (listsNothing || homePaths.includes(path)) && [verdict, evidence];
  return listsNothing && (verdict === "nofollow" || verdict === "not-canonical") && [verdict, evidence];
};

const brokenLink: PageCheck = ({ id, verdict, evidence, linkCount, needsScript }) => {
  // A quick check may have met a new link to a page that the last crawl left with none.
  const fails = BROKEN.includes(verdict) || verdict === "unlinked";
  return (
    fails && linkCount > 0 && !needsScript && isLinked(id) && [verdict === "unlinked" ? "error" : verdict, evidence]
  );
};

const redirectChain: PageCheck = ({ id, verdict, path, namedIn }, { siteId, completeCrawl, homePaths }) => {
  if (verdict !== "redirect") return undefined;
  // Once the links point straight at the final page, the chain is in nobody's way.
  if (!homePaths.includes(path) && (namedIn ?? -1) < completeCrawl && !isLinked(id)) return undefined;
  const steps = redirectSteps(siteId, path);
  const detail = steps.slice(1).join(" → ");
  return new Set(steps).size < steps.length ? ["loop", detail] : steps.length > 2 && ["chain", detail];
};

const badCanonical: PageCheck = ({ verdict, canonical, canonicalIgnored }, { siteId }) => {
  if (canonicalIgnored === "dead") return OFFERED.includes(verdict) && ["to-dead", canonical];
  if (verdict !== "not-canonical" || canonical === null) return undefined;
  const target = auditedPageAt(siteId, redirectSteps(siteId, canonical).at(-1) ?? canonical);
  if (target?.noindex || target?.verdict === "noindex") return ["to-noindex", canonical];
  return target?.verdict === "robots" && ["to-blocked", canonical];
};

const ignoredCanonical: PageCheck = ({ verdict, canonical, canonicalIgnored: cause }) => {
  if (!OFFERED.includes(verdict)) return undefined;
  if (cause === "loop") return ["circular", canonical];
  return (cause === "conflicting" || cause === "unusable") && [cause];
};

function copiesOf(contentHash: number, { siteId, copies }: AuditContext): string[] {
  const found = copies.get(contentHash) ?? selfCanonicalCopies(siteId, contentHash);
  if (copies.size >= MOST_CACHED_COPIES) copies.clear();
  copies.set(contentHash, found);
  return found;
}

const duplicate: PageCheck = (page, context) => {
  // Empty shells all look alike, and regional versions of a page are meant to.
  if (page.needsScript || page.hasAlternates) return undefined;
  if (page.verdict === "duplicate") return ["no-canonical", page.evidence];
  if (page.verdict !== "listed" || page.canonical !== page.path || page.contentHash === null) return undefined;
  const other = copiesOf(page.contentHash, context).find((path) => path !== page.path);
  return other !== undefined && ["self-canonical", other];
};

const orphan: PageCheck = (page, { homePaths, completeCrawl }) => {
  if (page.verdict !== "listed" || page.linkCount > 0 || homePaths.includes(page.path)) return undefined;
  if (page.orphanCrawls > 0) return ["no-links"];
  return page.namedIn !== null && completeCrawl > 0 && (page.foundIn ?? 0) <= completeCrawl && ["only-named"];
};

function isInOwnSitemap({ inSitemap }: AuditedPage, sitemapCrawls: OwnSitemapCrawls): boolean {
  return (inSitemap ?? 0) >= sitemapCrawls.from;
}

/** They see only the pages that `pagesToAuditAfter` picks. */
export const PAGE_CHECKS: [Topic, PageCheck][] = [
  ["closed", closedSite],
  ["broken-links", brokenLink],
  ["bad-canonicals", badCanonical],
  [
    "needs-script",
    ({ verdict, needsScript }) => needsScript && (OFFERED.includes(verdict) || verdict === "soft-404") && ["shell"],
  ],
  ["redirect-chains", redirectChain],
  ["ignored-canonicals", ignoredCanonical],
  ["duplicates", duplicate],
  ["orphans", orphan],
  [
    "sitemap-wrong",
    (page, { sitemapCrawls }) =>
      sitemapCrawls &&
      isInOwnSitemap(page, sitemapCrawls) &&
      !UNDECIDED.includes(page.verdict) && [page.verdict, page.evidence],
  ],
  [
    "sitemap-missing",
    (page, { sitemapCrawls }) =>
      sitemapCrawls &&
      page.verdict === "listed" &&
      !isInOwnSitemap(page, sitemapCrawls) &&
      // A sitemap can't be blamed for a page that came after it.
      (page.foundIn ?? 0) <= sitemapCrawls.to && ["missing"],
  ],
];
