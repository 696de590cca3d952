import { AppError, isAppError } from "../../base/errors";
import { MIB } from "../../base/limits";
import { type HttpClient, type HttpResponse, USER_AGENT } from "../../http/client";
import { redirectLocation } from "../../http/headers";
import { ROBOTS_TOKEN } from "../../listing/verdict";
import { parseRobots, type Robots } from "../../robots/robots";
import { normalizePath, pathStart, resolveUrl } from "../../urls/identity";
import { refusalIn } from "../refusals";
import type { InspectionContext } from "../types";
import type { BrowserRequest, BrowserResponse } from "./tab";

export type ResourceKind = "script" | "style" | "data";

const CACHE_BYTES = 50 * MIB;
const PASSED_HEADERS = /^(accept|authorization|content-type|cookie|origin|x-.*|api-?key)$/;
/** Stands in for a stylesheet that cannot be had, since an app may wait for one to load. */
const NO_STYLE: BrowserResponse = { status: 200, headers: { "content-type": "text/css" } };

/** A script or stylesheet, and the Cookie header that it was asked for with. */
interface KeptFile {
  response: HttpResponse;
  cookie: string | undefined;
}

/** Whether the site says that it may have made this for one visitor. */
function isPersonal({ headers }: HttpResponse): boolean {
  return (
    /\bcookie\b|\*/i.test(String(headers.vary)) || /\b(private|no-store)\b/i.test(String(headers["cache-control"]))
  );
}

/** What the pages of one crawl share. */
interface Shared {
  robots: Robots;
  files: Map<string, KeptFile>;
  bytes: number;
}

const sharedByCrawl = new WeakMap<InspectionContext, Shared>();

/** Fetches the scripts, styles and data of one page for the browser, through the same address rules as everything else. */
export class Resources {
  /** The site failed to deliver something, so the page may be incomplete. */
  failure: AppError | undefined;
  /** What was refused for its host. */
  private readonly blocked = new Map<string, ResourceKind>();
  private readonly shared: Shared;
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly client: HttpClient,
    private readonly context: InspectionContext,
    private readonly signal: AbortSignal,
  ) {
    this.shared = sharedByCrawl.get(context) ?? {
      robots: parseRobots(context.robotsTxt),
      files: new Map(),
      bytes: 0,
    };
    sharedByCrawl.set(context, this.shared);
  }

  /** One at a time, so that a page in the browser is still one request at once to the site. Undefined means refused. */
  fetch(request: BrowserRequest, kind: ResourceKind): Promise<BrowserResponse | undefined> {
    const fetching = this.turn.then(async () => {
      const kept = kind === "data" ? undefined : this.recall(request);
      const response = kept ?? (await this.send(request, kind));
      if (response && !kept && kind !== "data") this.remember(request, response);
      return kind === "style" && (!response || response.status >= 400) ? NO_STYLE : response;
    });
    this.turn = fetching.catch(() => {});
    return fetching;
  }

  /** The hosts whose refusal the page may have felt. It can tell a stand-in for a stylesheet only by its hash. */
  blockedHosts(hashedStyles: string[]): string[] {
    const missed = [...this.blocked].filter(([url, kind]) => kind !== "style" || hashedStyles.includes(url));
    return [...new Set(missed.map(([url]) => new URL(url).host))];
  }

  private recall({ url, headers }: BrowserRequest): HttpResponse | undefined {
    const kept = this.shared.files.get(url);
    return kept && (kept.cookie === headers.cookie || !isPersonal(kept.response)) ? kept.response : undefined;
  }

  private remember({ url, headers: { cookie } }: BrowserRequest, response: HttpResponse): void {
    const { files } = this.shared;
    const startsSession = isPersonal(response) && "set-cookie" in response.headers;
    const bytes = this.shared.bytes + response.body.length - (files.get(url)?.response.body.length ?? 0);
    if (![200, 301, 308].includes(response.status) || startsSession || bytes > CACHE_BYTES) return;
    // A cookie was for the page that asked.
    files.set(url, { cookie, response: { ...response, headers: { ...response.headers, "set-cookie": undefined } } });
    this.shared.bytes = bytes;
  }

  /** Where to fetch an address from, if it may be fetched. A host alias's or the public address's is the site's own. */
  private permit(given: string, kind: ResourceKind): string | undefined {
    const { scope, renderHosts } = this.context;
    const url = resolveUrl(given);
    if (!url) return undefined;
    const path = url.slice(pathStart(url));
    if (scope.roots.some(({ origin }) => url.startsWith(`${origin}/`))) {
      return this.shared.robots.blockedBy(ROBOTS_TOKEN, normalizePath(path)) === undefined
        ? scope.origin + path
        : undefined;
    }
    if (renderHosts.includes(new URL(url).host)) return url;
    this.blocked.set(given, kind);
    return undefined;
  }

  /** A redirect goes back to the browser, which asks again: a module's imports are relative to where it ends. */
  private async send(request: BrowserRequest, kind: ResourceKind): Promise<HttpResponse | undefined> {
    const url = this.permit(request.url, kind);
    if (!url) return undefined;
    const headers = Object.fromEntries(Object.entries(request.headers).filter(([name]) => PASSED_HEADERS.test(name)));
    try {
      const response = await this.client.send({ url, headers, signal: this.signal });
      const refusal = refusalIn(response, this.context.client.userAgent ?? USER_AGENT);
      if (refusal) throw new AppError(refusal.problem.kind, refusal.problem);
      const location = redirectLocation(response.status, response.headers);
      return location ? { ...response, headers: { ...response.headers, location } } : response;
    } catch (error) {
      if (!isAppError(error)) throw error;
      const message = `The page needs ${url}, which could not be fetched. ${error.problem.message}`;
      if (["private-address", "forbidden-address"].includes(error.problem.kind)) this.blocked.set(request.url, kind);
      else if (kind !== "style") this.failure ??= new AppError(error.problem.kind, { ...error.problem, message });
      return undefined;
    }
  }
}
