import { VERDICTS, type Verdict } from "../listing/reasons";
import { judge } from "../listing/verdict";
import type { Site } from "../sites/site";
import { readChoice } from "../store/pages/choices";
import { readRows, type UrlRow } from "../store/pages/list/rows";
import { findPageId } from "../store/pages/pages";
import { isInVersion } from "../store/pages/published";
import { pageToJudge } from "../store/pages/verdicts";
import { listingPolicy } from "./rules/in-force";
import { NOT_A_PAGE, readTyped } from "./typed-url";

/** Where a URL stands, in words for an editor. */
export interface Standing {
  label: string;
  tone: "success" | "info" | "warning" | "error";
  sentence: string;
  remedy: string;
  verdict?: Verdict;
  evidence?: string | null;
  /** Set for any address in the site's scope, and `page` once it is known. */
  path?: string;
  page?: UrlRow;
  /** The published sitemap has yet to follow the verdict. */
  awaitsPublishing?: boolean;
  /** What would still keep it out if the editors' exclusion were lifted. */
  also?: { verdict: Verdict; evidence: string | null };
}

export const GROUP_TONES = {
  listed: "success",
  excluded: "info",
  waiting: "warning",
  "left-out": "info",
  error: "error",
} as const;

function described(verdict: Verdict, evidence: string | null): Standing {
  const { label, sentence, remedy, group } = VERDICTS[verdict];
  return { label, sentence, remedy, tone: GROUP_TONES[group], verdict, evidence };
}

function isPublished({ liveVersion }: Site, pageId: number): boolean {
  return liveVersion !== null && isInVersion(pageId, liveVersion);
}

function beneathExclusion(site: Site, { path, verdict }: UrlRow): Standing["also"] {
  const facts = VERDICTS[verdict].group === "excluded" && pageToJudge(site.id, path);
  if (!facts) return undefined;
  const canonicalIgnored = facts.canonicalIgnored !== null;
  const found = judge({ ...facts, choice: "keep" }, listingPolicy(site), { canonicalIgnored });
  return found.verdict === "listed" || found.verdict === "unchecked" ? undefined : found;
}

export function pageStanding(site: Site, page: UrlRow): Standing {
  const standing = {
    ...described(page.verdict, page.evidence),
    path: page.path,
    page,
    also: beneathExclusion(site, page),
  };
  const listed = page.verdict === "listed";
  if (listed === isPublished(site, page.id)) return standing;
  if (!listed) {
    const sentence = `${standing.sentence} It is still in the published sitemap, and leaves it at the next publication.`;
    return { ...standing, sentence, awaitsPublishing: true };
  }
  const since = site.liveVersion === null ? "nothing has been published yet" : "it is not in the published version yet";
  return {
    ...standing,
    label: "Listed, not published yet",
    tone: "info",
    sentence: `This page belongs in the sitemap, but ${since}.`,
    remedy: "It goes in at the next publication.",
    awaitsPublishing: true,
  };
}

/** Rules, choices and robots.txt apply to an address before any crawl has met it. */
function unknownStanding(site: Site, path: string): Standing {
  const nothingSeen = { trap: null, status: null, contentType: null, failure: null, failures: 0, ownFile: false };
  const nothingSaid = { noindex: null, nofollow: null, unavailableAfter: null, canonical: null, redirectTo: null };
  const chosen = {
    choice: readChoice(site.id, path).listing,
    approved: false,
    needsReview: false,
    softNotFound: false,
  };
  const { verdict, evidence } = judge({ path, ...nothingSeen, ...nothingSaid, ...chosen }, listingPolicy(site));
  if (verdict !== "unchecked") return { ...described(verdict, evidence), path };
  return {
    label: "Not found by a crawl",
    tone: "warning",
    sentence: "No crawl has met this address: no page that was read links to it, and no sitemap or feed names it.",
    remedy: "If the page is there, check it now to add it, and link to it from the site so that visitors find it too.",
    path,
  };
}

/** Why any typed address is, or is not, in the site's sitemap. */
export function explainUrl(site: Site, text: string): Standing {
  const typed = readTyped(site.scope, text);
  if (typed.kind !== "page") {
    const outside = typed.kind === "other-site" || typed.kind === "other-folder";
    const remedy = outside
      ? `This sitemap holds only what is under ${site.url}. Register the rest as a site of its own.`
      : "";
    return {
      label: outside ? "Outside this site" : "Not a usable address",
      tone: "warning",
      sentence: NOT_A_PAGE[typed.kind],
      remedy,
    };
  }
  const [page] = readRows([findPageId(site.id, typed.path) ?? 0]);
  return page ? pageStanding(site, page) : unknownStanding(site, typed.path);
}
