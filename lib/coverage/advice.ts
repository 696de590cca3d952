// Google's reasons are prose, and may change. One that is not known here is shown without advice.
const ADVICE: [reason: RegExp, advice: string][] = [
  [/^crawled/i, "Google read the page and passed it over. Add to its content, or link to it from pages that matter."],
  [/^discovered/i, "Google has yet to read the page. Links from other pages and a fast server bring that forward."],
  [/unknown to google/i, "Google has not heard of the page. Check that the sitemap is live and submitted."],
  [
    /duplicate|alternate page/i,
    "Google shows another URL in its place. Make the pages differ, or name one as canonical.",
  ],
  [/noindex|robots\.txt/i, "The page was closed to Google at its last crawl. If that is put right, wait for the next."],
  [/soft 404/i, "Google took it for an error page. Give it content of its own."],
  [
    /redirect|\b[45]\w\w\b/i,
    "Google did not get the page at its last crawl. Check that it opens, and that no firewall stops Google.",
  ],
];

/** What an editor can do about Google's reason for not indexing a page. */
export function adviceOn(reason: string): string | undefined {
  return ADVICE.find(([pattern]) => pattern.test(reason))?.[1];
}
