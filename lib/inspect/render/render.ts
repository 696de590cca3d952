import { setTimeout as sleep } from "node:timers/promises";
import type { BrowserContext, Page, Route } from "playwright-core";
import { SECOND } from "../../base/clock";
import { AppError, isAppError } from "../../base/errors";
import { LIMITS } from "../../base/limits";
import { type HttpClient, type HttpResponse, USER_AGENT } from "../../http/client";
import { header } from "../../http/headers";
import { resolveUrl } from "../../urls/identity";
import type { InspectionContext } from "../types";
import { withProfile } from "./browser";
import { Resources } from "./resources";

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
const PASSED_HEADERS = /^(accept|authorization|content-type|x-.*|api-?key)$/;

// Runs in the page, before its own scripts.
const WATCH_CHANGES = `{
  let last = performance.now();
  new MutationObserver(() => { last = performance.now(); }).observe(document, { subtree: true, childList: true, characterData: true });
  Object.defineProperty(window, "__quietFor", { value: () => (document.body?.innerText.trim().length > 20 ? performance.now() - last : 0) });
  for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection", "WebTransport"]) delete window[name];
}`;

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

  async run(profile: BrowserContext): Promise<Rendering> {
    await profile.addInitScript(WATCH_CHANGES);
    await profile.routeWebSocket("**", (socket) => socket.close());
    const page = await profile.newPage();
    await profile.route("**", (route) => this.answer(route, page).catch(() => route.abort().catch(() => {})));
    await page.goto(this.raw.url, { waitUntil: "commit", timeout: 0 });
    // Twice in a row, because a busy machine can answer a look before it runs the page's own next task.
    for (let restingLooks = 0; restingLooks < 2 && !this.sentTo; ) {
      await sleep(LOOK_EVERY);
      restingLooks = (await this.isAtRest(page)) ? restingLooks + 1 : 0;
    }
    if (this.resources.failure) throw this.resources.failure;
    const url = this.sentTo ?? resolveUrl(page.url()) ?? this.raw.url;
    const html = this.sentTo ? "" : (await page.content()).slice(0, LIMITS.pageBytes);
    return { html, url, blockedHosts: [...this.resources.blockedHosts] };
  }

  private async isAtRest(page: Page): Promise<boolean> {
    const quietFor = await page.evaluate<number>('document.readyState === "complete" ? __quietFor() : -1');
    const sinceRequest = this.pending > 0 ? 0 : performance.now() - this.lastRequest;
    return quietFor >= 0 && (Math.min(quietFor, sinceRequest) >= QUIET_TIME || sinceRequest >= PATIENCE);
  }

  private async answer(route: Route, page: Page): Promise<void> {
    const request = route.request();
    const type = request.resourceType();
    if (request.isNavigationRequest() && request.frame() === page.mainFrame()) return this.navigate(route);
    // Styles change no content, but an app may wait for one to load.
    if (type === "stylesheet") return route.fulfill({ contentType: "text/css", body: "" });
    if (!["script", "xhr", "fetch"].includes(type) || request.method() !== "GET") return route.abort();
    const headers = Object.fromEntries(Object.entries(request.headers()).filter(([name]) => PASSED_HEADERS.test(name)));
    this.pending++;
    try {
      const response = await this.resources.fetch(request.url(), headers, type === "script");
      if (!response) return await route.abort();
      const contentType = header(response.headers, "content-type");
      await route.fulfill({ status: response.status, contentType, body: response.body });
    } finally {
      this.pending--;
      this.lastRequest = performance.now();
    }
  }

  /** The page itself is not fetched twice. Any later navigation is a redirect by script, and is only noted. */
  private navigate(route: Route): Promise<void> {
    if (this.served) {
      const target = resolveUrl(route.request().url());
      if (target !== this.raw.url) this.sentTo ??= target;
      // A 204 leaves the browser on the page that it has.
      return route.fulfill({ status: 204 });
    }
    this.served = true;
    return route.fulfill({ contentType: header(this.raw.headers, "content-type") ?? "text/html", body: this.raw.body });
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
    return await withProfile(userAgent, (profile) => {
      const late = sleep(timeout, undefined, { signal: over.signal }).then(() => {
        throw renderFailure("render-timeout", `The page's scripts had not finished after ${timeout / SECOND} seconds.`);
      });
      return Promise.race([new Session(raw, new Resources(client, context, over.signal)).run(profile), late]);
    });
  } catch (error) {
    throw isAppError(error)
      ? error
      : renderFailure("render-crash", "The browser crashed while it ran the page.", error);
  } finally {
    over.abort();
  }
}
