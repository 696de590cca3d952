import { DAY } from "../../base/clock";
import { segmentsOf, shinglesOf, wordsOf } from "../../cleanup/text";
import type { DescribedPage } from "../../sitemaps/llms";
import { seenLines, withdrawnTexts } from "../../store/publish/withdrawn-text";
import { parsePath } from "../../urls/query";

/** How long a page may go on quoting a withdrawn one: until its cache has expired and a crawl has read it again. */
const QUOTED_FOR = 30 * DAY;
/** A teaser's link to its page is in its text or in one of this many blocks above: a title, a picture, a byline. */
const TEASER_LINES = 3;
const ADDRESS = /⟨[^⟩]*⟩/g;

const runsOf = (text: string): number[] => shinglesOf(wordsOf(text.replace(ADDRESS, " ")));

/** The addresses that a summary may be a teaser for. An excerpt that was written by hand is not in its page's text. */
function teasedPaths({ pageId, path, summary }: DescribedPage): string[] {
  const lines = seenLines(pageId);
  const [opening] = runsOf(summary);
  const at = lines.findIndex((line) => runsOf(line)[0] === opening);
  const teaser = lines.slice(Math.max(0, at - TEASER_LINES), at + 1);
  return segmentsOf(teaser, parsePath(path).pathname).flatMap(({ target }) => target ?? []);
}

/**
 * The pages, without the summaries that quote a withdrawn page. An archive's summary is the start of its first post.
 * `readAt` is when the summaries were taken from the site.
 */
export async function withoutQuotes<Page extends DescribedPage>(
  siteId: number,
  pages: Page[],
  readAt: number,
): Promise<Page[]> {
  let summaries: { page: Page; runs: number[]; teased: string[] }[] | undefined;
  const quoting = new Set<Page>();
  for await (const withdrawn of withdrawnTexts(siteId, readAt - QUOTED_FOR)) {
    summaries ??= pages
      .filter(({ summary }) => summary !== "")
      .map((page) => ({ page, runs: runsOf(page.summary), teased: teasedPaths(page) }));
    for (const { path, lines } of withdrawn) {
      const text = new Set(lines.flatMap(runsOf));
      for (const { page, runs, teased } of summaries) {
        if (teased.includes(path) || isMostlyIn(runs, text)) quoting.add(page);
      }
    }
  }
  return pages.map((page) => (quoting.has(page) ? { ...page, summary: "" } : page));
}

/** Not wholly, as a theme adds words such as "Continue reading". */
function isMostlyIn(runs: number[], text: Set<number>): boolean {
  let missing = 0;
  return runs.length > 0 && runs.every((run) => text.has(run) || ++missing * 2 < runs.length);
}
