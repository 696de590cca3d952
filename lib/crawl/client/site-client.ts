import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { MINUTE, SECOND } from "../../base/clock";
import { isAppError, type NamedProblem } from "../../base/errors";
import { LIMITS } from "../../base/limits";
import type { ReadOptions } from "../../extract/types";
import { createClient, type HttpClient, type HttpRequest, type HttpResponse, USER_AGENT } from "../../http/client";
import type { Certificate } from "../../http/connect";
import { openInspector } from "../../inspect/inspector";
import type { MissingPage } from "../../inspect/missing-page";
import { refusalIn } from "../../inspect/refusals";
import type { Failure, Inspection, InspectionContext, InspectionTask, Inspector } from "../../inspect/types";
import { ROBOTS_TOKEN } from "../../listing/verdict";
import { rulesInForce } from "../../pages/rules/in-force";
import type { Robots } from "../../robots/robots";
import type { Site } from "../../sites/site";
import { type CredentialLevel, clientOptionsFor } from "./credentials";
import { OutageDetector, timedOut } from "./outage";
import { acquireLimiter, type Caller, type Pace, type RateLimiter, releaseLimiter } from "./rate-limiter";
import { SessionParameters } from "./session-parameters";

export type Download = (HttpResponse & { kind: "download" }) | Failure;

export interface SiteClientOptions {
  /** From `chooseCredentials`. */
  credentials: CredentialLevel;
  robots?: Robots;
  missingPage?: MissingPage;
  /** What an earlier client of the same crawl has learned. */
  sessions?: SessionParameters;
  priority?: boolean;
  /**
   * Close when the site has stopped answering, which `outage` then says. That is tested on the pages that are left:
   * by default, those that the client has been asked for.
   */
  closeOnOutage?: { pagesLeft?: () => InspectionTask[] };
  /** Closes the client. */
  signal?: AbortSignal;
}

/** The pauses before the second and the third try. */
const RETRY_PAUSES = [400, 1200];

export function readOptions({ settings, scope }: Site): ReadOptions {
  return {
    selectors: { content: settings.dates.contentSelector, ignore: settings.dates.ignoreSelectors },
    timeZone: settings.general.timeZone,
    dropParameters: scope.dropParameters,
    ownOrigins: [...new Set(scope.roots.map(({ origin }) => origin))],
  };
}

export function paceFor({ settings: { speed } }: Site, robots?: Robots): Pace {
  const asked = Math.min((robots?.crawlDelay(ROBOTS_TOKEN) ?? 0) * SECOND, LIMITS.crawlDelay);
  const byRate = speed.requestsPerMinute ? MINUTE / speed.requestsPerMinute : 0;
  return { concurrency: speed.concurrency, interval: Math.max(speed.delay ?? asked, byRate) };
}

function mayFetch(site: Site, robots: Robots | undefined, path: string): boolean {
  return robots?.blockedBy(ROBOTS_TOKEN, path) === undefined && !rulesInForce(site)(path).skip;
}

/** Asks one site for things: politely, and three times where a failure may pass. Close it when done. */
export class SiteClient {
  readonly sessions: SessionParameters;
  /** Its requests carry a password or a header of the site's. */
  readonly isSignedIn: boolean;
  private readonly context: InspectionContext;
  private readonly client: HttpClient;
  private readonly limiter: RateLimiter;
  private readonly priority: boolean | undefined;
  private readonly closing = new AbortController();
  private readonly underWay = new Set<InspectionTask>();
  private readonly detector: OutageDetector | undefined;
  private inspector: Inspector | undefined;

