import { DAY, MINUTE, SECOND } from "./clock";

export const KIB = 1024;
export const MIB = 1024 * KIB;

export const LIMITS = {
  /** After decompression; the start of a larger page is used. */
  pageBytes: 15 * MIB,
  /** No server takes a longer URL, and escaping one costs many times its size. */
  hrefLength: 64 * KIB,
  /** What is kept of a page: its elements, attributes and runs of text, and the characters of that text. */
  pageParts: 150_000,
  pageCharacters: 2_000_000,
  /** Distinct ones. */
  pageLinks: 50_000,
  /** In characters, of all the addresses that are worked out for a page. */
  pageAddressLength: 4_000_000,
  /** The longest run of text, or attribute, that is decoded at once. */
  pieceBytes: 128 * KIB,
  /** In characters, for all the scripts of a page. Parsed, it takes many times as much. */
  jsonLdLength: 2 * MIB,
  robotsBytes: 500 * KIB,
  importedSitemapBytes: 50 * MIB,
  uploadBytes: 20 * MIB,
  redirects: 10,
  requestTime: 30 * SECOND,
  crawlDelay: 30 * SECOND,
  retryAfter: 10 * MINUTE,
  urlsPerSite: 2_000_000,
  urlLength: 2047,
  clicksFromHome: 1000,
  segmentRepeats: 3,
  unlistableVariants: 500,
  /** Past this many pages, text is kept only for those seen to change. */
  pagesWithText: 200_000,
  changesPerPage: 10,
  linkSources: 20,
  historyKept: 180 * DAY,
} as const;
