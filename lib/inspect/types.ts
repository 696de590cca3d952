import type { NamedProblem } from "../base/errors";
import type { Skeleton } from "../cleanup/skeleton";
import type { PageTraits, ReadOptions } from "../extract/types";
import type { ClientOptions } from "../http/client";
import type { Scope } from "../urls/scope";
import type { MissingPage } from "./missing-page";

/** Raise it with any change that can give an unchanged page other markup: it is then read afresh, and keeps its date. */
export const RENDERER_VERSION = 2;

// All of this is plain data, so that a page can be inspected on a thread or on another machine.

/** What is the same for every page of a crawl. */
export interface InspectionContext {
  client: ClientOptions;
  scope: Scope;
  read: ReadOptions;
  /** Content types that are pages besides HTML, XHTML and PDF. */
  pageTypes: readonly string[];
  /** What the site shows for made-up addresses, with 200 or as its 404 page. */
  missingPage?: MissingPage;
  /** For rendering: what the site's own scripts and data must obey, and the other hosts that they may come from. */
  robotsTxt: string;
  renderHosts: readonly string[];
}

export interface InspectionTask {
  path: string;
  spelling?: string | null;
  etag?: string | null;
  lastModified?: string | null;
  /** Read the page this way too, to compare it with what was read under earlier settings. */
  formerRead?: ReadOptions;
  keepText: boolean;
  render?: boolean;
  /** Parameters that the crawl has found to carry session ids. */
  sessionParameters?: readonly string[];
  /** Read the body of a 404 or 410 too. */
  readsNotFound?: boolean;
}

/** What a page says, ready for storing. `canonical` holds a path when in scope, else a full address. */
export interface PageContent {
  title: string;
  description: string | null;
  excerpt: string | null;
  language: string | null;
  noindex: string | null;
  nofollow: string | null;
  unavailableAfter: number | null;
  canonical: string | null;
  canonicalFault: string | null;
  modified: number | null;
  published: number | null;
  headerDate: number | null;
  /** JSON. */
  media: string | null;
  alternates: string | null;
  blocks: number[];
  formerBlocks?: number[];
  text?: Uint8Array;
  contentHash: number;
  layout: number;
  skeleton: Skeleton | null;
  traits?: PageTraits;
  /** With a space between them. */
  schemaTypes?: string;
  availability?: string;
  wordCount?: number;
  softNotFound: boolean;
  scriptHosts?: string[];
  /** Hosts that the rendered page asked, and that the site does not allow. */
  blockedHosts?: string[];
  feeds: string[];
  wordpressApi?: string;
  siteName?: string;
  /** Its Content-Security-Policy would forbid the stylesheet of a sitemap. */
  blocksStylesheet?: boolean;
  /** Only the start was read. */
  truncated: boolean;
  /** It has more markup, text or links than are kept of one page. */
  isPartial?: boolean;
}

export interface Answer {
  kind: "answer";
  status: number;
  contentType: string | null;
  etag?: string;
  lastModified?: string;
  /** The site's own spelling of this path, where it showed one. */
  spelling?: string;
  /** The full address that it redirects to. */
  redirectTo?: string;
  ownFile?: boolean;
  /** What came with a success status in place of the page. */
  substitute?: "blank" | "firewall";
  /** The paths in scope that it leads to, as the site spelled them, one a line: a list costs far more to pass on. */
  links: string;
  /** Those of them that have a query and stand in the main content, in their normal spelling. */
  contentQueries?: string;
  /** Absent when it is not a page. */
  content?: PageContent;
}

export interface Failure {
  kind: "failure";
  problem: NamedProblem;
  status?: number;
  /** How long the site asked to be left alone, in milliseconds. */
  retryAfter?: number;
}

/** How a request went, as far as politeness cares. */
export interface Feedback {
  status?: number;
  retryAfter?: number;
  /** In milliseconds, of the slowest where there were several. */
  responseTime?: number;
}

export type Inspection = (Answer | Failure | { kind: "unchanged" }) & {
  /** Of a page to be rendered, for which neither its own status nor its time tells how the site coped. */
  feedback?: Feedback;
};

export interface Inspector {
  /** It may call `onFetched` once the site has given a good answer and is asked nothing more. */
  inspect(task: InspectionTask, onFetched: () => void): Promise<Inspection>;
  close(): Promise<void>;
}
