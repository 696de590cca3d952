import { isAppError, type Problem } from "../../base/errors";
import { KIB, LIMITS } from "../../base/limits";
import { formatBytes } from "../../base/words";
import { responseTimes } from "../../extract/metadata/headers";
import { readSource } from "../../extract/sources";
import type { SourceEntry } from "../../extract/types";
import { hashBytes, isStored } from "../../files/store";
import type { HttpResponse } from "../../http/client";
import { declaredType } from "../../inspect/read-answer";
import type { Answer } from "../../inspect/types";
import { HTML_TYPES, isPageType, ROBOTS_TOKEN } from "../../listing/verdict";
import type { Robots } from "../../robots/robots";
import { saveCrawl } from "../../store/crawl/crawls";
import type { Crawl, SourceOutcome as Outcome } from "../../store/crawl/types";
import { write } from "../../store/transaction";
import { displayPath, normalizePath, pathStart, resolveUrl } from "../../urls/identity";
import { locate } from "../../urls/scope";
import type { SiteClient } from "../client/site-client";
import type { Discovery } from "../fetch/discovery";
import { addNote } from "../notes";
import { storeEntries } from "./entries";
import { wordpressEntries } from "./wordpress";

const USUAL_SITEMAPS = ["sitemap.xml", "sitemap_index.xml", "wp-sitemap.xml"];
/** A feed of readers' comments, whose dates say nothing of when a page was edited. */
const COMMENTS_FEED = /\/comments\/feed\b|[?&]feed=comments-|\/feeds\/comments\//;
const MOST_FILES = 10_000;
const DEEPEST_INDEX = 5;
/** Progress is saved whole, so once it names more files than this, it is saved after only some of them. */
const SAVED_SINGLY = 100;

export interface SourceContext {
  client: SiteClient;
  robots: Robots;
  crawl: Crawl;
  discovery: Discovery;
  /** The sources that the last complete crawl read, if it had this crawl's reach. */
  readBefore: readonly string[];
  /** Skip an index's children that have not changed since then. */
  changedSince?: number;
}

/** Reads a site's sitemaps, feeds and API. A broken one is noted and skipped. */
export class Sources {
  /** The sources that were read in full, without the site's origin. */
  readonly complete: string[] = [];
  /** What sources in scope answered, so that a link to one does not fetch it again. */
  readonly answers = new Map<string, Answer>();
  private readonly outcomes: Map<string, Outcome>;

  constructor(private readonly context: SourceContext) {
    this.outcomes = new Map(Object.entries(context.crawl.progress.sources ?? {}));
  }

  async readAll(): Promise<void> {
    const { client, robots, crawl } = this.context;
    const { scope, settings, advertised } = client.site;
    let namesAnother = false;
    for (const url of robots.sitemaps) {
      const outcome = await this.readRoot(url);
      // Editors add the line for our index before the file is there.
      if (outcome !== "ours" && (outcome === "read" || !this.isOurIndex(url))) namesAnother = true;
    }
    if (!namesAnother) {
      for (const folder of new Set(["/", scope.folder])) {
        for (const name of USUAL_SITEMAPS) await this.readRoot(scope.origin + folder + name, { guessed: true });
      }
    }
    for (const url of settings.crawl.sources) await this.readRoot(url);
    const { feeds = [], wordpressApi }: { feeds?: string[]; wordpressApi?: string } = JSON.parse(advertised);
    for (const url of feeds) if (locate(scope, url) && !COMMENTS_FEED.test(url)) await this.readRoot(url);
    if (wordpressApi && locate(scope, wordpressApi) && crawl.kind === "full") await this.readWordpress(wordpressApi);
    crawl.progress.sources = undefined;
  }

  /** Where to fetch an address: one at a host alias or at the public address is the crawled site's own. */
  private addressOf(given: string): string | undefined {
    const { scope } = this.context.client.site;
    const url = resolveUrl(given, scope.origin + scope.folder);
    if (!url || !this.isOnSite(url)) return url;
    return scope.origin + (locate(scope, url)?.spelling ?? url.slice(pathStart(url)));
  }

  /** On one of the site's origins, in scope or not. */
  private isOnSite(url: string): boolean {
    return this.context.client.site.scope.roots.some(({ origin }) => url.startsWith(`${origin}/`));
  }

  private isOurIndex(url: string): boolean {
    const { scope, settings } = this.context.client.site;
    const { baseUrl, stems } = settings.files;
    return this.addressOf(url) === this.addressOf(`${baseUrl || scope.origin + scope.folder}${stems.index}.xml`);
  }

  private pathOn(url: string): string | undefined {
    const { origin } = this.context.client.site.scope;
    return url.startsWith(`${origin}/`) ? normalizePath(url.slice(origin.length)) : undefined;
  }

  private isForbidden(url: string): boolean {
    const path = this.pathOn(url);
    return path !== undefined && this.context.robots.blockedBy(ROBOTS_TOKEN, path) !== undefined;
  }

  private async readRoot(given: string, { guessed = false } = {}): Promise<Outcome> {
    const url = this.addressOf(given);
    if (!url) return this.broken(given, { message: "It is not a URL.", remedy: "Give its full URL." });
    const name = this.pathOn(url) ?? url;
    const outcome = await this.read(url, this.context.readBefore.includes(name), 0, guessed);
    if (outcome === "read" && !this.complete.includes(name)) this.complete.push(name);
    return outcome;
  }

