import { LIMITS } from "../base/limits";
import type { Page } from "../generated/prisma/client";
import type { Verdict } from "../listing/reasons";
import { sql } from "../store/database/sql";
import type { FindingReason, Topic } from "./checks";

type Column =
  | "id"
  | "path"
  | "evidence"
  | "canonical"
  | "canonicalIgnored"
  | "redirectTo"
  | "noindex"
  | "contentHash"
  | "linkCount"
  | "orphanCrawls"
  | "foundIn"
  | "namedIn"
  | "inSitemap";

export interface AuditedPage extends Pick<Page, Column> {
  verdict: Verdict;
  needsScript: number;
  hasAlternates: number;
}

export const AUDITED_COLUMNS = `p.id, p.path, p.verdict, p.evidence, p.canonical, p.canonicalIgnored, p.redirectTo,
  p.noindex, p.contentHash, p.linkCount, p.orphanCrawls, p.foundIn, p.namedIn, p.inSitemap, p.needsScript, p.hasAlternates`;

/** The crawls that read the site's own sitemap as it last stood: a full one, and any quick checks after it. */
export interface SitemapEdition {
  from: number;
  to: number;
}

export interface AuditContext {
  siteId: number;
  homePaths: string[];
  /** The last crawl that counted every link; 0 if none did. */
  completeCrawl: number;
  edition?: SitemapEdition;
  /** By content hash, two listed copies that name themselves. Kept, so that a large group is read once. */
  claimants: Map<number, string[]>;
}

type Fault = [reason: FindingReason, detail?: string | null];
type Test = (page: AuditedPage, context: AuditContext) => Fault | false | undefined;

/** Pages that the site offers for indexing and no editor has excluded. */
const OFFERED: readonly Verdict[] = ["listed", "awaiting-review", "duplicate", "not-canonical"];
const BROKEN: readonly Verdict[] = ["not-found", "soft-404", "unreachable"];
/** Not known to be wrong in a sitemap. */
const UNDECIDED: readonly Verdict[] = ["listed", "awaiting-review", "unchecked", "own-file"];
const MOST_CLAIMANTS = 50_000;

function pageAt(siteId: number, path: string): AuditedPage | undefined {
  return sql<AuditedPage>(`SELECT ${AUDITED_COLUMNS} FROM Page p WHERE siteId = ? AND path = ?`).get(siteId, path);
}

/** `start` and each address that it redirects to. In a loop, the last repeats an earlier one. */
function route(siteId: number, start: string): string[] {
  const steps = [start];
  let next = pageAt(siteId, start)?.redirectTo;
  for (; next && steps.length <= LIMITS.redirects; next = pageAt(siteId, next)?.redirectTo) {
    if (steps.includes(next)) return [...steps, next];
    steps.push(next);
  }
  return steps;
}

const redirectChain: Test = ({ verdict, path }, { siteId }) => {
  if (verdict !== "redirect") return undefined;
  const steps = route(siteId, path);
  const detail = steps.slice(1).join(" → ");
  return new Set(steps).size < steps.length ? ["loop", detail] : steps.length > 2 && ["chain", detail];
};

const badCanonical: Test = ({ verdict, canonical, canonicalIgnored }, { siteId }) => {
  if (canonicalIgnored === "dead") return OFFERED.includes(verdict) && ["to-dead", canonical];
  if (verdict !== "not-canonical" || canonical === null) return undefined;
  const target = pageAt(siteId, route(siteId, canonical).at(-1) ?? canonical);
  if (target?.noindex || target?.verdict === "noindex") return ["to-noindex", canonical];
  return target?.verdict === "robots" && ["to-blocked", canonical];
};

const ignoredCanonical: Test = ({ verdict, canonical, canonicalIgnored: cause }) => {
  if (!OFFERED.includes(verdict)) return undefined;
  if (cause === "loop") return ["circular", canonical];
  return (cause === "conflicting" || cause === "unusable") && [cause];
};

function claimantsOf(contentHash: number, { siteId, claimants }: AuditContext): string[] {
  const found =
    claimants.get(contentHash) ??
    sql<string>(
      `SELECT path FROM Page INDEXED BY Page_siteId_contentHash_idx
       WHERE siteId = ? AND contentHash = ? AND verdict = 'listed' AND canonical = path LIMIT 2`,
    )
      .pluck()
      .all(siteId, contentHash);
  if (claimants.size >= MOST_CLAIMANTS) claimants.clear();
  claimants.set(contentHash, found);
  return found;
}

const duplicate: Test = (page, context) => {
  // Empty shells all look alike, and regional versions of a page are meant to.
  if (page.needsScript || page.hasAlternates) return undefined;
  if (page.verdict === "duplicate") return ["no-canonical", page.evidence];
  if (page.verdict !== "listed" || page.canonical !== page.path || page.contentHash === null) return undefined;
  const twin = claimantsOf(page.contentHash, context).find((path) => path !== page.path);
  return twin !== undefined && ["self-canonical", twin];
};

const orphan: Test = (page, { homePaths, completeCrawl }) => {
  if (page.verdict !== "listed" || page.linkCount > 0 || homePaths.includes(page.path)) return undefined;
  if (page.orphanCrawls > 0) return ["unlinked"];
  return page.namedIn !== null && completeCrawl > 0 && (page.foundIn ?? 0) <= completeCrawl && ["only-named"];
};

function isInEdition({ inSitemap }: AuditedPage, edition: SitemapEdition): boolean {
  return (inSitemap ?? 0) >= edition.from;
}

export const TESTS: [Topic, Test][] = [
  [
    "broken-links",
    (page) => BROKEN.includes(page.verdict) && page.linkCount > 0 && !page.needsScript && [page.verdict, page.evidence],
  ],
  ["bad-canonicals", badCanonical],
  [
    "needs-script",
    ({ verdict, needsScript }) => needsScript > 0 && (OFFERED.includes(verdict) || verdict === "soft-404") && ["shell"],
  ],
  ["redirect-chains", redirectChain],
  ["ignored-canonicals", ignoredCanonical],
  ["duplicates", duplicate],
  ["orphans", orphan],
  [
    "sitemap-wrong",
    (page, { edition }) =>
      edition && isInEdition(page, edition) && !UNDECIDED.includes(page.verdict) && [page.verdict, page.evidence],
  ],
  [
    "sitemap-missing",
    (page, { edition }) =>
      edition &&
      page.verdict === "listed" &&
      !isInEdition(page, edition) &&
      // A sitemap can't be blamed for a page that came after it.
      (page.foundIn ?? 0) <= edition.to && ["missing"],
  ],
];

/** Lets the database skip the pages that are sure to pass every test. `:edition` is `from`, or 0 with no sitemap. */
export const SUSPECT = `p.verdict <> 'listed' OR p.linkCount = 0 OR p.needsScript OR p.canonicalIgnored IS NOT NULL
  OR coalesce(p.inSitemap, 0) < :edition
  OR (p.canonical = p.path AND EXISTS (
    SELECT 1 FROM Page t WHERE t.siteId = p.siteId AND t.contentHash = p.contentHash AND t.id <> p.id))`;
