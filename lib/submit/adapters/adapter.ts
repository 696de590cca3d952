import type { AnnouncedFile } from "../../store/submit/accepted-files";
import type { SitemapFeedback } from "../../store/submit/feedback";
import type { Answer } from "./answers";
import type { RecordingClient } from "./recording-client";

/** The sitemaps and feeds that are submitted for a site. */
export interface SiteFiles {
  /** Missing when XML sitemaps are off, or the site keeps its own. */
  index?: AnnouncedFile;
  sitemaps: AnnouncedFile[];
  feeds: AnnouncedFile[];
}

/** What an adapter is given for one run of calls. It reads nothing else, and never the database. */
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

/** One kind of engine. A call returns the answer when the engine accepts, and otherwise throws it with `failWith`. */
export interface Adapter {
  files?: {
    pick(files: SiteFiles): AnnouncedFile[];
    send(session: Session, file: AnnouncedFile): Promise<Answer>;
    withdraw?(session: Session, url: string): Promise<Answer>;
    /** A withdrawal waits until a new or changed file goes too. */
    withdrawsWithChanges?: boolean;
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
}