  private async read(url: string, novel: boolean, depth: number, guessed = false): Promise<Outcome> {
    const known = this.outcomes.get(url);
    if (known) return known;
    if (url.includes(`/s/${this.context.client.site.publicId}/`)) return "ours";
    if (this.isForbidden(url)) return "absent";
    if (depth > DEEPEST_INDEX || this.outcomes.size >= MOST_FILES) {
      return this.broken(url, { message: "The site's sitemaps lead to others without end.", remedy: "" });
    }
    // Marked first, so that an index that names itself ends.
    this.outcomes.set(url, "read");
    const outcome = await this.fetchAndStore(url, novel, depth, guessed).catch((error: unknown) => {
      if (!isAppError(error) || error.problem.retry) throw error;
      return this.broken(url, error.problem);
    });
    this.outcomes.set(url, outcome);
    await this.keepProgress(url, outcome);
    return outcome;
  }

  /** After a pause or a restart, only an index whose children were not all read is fetched again. */
  private async keepProgress(url: string, outcome: Outcome): Promise<void> {
    const { crawl, discovery } = this.context;
    // Some of its URLs were left out, which a resumed crawl has to find again.
    if (discovery.overflowed) return;
    crawl.progress.sources ??= {};
    crawl.progress.sources[url] = outcome;
    const { size } = this.outcomes;
    if (size % Math.ceil(size / SAVED_SINGLY) === 0) await write(() => saveCrawl(crawl));
  }

  private async fetchAndStore(url: string, novel: boolean, depth: number, guessed: boolean): Promise<Outcome> {
    const { client, crawl, discovery, changedSince = 0 } = this.context;
    const response = await client.download({ url, maxBytes: LIMITS.importedSitemapBytes });
    if (response.kind === "failure")
      return guessed && !response.problem.retry ? "absent" : this.broken(url, response.problem);
    this.remember(response);
    if (guessed && !looksLikeSitemap(response)) return "absent";
    const fault = downloadFault(response);
    if (fault) return this.broken(url, fault);
    if (isStored(hashBytes(response.body))) return "ours";
    const { timeZone } = client.site.settings.general;
    const responded = responseTimes(response.headers);
    const { kind, own, entries } = readSource(response.body, response.url, timeZone, { responded });
    if (own) return "ours";

    const pages: SourceEntry[] = [];
    const children: SourceEntry[] = [];
    for (const entry of entries) (entry.isSitemap ? children : pages).push(entry);
    // It is reported, and still counts as read: what it names later is new.
    if (children.length === 0 && !pages.some((page) => this.isOnSite(page.url))) this.broken(url, noUsableEntry(pages));
    await storeEntries(pages, client.site.scope, discovery, { crawlId: crawl.id, kind, novel });
    let outcome: Outcome = "read";
    for (const child of children) {
      const address = (child.date ?? changedSince) >= changedSince ? this.addressOf(child.url) : undefined;
      if (address && (await this.read(address, novel, depth + 1)) === "broken") outcome = "broken";
    }
    return outcome;
  }

  private async readWordpress(given: string): Promise<void> {
    const { client, crawl, discovery, readBefore } = this.context;
    const name = "wordpress";
    let whole = true;
    let any = false;
    const onGap = (problem: Problem): void => {
      if (whole) this.broken(given, problem);
      whole = false;
    };
    const fetch = async (url: string): Promise<HttpResponse | undefined> => {
      if (this.isForbidden(url)) return undefined;
      const response = await client.download({ url, headers: { accept: "application/json" } });
      if (response.kind === "download") return response;
      onGap(response.problem);
      return undefined;
    };
    for await (const entries of wordpressEntries(this.addressOf(given) ?? given, fetch, onGap)) {
      any = true;
      await storeEntries(entries, client.site.scope, discovery, {
        crawlId: crawl.id,
        kind: name,
        novel: readBefore.includes(name),
      });
    }
    if (whole && any) this.complete.push(name);
  }

  private remember({ url, status, headers }: HttpResponse): void {
    const path = this.pathOn(url);
    const contentType = declaredType(headers) ?? null;
    const isPage = status < 300 && isPageType(contentType, this.context.client.site.settings.listing.pageTypes);
    if (path && !isPage) this.answers.set(path, { kind: "answer", status, contentType, links: "" });
  }

  private broken(url: string, { message, remedy }: Problem): "broken" {
    addNote(this.context.crawl.notes, {
      kind: "broken-source",
      message: `${displayPath(url)} was skipped. ${message}`,
      remedy,
    });
    return "broken";
  }
}

/** Many sites answer any address with a page, which at a guessed address is no fault of theirs. */
function looksLikeSitemap({ status, headers, body }: HttpResponse): boolean {
  const isHtml = HTML_TYPES.includes(declaredType(headers) ?? "");
  return status === 200 && (!isHtml || /<(?:urlset|sitemapindex)\b/.test(body.toString("latin1", 0, 64 * KIB)));
}

function noUsableEntry([first]: SourceEntry[]): Problem {
  if (!first) return { message: "It has no entry with a URL.", remedy: "Repair it, or stop naming it." };
  const message = `All of its URLs are on other sites, such as ${displayPath(first.url).slice(0, 200)}.`;
  return { message, remedy: "Check the site URL that it is generated with." };
}

function downloadFault({ status, truncated }: HttpResponse): Problem | undefined {
  if (status !== 200) return { message: `It returned status code ${status}.`, remedy: "Repair it, or stop naming it." };
  const message = `It is larger than ${formatBytes(LIMITS.importedSitemapBytes)}.`;
  return truncated ? { message, remedy: "Split it into several files." } : undefined;
}
