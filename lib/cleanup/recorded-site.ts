import type { PageTraits } from "../extract/types";

/** What a crawl recorded of one URL. */
export interface RecordedPage {
  id: number;
  path: string;
  title: string;
  /** It answered with a page, and no redirect. */
  isPage: boolean;
  /** It is a page that the site lets search engines index, whatever its canonical. */
  isIndexable: boolean;
  canonical: string | null;
  redirectTo: string | null;
  /** The site's own sitemap, feed or API names it. */
  inSource: boolean;
  /** Its main content has one image, and no paragraph. */
  isLoneImage: boolean;
  /** See `skeletonOf`. */
  skeleton: number | null;
  /** How many of the site's URLs it links to. */
  linksOut: number;
  traits: PageTraits;
}

/** All that Clean-up knows of a site. The store gives one, and so can a test. */
export interface RecordedSite {
  /** The home page and the pages that it redirects to. */
  homePaths: readonly string[];
  page(path: string): RecordedPage | undefined;
  /** The pages found first, which are those nearest the home page. */
  firstPages(count: number): RecordedPage[];
  pagesStartingWith(prefix: string, most: number): RecordedPage[];
  /** The title, then the main content, with each address in place as `⟨/path⟩`. Absent where text is not kept. */
  linesOf(page: RecordedPage): string[] | undefined;
  /** The first few other URLs with the same content. */
  copiesOf(page: RecordedPage): RecordedPage[];
  linksFrom(page: RecordedPage): RecordedPage[];
  /** The first few pages that link to it. */
  linksTo(page: RecordedPage): RecordedPage[];
}
