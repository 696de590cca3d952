import { AppError, isAppError } from "../../base/errors";
import { LIMITS, MIB } from "../../base/limits";
import { type HttpClient, type HttpResponse, USER_AGENT } from "../../http/client";
import { redirectLocation } from "../../http/headers";
import { ROBOTS_TOKEN } from "../../listing/verdict";
import { parseRobots, type Robots } from "../../robots/robots";
import { normalizePath, pathStart, resolveUrl } from "../../urls/identity";
import { refusalIn } from "../refusals";
import type { InspectionContext } from "../types";

const CACHE_BYTES = 50 * MIB;

/** What the pages of one crawl share. */
interface Shared {
  robots: Robots;
  scripts: Map<string, HttpResponse>;
  bytes: number;
}

const sharedByCrawl = new WeakMap<InspectionContext, Shared>();

/** Fetches the scripts and data of one page for the browser, through the same address rules as everything else. */
export class Resources {
  readonly blockedHosts = new Set<string>();
  /** The site failed to deliver something, so the page may be incomplete. */
  failure: AppError | undefined;
  private readonly shared: Shared;
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly client: HttpClient,
    private readonly context: InspectionContext,
    private readonly signal: AbortSignal,
  ) {
    this.shared = sharedByCrawl.get(context) ?? {
      robots: parseRobots(context.robotsTxt),
      scripts: new Map(),
      bytes: 0,
    };
    sharedByCrawl.set(context, this.shared);
  }

  /** One at a time, so that a page in the browser is still one request at once to the site. Undefined means refused. */
  fetch(url: string, headers: Record<string, string>, isScript: boolean): Promise<HttpResponse | undefined> {
    const fetching = this.turn.then(async () => {
      const response = this.shared.scripts.get(url) ?? (await this.follow(url, headers));
      if (isScript && response?.status === 200) this.remember(url, response);
      return response;
    });
    this.turn = fetching.catch(() => {});
    return fetching;
  }

  private remember(url: string, response: HttpResponse): void {
    if (this.shared.scripts.has(url) || this.shared.bytes + response.body.length > CACHE_BYTES) return;
    this.shared.scripts.set(url, response);
    this.shared.bytes += response.body.length;
  }

  /** Where to fetch an address from, if it may be fetched. A host alias's or the public address's is the site's own. */
  private permit(url: string): string | undefined {
    const { scope, renderHosts } = this.context;
    const path = url.slice(pathStart(url));
    if (scope.roots.some(({ origin }) => url.startsWith(`${origin}/`))) {
      return this.shared.robots.blockedBy(ROBOTS_TOKEN, normalizePath(path)) === undefined
        ? scope.origin + path
        : undefined;
    }
    const { host } = new URL(url);
    if (renderHosts.includes(host)) return url;
    this.blockedHosts.add(host);
    return undefined;
  }

  private async follow(first: string, headers: Record<string, string>): Promise<HttpResponse | undefined> {
    let next = resolveUrl(first);
    for (let hops = 0; next && hops <= LIMITS.redirects; hops++) {
      const url = this.permit(next);
      const response = url ? await this.send(url, hops === 0 ? headers : {}) : undefined;
      const location = response && redirectLocation(response.status, response.headers);
      if (!location) return response;
      next = resolveUrl(location, url);
    }
    return undefined;
  }

  private async send(url: string, headers: Record<string, string>): Promise<HttpResponse | undefined> {
    try {
      const response = await this.client.send({ url, headers, signal: this.signal });
      const refusal = refusalIn(response, this.context.client.userAgent ?? USER_AGENT);
      if (refusal) throw new AppError(refusal.problem.kind, refusal.problem);
      return response;
    } catch (error) {
      if (!isAppError(error)) throw error;
      const message = `The page needs ${url}, which could not be fetched. ${error.problem.message}`;
      if (["private-address", "forbidden-address"].includes(error.problem.kind))
        this.blockedHosts.add(new URL(url).host);
      else this.failure ??= new AppError(error.problem.kind, { ...error.problem, message });
      return undefined;
    }
  }
}
