/** A URL's status. We exclude a URL, by a choice, a rule or Clean-up; the site makes one non-indexable. */
export const STATUS_LABELS = {
  listed: "In sitemap",
  waiting: "Awaiting review",
  excluded: "Excluded",
  "non-indexable": "Non-indexable",
  error: "Errors",
  unchecked: "Not checked yet",
};

export type VerdictGroup = keyof typeof STATUS_LABELS;
export const VERDICT_GROUPS = Object.keys(STATUS_LABELS) as VerdictGroup[];

/** The statuses of the API and of `--json`, where "left-out" stands for two. */
export const API_GROUPS = ["listed", "excluded", "waiting", "left-out", "error"] as const;
export type ApiGroup = (typeof API_GROUPS)[number];

export function apiGroup(group: VerdictGroup): ApiGroup {
  return group === "non-indexable" || group === "unchecked" ? "left-out" : group;
}

export interface VerdictText {
  label: string;
  group: VerdictGroup;
  sentence: string;
  remedy: string;
  /** An editor's "keep" overrides it. */
  keepable?: true;
}

export const VERDICTS = {
  listed: { label: "In sitemap", group: "listed", sentence: "This page is in the sitemap.", remedy: "" },
  excluded: {
    label: "Excluded",
    group: "excluded",
    sentence: "An editor excluded this URL.",
    remedy:
      "Include it to put it back in the sitemap. Excluding does not take a page out of search results: noindex does.",
  },
  rule: {
    label: "Excluded by rule",
    group: "excluded",
    sentence: "A rule excludes this URL.",
    remedy: "Change the rule, or include this one page despite it.",
    keepable: true,
  },
  "awaiting-review": {
    label: "Awaiting review",
    group: "waiting",
    sentence: "This URL is new, and the site holds new URLs for approval.",
    remedy: "Approve it for the sitemap, or exclude it.",
    keepable: true,
  },
  unchecked: {
    label: "Not checked yet",
    group: "unchecked",
    sentence: "This URL is known, but no crawl has judged it yet.",
    remedy: "Let the crawl finish, or check this URL now.",
  },
  trap: {
    label: "Crawl trap",
    group: "non-indexable",
    sentence: "This URL looks like one of an endless series, so it was not fetched.",
    remedy: "Fix the links that make the series, or add a rule for it. Name a real page in the site's own sitemap.",
  },
  "own-file": {
    label: "Mapwright's file",
    group: "non-indexable",
    sentence: "This is one of the files that Mapwright publishes.",
    remedy: "Nothing needs doing.",
  },
  robots: {
    label: "Blocked by robots.txt",
    group: "non-indexable",
    sentence: "The site's robots.txt does not let search engines, or Mapwright, fetch this URL.",
    remedy: "To get it into the sitemap, change that line of robots.txt on the site.",
  },
  noindex: {
    label: "Marked noindex",
    group: "non-indexable",
    sentence: "The page asks search engines not to index it.",
    remedy: "To get it into the sitemap, remove noindex from the page on the site.",
  },
  nofollow: {
    label: "Marked nofollow",
    group: "non-indexable",
    sentence: "The page asks search engines not to follow its links.",
    remedy: "Remove nofollow from the page, or include such pages in the site's settings.",
  },
  "not-canonical": {
    label: "Not canonical",
    group: "non-indexable",
    sentence: "The page names another URL as its canonical.",
    remedy: "If this URL is the main one, correct the canonical link on the site.",
  },
  duplicate: {
    label: "Duplicate",
    group: "non-indexable",
    sentence: "Another URL has the same title and main content.",
    remedy: "Give the pages a canonical link on the site, or include this one as well.",
    keepable: true,
  },
  variant: {
    label: "Variant",
    group: "excluded",
    sentence: "This is another view of a page, such as a sorted, filtered or printable one, and adds nothing to it.",
    remedy: "Give it a canonical link to that page on the site. If it is a real page, include it.",
    keepable: true,
  },
  utility: {
    label: "Utility page",
    group: "excluded",
    sentence: "This page is a tool, such as a sign-in form, a cart or search results, and has no content of its own.",
    remedy: "Mark it noindex on the site. If it is a real page, include it.",
    keepable: true,
  },
  archive: {
    label: "Archive page",
    group: "excluded",
    sentence: "This page only repeats other pages, and an editor chose to exclude such pages.",
    remedy: "Nothing needs doing: its links are still followed. If it is a real page, include it.",
    keepable: true,
  },
  withdrawn: {
    label: "Withdrawn",
    group: "non-indexable",
    sentence: "The site has made this page private, deleted it or given it a password.",
    remedy: "Publish it on the site again, and it comes back with its date.",
  },
  redirect: {
    label: "Redirect",
    group: "non-indexable",
    sentence: "This URL leads to another.",
    remedy: "Nothing needs doing, though links should point straight to where it leads.",
  },
  "not-a-page": {
    label: "Not a page",
    group: "non-indexable",
    sentence: "This is a file of a kind that is not a page.",
    remedy: "To include such files, add their content type in the site's settings.",
  },
  unlinked: {
    label: "No longer linked",
    group: "non-indexable",
    sentence: "This URL gives an error, and no link, sitemap or feed leads to it any more.",
    remedy: "Nothing needs doing. Mapwright forgets it after 30 days.",
  },
  "not-found": {
    label: "Not found",
    group: "error",
    sentence: "The site says that there is no such page.",
    remedy: "Correct or remove the links to it, or bring the page back.",
  },
  forbidden: {
    label: "Forbidden",
    group: "error",
    sentence: "The site refuses this URL to visitors who are not signed in.",
    remedy: "If it should be public, open it on the site.",
  },
  "soft-404": {
    label: "Soft 404",
    group: "error",
    sentence: "The site shows the same page here as for URLs that don't exist.",
    remedy: "Make the site return 404 for missing pages, or include this one if it is real.",
    keepable: true,
  },
  unreachable: {
    label: "Unreachable",
    group: "error",
    sentence: "The site keeps failing to deliver this page.",
    remedy: "Open the page yourself, and tell whoever hosts the site if it fails. The next crawl tries again.",
  },
} satisfies Record<string, VerdictText>;

export type Verdict = keyof typeof VERDICTS;
export type Reason = Exclude<Verdict, "listed">;

/** The reasons that are the editors' own doing. */
export const CHOSEN_REASONS: readonly Reason[] = ["excluded", "rule", "awaiting-review"];
export const CLEANUP_REASONS: readonly Verdict[] = ["variant", "utility", "archive"];
/** A URL that leaves the sitemap for one of these is still on the site, so no engine is told of it. */
export const UNANNOUNCED_REASONS: readonly Verdict[] = [...CHOSEN_REASONS, ...CLEANUP_REASONS];

/** By an editor or a rule. */
export function isExcluded(verdict: Verdict | null): boolean {
  return verdict === "excluded" || verdict === "rule";
}
