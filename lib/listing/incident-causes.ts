import { plural } from "../base/words";

interface CauseText {
  label: string;
  /** What follows a number of pages. */
  predicate: string;
  remedy: string;
}

const CATALOGUE = {
  noindex: {
    label: "Marked noindex",
    predicate: "became noindex",
    remedy: "Remove the noindex tag or header on the site.",
  },
  robots: {
    label: "Blocked by robots.txt",
    predicate: "became blocked by robots.txt",
    remedy: "Remove or narrow the line in the site's robots.txt.",
  },
  "not-canonical": {
    label: "Canonical points elsewhere",
    predicate: "began to name another URL as canonical",
    remedy: "Correct the canonical links on the site.",
  },
  redirect: {
    label: "Redirected",
    predicate: "began to redirect",
    remedy: "Remove the redirects, unless the pages have moved.",
  },
  "not-found": {
    label: "Not found",
    predicate: "went missing",
    remedy: "Bring the pages back, unless they were meant to go.",
  },
  "soft-404": {
    label: "Soft 404",
    predicate: "began to show the site's “not found” page",
    remedy: "Bring the content back, or have the site return 404 for pages that were meant to go.",
  },
  unreachable: {
    label: "Failing",
    predicate: "began to fail",
    remedy: "Open one yourself, and tell whoever hosts the site if it fails.",
  },
  deindexed: {
    label: "Dropped from Google's index",
    predicate: "dropped out of Google's index",
    remedy: "Read Google's reason for each page, put that right, and request indexing in Search Console.",
  },
  certificate: {
    label: "Certificate about to expire",
    predicate: "",
    remedy: "Ask whoever hosts the site to renew it.",
  },
} satisfies Record<string, CauseText>;

export type Cause = keyof typeof CATALOGUE;

/** The keys are stored, and the API gives them. Where a verdict has the same meaning, its code is used. */
export const CAUSES: Record<Cause, CauseText> = CATALOGUE;

/** The causes that fetching a page shows, and so a crawl can see repaired. */
export const FETCHED_CAUSES = [
  "noindex",
  "robots",
  "not-canonical",
  "redirect",
  "not-found",
  "soft-404",
  "unreachable",
] as const satisfies Cause[];

export type FetchedCause = (typeof FETCHED_CAUSES)[number];

export function isFetchedCause(code: string): code is FetchedCause {
  return (FETCHED_CAUSES as readonly string[]).includes(code);
}

/** "8 pages became noindex". */
export function incidentTitle({ cause, total }: { cause: Cause; total: number }): string {
  if (cause === "certificate") return "The security certificate is about to expire";
  return `${plural(total, "page")} ${CAUSES[cause].predicate}`;
}
