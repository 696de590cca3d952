import { setTimeout as sleep } from "node:timers/promises";
import { SECOND } from "../../base/clock";
import { AppError, isAppError } from "../../base/errors";
import { LIMITS } from "../../base/limits";
import { type HttpClient, type HttpResponse, USER_AGENT } from "../../http/client";
import { resolveUrl } from "../../urls/identity";
import type { InspectionContext } from "../types";
import { withTab } from "./browser";
import type { Snapshot } from "./in-page";
import { type ResourceKind, Resources } from "./resources";
import { pageResponse, preflightResponse, resourceResponse } from "./responses";
import type { BrowserRequest, BrowserResponse, Tab } from "./tab";

export interface Rendering {
  html: string;
  /** Where the page was when its scripts had finished, or where they sent the browser. */
  url: string;
  blockedHosts: string[];
}

const LOOK_EVERY = 100;
/** A page is finished when nothing has been asked for or changed for this long. */
const QUIET_TIME = 300;
/** One that never comes to rest, or still has no text, is taken as it is this long after its last request. */
const PATIENCE = 3 * SECOND;
/** How often lazy content is asked for, where loading it brings more of it. An endless list ends here. */
const REVEAL_ROUNDS = 5;

/** Undefined for what cannot change a page's content, or would never end. */
function kindOf({ type, method, headers }: BrowserRequest): ResourceKind | undefined {
  const isPrefetch = headers["sec-purpose"] ?? headers.purpose ?? headers["next-router-prefetch"];
  if (method !== "GET" || isPrefetch || headers.accept === "text/event-stream") return undefined;
  if (type === "Stylesheet") return "style";
  // A web worker's script has no type of its own.
  if (type === "Script" || (type === "Other" && headers.accept === "*/*")) return "script";
  return type === "XHR" || type === "Fetch" ? "data" : undefined;
}

/** One page in the browser, from its raw HTML to rest. */
class Session {
  private pending = 0;
  private lastRequest = performance.now();
  private served = false;
  private sentTo: string | undefined;

  constructor(
    private readonly raw: HttpResponse,
    private readonly resources: Resources,
  ) {}

  async run(tab: Tab): Promise<Rendering> {
    await tab.visit(this.raw.url, (request) => this.answer(request));
    let snapshot = await this.readAtRest(tab);
    const url = this.sentTo ?? resolveUrl(snapshot.url) ?? this.raw.url;
    if (this.sentTo) return { html: "", url, blockedHosts: [] };
    for (let round = 0; round < REVEAL_ROUNDS && (await tab.evaluate<boolean>("__mapwright.reveal()")); round++) {
      this.lastRequest = performance.now();
      const fuller = await this.readAtRest(tab);
      // Some sites load the next article below this one, and take on its address and title.
      if (this.sentTo || resolveUrl(fuller.url) !== url) break;
      snapshot = fuller;
    }
    return { html: snapshot.html, url, blockedHosts: this.resources.blockedHosts(snapshot.hashedStyles) };
  }

  private async readAtRest(tab: Tab): Promise<Snapshot> {
    // Twice in a row, because a busy machine can answer a look before it runs the page's own next task.
    for (let restingLooks = 0; restingLooks < 2 && !this.sentTo; ) {
      await sleep(LOOK_EVERY);
      restingLooks = (await this.isAtRest(tab)) ? restingLooks + 1 : 0;
    }
    if (this.resources.failure) throw this.resources.failure;
    return tab.evaluate<Snapshot>(`__mapwright.read(${LIMITS.pageBytes})`);
  }

  private async isAtRest(tab: Tab): Promise<boolean> {
    const sinceRequest = (): number => (this.pending > 0 ? 0 : performance.now() - this.lastRequest);
    if (sinceRequest() < QUIET_TIME) return false;
    const quietFor = await tab.evaluate<number>("__mapwright.quietFor()");
    return quietFor >= 0 && (Math.min(quietFor, sinceRequest()) >= QUIET_TIME || sinceRequest() >= PATIENCE);
  }

  private async answer(request: BrowserRequest): Promise<BrowserResponse | undefined> {
    if (request.type === "Page") return this.navigate(request.url);
    if (request.method === "OPTIONS") return preflightResponse(request);
    const kind = kindOf(request);
    if (!kind) return undefined;
    this.pending++;
    try {
      const response = await this.resources.fetch(request, kind);
      return response && resourceResponse(request, response);
    } finally {
      this.pending--;
      this.lastRequest = performance.now();
    }
  }

  /** The page itself is not fetched twice. Any later navigation is a redirect by script, and is only noted. */
  private navigate(url: string): BrowserResponse {
    if (this.served) {
      const target = resolveUrl(url);
      if (target !== this.raw.url) this.sentTo ??= target;
      // A 204 leaves the browser on the page that it has.
      return { status: 204 };
    }
    this.served = true;
    return pageResponse(this.raw);
  }
}

function renderFailure(kind: "render-timeout" | "render-crash", message: string, cause?: unknown): AppError {
  const remedy = "Open the page in a browser to see whether its scripts work, or turn rendering off for it.";
  return new AppError(kind, { message, remedy }, { cause });
}

/** Runs a page's scripts in Chromium, within the time limit of a request. A crash is a failure that may pass. */
export async function renderPage(
  client: HttpClient,
  context: InspectionContext,
  raw: HttpResponse,
): Promise<Rendering> {
  const { userAgent = USER_AGENT, timeout = LIMITS.requestTime } = context.client;
  const over = new AbortController();
  try {
    return await withTab(context, userAgent, (tab) => {
      const late = sleep(timeout, undefined, { signal: over.signal }).then(() => {
        throw renderFailure("render-timeout", `The page's scripts had not finished after ${timeout / SECOND} seconds.`);
      });
      return Promise.race([new Session(raw, new Resources(client, context, over.signal)).run(tab), late]);
    });
  } catch (error) {
    throw isAppError(error)
      ? error
      : renderFailure("render-crash", "The browser crashed while it ran the page.", error);
  } finally {
    over.abort();
  }
}
