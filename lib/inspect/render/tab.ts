import { isUtf8 } from "node:buffer";
import { STATUS_CODES } from "node:http";
import type { Browser, CDPSession, Page } from "playwright-core";
import { SECOND } from "../../base/clock";
import type { HeaderLines } from "../../extract/types";
import { IN_PAGE } from "./in-page";

export interface BrowserRequest {
  url: string;
  method: string;
  /** Names in lower case. */
  headers: Record<string, string>;
  /** Chromium's name for it, such as Script or XHR. The tab's own page is "Page", and a frame is "Document". */
  type: string;
}

export interface BrowserResponse {
  status: number;
  headers?: HeaderLines;
  body?: Buffer;
}

/** Undefined fails the request. */
export type Responder = (request: BrowserRequest) => Promise<BrowserResponse | undefined>;

const TIME_TO_LEAVE = 5 * SECOND;

// The DevTools protocol has a header as text, and lib/http as bytes, read as Latin-1. Cookies often hold UTF-8.
const asBytes = (text: string): string => Buffer.from(text).toString("latin1");
function asText(value: string): string {
  const bytes = Buffer.from(value, "latin1");
  return isUtf8(bytes) ? bytes.toString() : value;
}

/**
 * A browser profile with one tab, whose every request Mapwright answers. That goes through the DevTools protocol,
 * because Playwright's routes are not told of the request that follows a redirect.
 */
export class Tab {
  /** Rejects when the tab has crashed or closed, after which a call into it may never end. */
  readonly lost: Promise<never>;
  private respond: Responder | undefined;
  private origin = "";

  private constructor(
    private readonly page: Page,
    private readonly session: CDPSession,
  ) {
    this.lost = new Promise((_resolve, reject) => {
      const lose = (): void => reject(new Error("The tab crashed or was closed."));
      page.once("crash", lose).once("close", lose);
    });
    this.lost.catch(() => {});
  }

  static async open(browser: Browser, userAgent: string): Promise<Tab> {
    const options = { userAgent, serviceWorkers: "block", acceptDownloads: false, timezoneId: "UTC" } as const;
    const profile = await browser.newContext(options);
    try {
      await profile.addInitScript(IN_PAGE);
      await profile.routeWebSocket("**", (socket) => socket.close());
      const page = await profile.newPage();
      const tab = new Tab(page, await profile.newCDPSession(page));
      await tab.intercept();
      return tab;
    } catch (error) {
      await profile.close().catch(() => {});
      throw error;
    }
  }

  async visit(url: string, respond: Responder): Promise<void> {
    this.respond = respond;
    this.origin = new URL(url).origin;
    await this.page.goto(url, { waitUntil: "commit", timeout: 0 });
  }

  /** Unlike Playwright's own, this is no user gesture, which would let the page open windows. */
  async evaluate<T>(expression: string): Promise<T> {
    const { result, exceptionDetails } = await this.session.send("Runtime.evaluate", {
      expression,
      returnByValue: true,
    });
    if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
    return result.value;
  }

  /** Leaves the page, and forgets all that it stored, so that the next one is a first visit. */
  async reset(): Promise<void> {
    // An empty page of the same origin keeps the renderer's process, which about:blank would not.
    const empty = `${this.origin}/.mapwright-empty`;
    this.respond = async ({ url }) =>
      url === empty ? { status: 200, headers: { "content-type": "text/html" } } : undefined;
    await this.page.goto(empty, { waitUntil: "load", timeout: TIME_TO_LEAVE });
    await Promise.all([
      this.session.send("Storage.clearDataForOrigin", { origin: this.origin, storageTypes: "all" }),
      this.session.send("Network.clearBrowserCookies"),
      this.session.send("Page.resetNavigationHistory"),
    ]);
    // Chromium keeps the last page's entry if it is slow to note that the page was left.
    const { entries } = await this.session.send("Page.getNavigationHistory");
    if (entries.length > 1) throw new Error("The tab's history was not cleared.");
  }

  close(): Promise<void> {
    return this.page
      .context()
      .close()
      .catch(() => {});
  }

  private async intercept(): Promise<void> {
    const { frameTree } = await this.session.send("Page.getFrameTree");
    this.session.on(
      "Fetch.requestPaused",
      ({ requestId, request: { url, method, headers }, resourceType, frameId }) => {
        const type = resourceType === "Document" && frameId === frameTree.frame.id ? "Page" : resourceType;
        const named = Object.entries(headers).map(([name, value]) => [name.toLowerCase(), asBytes(value)]);
        this.answer(requestId, { url, method, type, headers: Object.fromEntries(named) })
          .catch(() => this.session.send("Fetch.failRequest", { requestId, errorReason: "Failed" }))
          .catch(() => {});
      },
    );
    await this.session.send("Fetch.enable");
  }

  private async answer(requestId: string, request: BrowserRequest): Promise<void> {
    const response = await this.respond?.(request);
    if (!response) return void (await this.session.send("Fetch.failRequest", { requestId, errorReason: "Failed" }));
    const responseHeaders = Object.entries(response.headers ?? {}).flatMap(([name, lines = []]) =>
      [lines].flat().map((value) => ({ name, value: asText(value) })),
    );
    await this.session.send("Fetch.fulfillRequest", {
      requestId,
      responseCode: response.status,
      // Chromium refuses a status for which it knows no words.
      responsePhrase: STATUS_CODES[response.status] ?? "Unknown",
      responseHeaders,
      body: response.body?.toString("base64") ?? "",
    });
  }
}
