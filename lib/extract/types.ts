/** Header names in lower case. A repeated header keeps its lines apart. */
export type HeaderLines = Record<string, string | string[] | undefined>;

export interface Selectors {
  /** Names the main content; empty to find it by the markup. */
  content: string;
  /** Name what is not content. */
  ignore: string[];
}

export interface ReadOptions {
  selectors: Selectors;
  /** The zone of dates that name none. */
  timeZone: string;
  /** The site's own parameters that don't change a page. */
  dropParameters: string[];
  /** Origins besides the page's own whose links are the site's: its host aliases and its public address. */
  ownOrigins: string[];
  /** Parameters that the crawl has found to carry session ids. */
  sessionParameters?: readonly string[];
  /** The request had credentials, so a link labelled "Log out" is not to be followed. */
  isSignedIn?: boolean;
}

/** What robots tags and headers say. Each string is the tag or header itself, as evidence. */
export interface Directives {
  noindex?: string;
  nofollow?: string;
  noimageindex?: boolean;
  unavailableAfter?: number;
}

export interface Alternate {
  /** As the page wrote it. */
  language: string;
  url: string;
}

export interface Image {
  url: string;
  /** The hash of its block, so that one on a repeated block can be left out. Absent inside marked main content. */
  block?: number;
}

export interface Video {
  contentUrl?: string;
  playerUrl?: string;
  thumbnailUrl?: string;
  title?: string;
  description?: string;
  seconds?: number;
  publishedAt?: number;
}

export interface Article {
  /** The page calls itself a NewsArticle, or a subtype. */
  isNews: boolean;
  headline?: string;
  /** The publisher's name, else og:site_name. */
  publisher?: string;
}

export interface PageMedia {
  /** Absent on a page with noimageindex. */
  images?: Image[];
  videos?: Video[];
  article?: Article;
}

/** The signs that Clean-up goes by besides a page's text. Each is absent where the page lacks it. */
export interface PageTraits {
  /** Fields in the main content. */
  passwordFields?: number;
  textFields?: number;
  /** A search box holds a value from the page's own query. */
  showsQuery?: boolean;
  /** Where links labelled "Next", or with the next page's number, lead. */
  next?: string[];
  /** It has a relative link to a folder that its own path already has. */
  linksDeeper?: boolean;
  /** It opens the print dialog as it loads. */
  prints?: boolean;
  /** The CMS marks it as the page of an uploaded file. */
  isAttachment?: boolean;
}

export const AVAILABILITIES = ["in-stock", "pre-order", "out-of-stock", "discontinued"] as const;
export type Availability = (typeof AVAILABILITIES)[number];

/** Everything read from one response. Addresses are absolute and http(s), and have no fragment. */
export interface PageReading {
  /** The title element, else the first heading, else empty. */
  title: string;
  description?: string;
  /** The first paragraph of the main text. */
  excerpt?: string;
  language?: string;
  /** What the page calls its site. */
  siteName?: string;
  directives: Directives;
  canonical?: string;
  /** Why the canonicals that the page names were ignored. */
  canonicalFault?: "conflicting" | "unusable";
  /** Where a meta refresh or Refresh header leads within five seconds, if to another URL. */
  refreshTo?: string;
  /** Links to follow, each once: canonical, alternates and refresh included, rel=nofollow ones and those that act left out. */
  links: string[];
  alternates: Alternate[];
  /** Advertised RSS and Atom feeds. */
  feeds: string[];
  wordpressApi?: string;
  /** The first credible of each, in the order of trust. */
  modified?: number;
  published?: number;
  media: PageMedia;
  traits?: PageTraits;
  /** The schema.org types of what the page itself is about, and not of what it lists. */
  schemaTypes?: string[];
  availability?: Availability;
  /** Of the main content. Absent for a file, and for an empty shell that scripts fill. */
  wordCount?: number;
  /** The title, then one line for each block of the main content, with its link and media addresses in place. */
  lines: string[];
  /** One hash for each line, blind to white space and to noise such as "3 hours ago". */
  blocks: number[];
  /** The same for pages made from one template. */
  layout: number;
  /** Set on an empty shell that scripts fill: the hosts that its scripts come from. */
  scriptHosts?: string[];
  /** The page has more than the reader keeps of one. An edit in the rest still changes `blocks`. */
  isPartial?: boolean;
}

/** What a sitemap, feed or list of URLs names. */
export interface SourceEntry {
  url: string;
  date?: number;
  /** Its date is within a minute of the response, as every date is in a sitemap that prints the time of day. */
  isRequestTime?: boolean;
  /** An index's child, which is itself a source. */
  isSitemap?: boolean;
}
