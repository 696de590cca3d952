import { DAY } from "../../base/clock";
import { segmentsOf, shinglesOf, wordsOf } from "../../cleanup/text";
import type { DescribedPage } from "../../sitemaps/llms";
import { seenLines, type WithdrawnText, withdrawnTexts } from "../../store/publish/withdrawn-text";
import { parsePath } from "../../urls/query";

/** How long a page may go on quoting a withdrawn one: until its cache has expired and a crawl has read it again. */
export const QUOTED_FOR = 30 * DAY;
/** A teaser's link to its page is in its text or in one of this many blocks above: a title, a picture, a byline. */
const TEASER_LINES = 3;
const ADDRESS = /⟨[^⟩]*⟩/g;

export const runsOf = (text: string): number[] => shinglesOf(wordsOf(text.replace(ADDRESS, " ")));

/** The addresses that a summary may be a teaser for. An excerpt that was written by hand is not in its page's text. */
function teasedPaths({ pageId, path, summary }: DescribedPage): string[] {
  const lines = seenLines(pageId);
  const [opening] = runsOf(summary);
  const at = lines.findIndex((line) => runsOf(line)[0] === opening);
  const teaser = lines.slice(Math.max(0, at - TEASER_LINES), at + 1);
  return segmentsOf(teaser, parsePath(path).pathname).flatMap(({ target }) => target ?? []);
}

/** Finds the pages whose summary quotes a given text, at a cost that does not grow with their number. */
function quoteFinder(pages: DescribedPage[]): (withdrawn: WithdrawnText) => DescribedPage[] {
  const sizes = new Map<DescribedPage, number>();
  /** By each run of words in their summary, and by each path that it may be a teaser for. */
  const index = new Map<number | string, DescribedPage[]>();
  for (const page of pages.filter(({ summary }) => summary !== "")) {
    const runs = new Set(runsOf(page.summary));
    sizes.set(page, runs.size);
    for (const key of [...runs, ...teasedPaths(page)]) {
      const known = index.get(key);
      if (known) known.push(page);
      else index.set(key, [page]);
    }
  }
  return ({ path, lines }) => {
    const shared = new Map<DescribedPage, number>();
    for (const run of new Set(lines.flatMap(runsOf))) {
      for (const page of index.get(run) ?? []) shared.set(page, (shared.get(page) ?? 0) + 1);
    }
    // Most and not all, as a theme adds words such as "Continue reading".
    const quoting = [...shared].filter(([page, count]) => count * 2 > (sizes.get(page) ?? 0));
    return [...quoting.map(([page]) => page), ...(index.get(path) ?? [])];
  };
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
  let findQuotes: ReturnType<typeof quoteFinder> | undefined;
  const quoting = new Set<DescribedPage>();
  for await (const withdrawn of withdrawnTexts(siteId, readAt - QUOTED_FOR)) {
    findQuotes ??= quoteFinder(pages);
    for (const page of withdrawn.flatMap(findQuotes)) quoting.add(page);
  }
  return pages.map((page) => (quoting.has(page) ? { ...page, summary: "" } : page));
}