  constructor(
    readonly site: Site,
    { credentials, robots, missingPage, sessions, priority, closeOnOutage, signal }: SiteClientOptions,
  ) {
    signal?.throwIfAborted();
    this.priority = priority;
    this.sessions = sessions ?? new SessionParameters((path) => mayFetch(site, robots, path));
    this.isSignedIn = credentials !== "none";
    const pageTypes = site.settings.listing.pageTypes.map((type) => type.toLowerCase());
    const client = clientOptionsFor(site, credentials);
    const { render, renderHosts } = site.settings.crawl;
    const robotsTxt = render === "off" ? "" : site.robotsTxt;
    this.context = {
      client,
      scope: site.scope,
      read: { ...readOptions(site), isSignedIn: this.isSignedIn },
      pageTypes,
      missingPage,
      robotsTxt,
      renderHosts,
    };
    this.client = createClient(client);
    this.limiter = acquireLimiter(site.url);
    this.limiter.setPace(paceFor(site, robots));
    const home = { path: site.scope.homePath, spelling: site.homePath, keepText: false };
    this.detector =
      closeOnOutage &&
      new OutageDetector({
        pagesLeft: closeOnOutage.pagesLeft ?? (() => [...this.underWay].reverse()),
        home: mayFetch(site, robots, home.path) ? home : undefined,
        probe: (task) => this.withRetries((leave) => this.inspectOnce(task, leave), 0, { isProbe: true }),
      });
    setMaxListeners(0, this.closing.signal);
    signal?.addEventListener("abort", () => void this.close(), { signal: this.closing.signal });
  }

  /** What requests ran into, if the client has closed because the site stopped answering. */
  get outage(): NamedProblem | undefined {
    return this.detector?.outage;
  }

  /** The certificate that the site showed for a download, over https. */
  get certificate(): Certificate | undefined {
    return this.client.certificateOf(this.site.url);
  }

  /** `longestWait` gives up at once on a site that asks for a longer pause. A time-out counts as one of 30 s. */
  inspect(task: InspectionTask, longestWait?: number): Promise<Inspection> {
    this.underWay.add(task);
    return this.sessions
      .inspect(task, (one) => this.withRetries((leave) => this.inspectOnce(one, leave), longestWait))
      .finally(() => this.underWay.delete(task));
  }

  /** Fetches a file that is not a page, following redirects. */
  download(request: HttpRequest, maxRedirects?: number, longestWait?: number): Promise<Download> {
    return this.withRetries(async (): Promise<Download> => {
      try {
        const response = await this.client.follow(request, maxRedirects);
        return refusalIn(response, this.context.client.userAgent ?? USER_AGENT) ?? { ...response, kind: "download" };
      } catch (error) {
        if (!isAppError(error)) throw error;
        return { kind: "failure", problem: error.problem };
      }
    }, longestWait);
  }

  /** Whatever is waiting or under way rejects. */
  async close(): Promise<void> {
    if (this.closing.signal.aborted) return;
    this.closing.abort();
    this.limiter.admit();
    releaseLimiter(this.site.url);
    await Promise.all([this.client.close(), this.inspector?.close()]);
  }

  private inspectOnce(task: InspectionTask, onFetched: () => void): Promise<Inspection> {
    this.inspector ??= openInspector(this.context);
    return this.inspector.inspect(task, onFetched);
  }

  private async withRetries<T extends Inspection | Download>(
    attempt: (leave: () => void) => Promise<T>,
    longestWait = Infinity,
    { isProbe = false } = {},
  ): Promise<T> {
    const { signal } = this.closing;
    const caller: Caller = { signal, priority: this.priority || isProbe, fullPace: isProbe };
    for (let tries = 0; ; tries++) {
      const outcome: Inspection | Download = await this.limiter.pass<T>(caller, attempt);
      signal.throwIfAborted();
      this.detector?.record(outcome);
      if (outcome.kind !== "failure") return outcome as T;
      // Before the failure is returned, so that an outage is held against no page.
      if (!isProbe && (await this.detector?.isDown(outcome))) await this.close();
      signal.throwIfAborted();
      const pause = RETRY_PAUSES[tries];
      const wait = outcome.retryAfter ?? (timedOut(outcome) ? LIMITS.requestTime : 0);
      if (!outcome.problem.retry || wait > longestWait || pause === undefined) return outcome as T;
      await sleep(pause, undefined, { signal });
    }
  }
}
