import type { Answer } from "./answers";
import type { RecordingClient } from "./recording-client";

/** "own" is a sitemap that the site makes itself. */
export type FileRole = "index" | "sitemap" | "own" | "feed";

/** A file to announce. It is sent again whenever its `mark` changes. */
export interface Announcement {
  role: FileRole;
  url: string;
  mark: string;
}

/** What a site has to announce. */
export interface SiteFiles {
  /** Missing when XML sitemaps are off, or the site keeps its own. */
  index?: Announcement;
  sitemaps: Announcement[];
  feeds: Announcement[];
}

/** All that an adapter may know. */
export interface Session {
  http: RecordingClient;
  address: string;
  /** The account's key or token. */
  secret: string;
  property: string;
  /** The site's public address, ending in a slash. */
  root: string;
  indexNowKey: string;
}

/** A site in an account's list. */
export interface Property {
  id: string;
  /** An address, or a bare domain that stands for all its schemes and subdomains. */
  covers: string;
  /** Why nothing can be submitted for it. */
  blocker?: string;
}

export interface SitemapFeedback {
  url: string;
  status: string;
  submittedAt: number | null;
  downloadedAt: number | null;
  urls: number | null;
  errors: number | null;
  warnings: number | null;
}

/** What Google's index holds for one page. Any part may be missing. */
export interface IndexStatus {
  verdict?: string;
  coverageState?: string;
  robotsTxtState?: string;
  indexingState?: string;
  pageFetchState?: string;
  lastCrawlTime?: string;
  googleCanonical?: string;
  userCanonical?: string;
}

/** One kind of engine. Each call returns its success and throws its failure, with `failWith`. */
export interface Adapter {
  files?: {
    pick(files: SiteFiles): Announcement[];
    send(session: Session, file: Announcement): Promise<Answer>;
    withdraw?(session: Session, url: string): Promise<Answer>;
  };
  pages?: {
    /** How many the next message may hold. */
    allowance(session: Session): Promise<number>;
    send(session: Session, urls: string[]): Promise<Answer>;
  };
  /** Checks an account's key as it is entered, and says what to store and what the account is called. */
  readSecret?(typed: string): { secret: string; account?: string };
  properties?(session: Session): Promise<Property[]>;
  feedback?(session: Session): Promise<SitemapFeedback[]>;
  inspect?(session: Session, url: string): Promise<IndexStatus>;
}
