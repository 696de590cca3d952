import { compileCleanup, isNotFetched } from "../../listing/cleanup";
import { CLEANUP_REASONS, isExcluded, VERDICTS, type Verdict } from "../../listing/reasons";
import { judge, NO_RESPONSE } from "../../listing/verdict";
import type { Site } from "../../sites/site";
import { findingOf } from "../../store/cleanup/survey";
import { readChoice } from "../../store/pages/choices";
import { readRows, type UrlRow } from "../../store/pages/list/rows";
import { findPageId } from "../../store/pages/pages";
import { isInVersion } from "../../store/pages/published";
import { pageToJudge } from "../../store/pages/verdicts";
import { NOT_A_PAGE, parseTypedUrl } from "../input/typed-url";
import { listingPolicy } from "../rules/in-force";

/** Why a URL is or is not in the sitemap, in words for an editor. */
export interface UrlExplanation {
  label: string;
  tone: "success" | "info" | "warning" | "error";
  sentence: string;
  remedy: string;
  verdict?: Verdict;
  evidence?: string | null;
  /** The group that Clean-up removed it with. */
  cleanupGroup?: string;
  /** Set for any URL in the site's scope. */
  path?: string;
  /** Set once the URL is stored. */
  page?: UrlRow;
  /** The published sitemap does not reflect the verdict yet. */
  awaitsPublishing?: boolean;
  /** What would still keep it out if the editors' exclusion were lifted. */
  otherReason?: { verdict: Verdict; evidence: string | null };
}

export const GROUP_TONES = {
  listed: "success",
  excluded: "info",
  waiting: "warning",
  unchecked: "info",
  "non-indexable": "info",
  error: "error",
} as const;

function explainVerdict(verdict: Verdict, evidence: string | null): UrlExplanation {
  const { label, sentence, remedy, group } = VERDICTS[verdict];
  if (!isNotFetched(evidence)) return { label, sentence, remedy, tone: GROUP_TONES[group], verdict, evidence };
  return {
    label: "Not fetched",
    tone: "info",
    sentence: `Clean-up did not fetch this URL. Its status, “${label}”, is presumed from others like it.`,
    remedy: "If it may be a real page, check it now.",
    verdict,
    evidence,
  };
}

function cleanupGroupOf({ settings }: Site, { id, path, verdict, evidence }: UrlRow): string | undefined {
  if (!CLEANUP_REASONS.includes(verdict) && !isNotFetched(evidence)) return undefined;
  return compileCleanup(settings.cleanup)(path, findingOf(id))?.group;
}

function isPublished({ liveVersion }: Site, pageId: number): boolean {
  return liveVersion !== null && isInVersion(pageId, liveVersion);
}

function reasonBesidesExclusion(site: Site, { path, verdict }: UrlRow): UrlExplanation["otherReason"] {
  const facts = isExcluded(verdict) && pageToJudge(site.id, path);
  if (!facts) return undefined;
  const canonicalIgnored = facts.canonicalIgnored !== null;
  const found = judge({ ...facts, choice: "keep" }, listingPolicy(site), { canonicalIgnored });
  return found.verdict === "listed" || found.verdict === "unchecked" ? undefined : found;
}

export function explainPage(site: Site, page: UrlRow): UrlExplanation {
  const explanation = {
    ...explainVerdict(page.verdict, page.evidence),
    path: page.path,
    page,
    cleanupGroup: cleanupGroupOf(site, page),
    otherReason: reasonBesidesExclusion(site, page),
  };
  const listed = page.verdict === "listed";
  if (listed === isPublished(site, page.id)) return explanation;
  if (!listed) {
    const sentence = `${explanation.sentence} It is still in the published sitemap, and leaves it at the next publication.`;
    return { ...explanation, sentence, awaitsPublishing: true };
  }
  const since = site.liveVersion === null ? "nothing has been published yet" : "it is not in the published version yet";
  return {
    ...explanation,
    label: "In next sitemap",
    tone: "info",
    sentence: `This page belongs in the sitemap, but ${since}.`,
    remedy: "It goes in at the next publication.",
    awaitsPublishing: true,
  };
}

/** Rules, choices and robots.txt apply to an address before any crawl has met it. */
function explainUnknown(site: Site, path: string): UrlExplanation {
  const facts = { ...NO_RESPONSE, path, choice: readChoice(site.id, path).listing, approved: false };
  const { verdict, evidence } = judge(facts, listingPolicy(site));
  if (verdict !== "unchecked") return { ...explainVerdict(verdict, evidence), path };
  return {
    label: "Not found by a crawl",
    tone: "warning",
    sentence: "No crawl has met this URL: no page that was read links to it, and no sitemap or feed names it.",
    remedy: "If the page is there, add it here, and link to it from the site so that visitors find it too.",
    path,
  };
}

/** Why any typed address is, or is not, in the site's sitemap. */
export function explainUrl(site: Site, text: string): UrlExplanation {
  const typed = parseTypedUrl(site.scope, text);
  if (typed.kind !== "page") {
    const outside = typed.kind === "other-site" || typed.kind === "other-folder";
    const remedy = outside
      ? `This sitemap holds only what is under ${site.url}. Register the rest as a site of its own.`
      : "";
    return {
      label: outside ? "Outside this site" : "Not a usable URL",
      tone: "warning",
      sentence: NOT_A_PAGE[typed.kind],
      remedy,
    };
  }
  const [page] = readRows([findPageId(site.id, typed.path) ?? 0]);
  return page ? explainPage(site, page) : explainUnknown(site, typed.path);
}
