import { setMaxListeners } from "node:events";
import { Agent, type Dispatcher } from "undici";
import { AppError } from "../base/errors";
import { LIMITS } from "../base/limits";
import { VERSION } from "../base/version";
import type { HeaderLines } from "../extract/types";
import { resolveUrl } from "../urls/identity";
import { isLoopback, type Resolver, resolveAllowed } from "./addresses";
import { type Body, type BodySink, collectBody } from "./body";
import { type Certificate, connectorFor, connectToFirst, type Dial } from "./connect";
import { networkError, timeoutError } from "./failures";
import { joinCookies, redirectLocation } from "./headers";
import { MOST_HEADER_BYTES } from "./lenient-socket";
import { OutboundProxy } from "./proxy";

export const USER_AGENT = `Mapwright/${VERSION}`;

export interface ClientOptions {
  /** The one host and port that may be private, and that gets `headers`. No redirect elsewhere inherits either. */
  trusted?: { url: string; allowPrivate: boolean; headers?: Record<string, string> };
  userAgent?: string;
  /** Milliseconds for a whole request, body included. */
  timeout?: number;
  proxy?: string;
  resolver?: Resolver;
}

export interface HttpRequest {
  url: string;
  method?: "GET" | "HEAD" | "POST" | "PUT" | "DELETE";
  /** Names in lower case. */
  headers?: Record<string, string>;
  body?: string | Uint8Array;
  /** How much of the body to read, after decompression; it may depend on the answer. */
  maxBytes?: number | ((status: number, headers: HeaderLines) => number);
  signal?: AbortSignal;
}

export interface HttpResponse extends Body {
  url: string;
  status: number;
  headers: HeaderLines;
}

/** Any status is an answer. Network failures and refused addresses throw an AppError. */
export interface HttpClient {
  /** One request; a redirect is returned, not followed. */
  send(request: HttpRequest): Promise<HttpResponse>;
  /** A GET that follows redirects. The request's own headers go to its first host and port alone. */
  follow(request: HttpRequest, maxRedirects?: number): Promise<HttpResponse>;
  /** What this address's server showed when it was last connected to, over https. */
  certificateOf(url: string): Certificate | undefined;
  close(): Promise<void>;
}

export function hostAndPort(url: string | URL): string {
  const { hostname, port, protocol } = typeof url === "string" ? new URL(url) : url;
  return `${hostname}:${port || (protocol === "https:" ? 443 : 80)}`;
}

/** Straight to a host, to the proxy with a plain request, or through the proxy's tunnel. */
type Route = "public" | "private" | "proxy" | "tunnel";
type Target = Pick<Dispatcher.DispatchOptions, "origin" | "path" | "headers">;

function exchange(
  dispatcher: Dispatcher,
  url: URL,
  request: HttpRequest,
  target: Target,
  timeout: number,
): Promise<HttpResponse> {
  const { signal, method = "GET", body, maxBytes = LIMITS.pageBytes } = request;
  return new Promise((resolve, reject) => {
    let controller: Dispatcher.DispatchController | undefined;
    let sink: BodySink | undefined;
    let over = false;
    const settle = (outcome: () => void): void => {
      if (over) return;
      over = true;
      clearTimeout(timer);
      signal?.removeEventListener("abort", onAbort);
      // Not from inside undici's parser: it would go on to complete the request, and fail an assertion of its own.
      if (controller) queueMicrotask(() => controller?.abort(new Error("The rest of the response is not needed.")));
      outcome();
    };
    const fail = (error: unknown): void => settle(() => reject(networkError(error, url.host, sink !== undefined)));
    const onAbort = (): void => settle(() => reject(signal?.reason));
    const timer = setTimeout(() => fail(timeoutError(url.host)), timeout);
    signal?.addEventListener("abort", onAbort);
    dispatcher.dispatch(
      // Not spread: V8 would give each such object a shape of its own, which doubles the cost of dispatching.
      { origin: target.origin, path: target.path, headers: target.headers, method, body },
      {
        onRequestStart(own) {
          controller = own;
          if (over) own.abort(new Error("The request was given up before it started."));
        },
        onResponseStart(_own, status, lines) {
          const encoding = String(lines["content-encoding"] ?? "");
          const limit = typeof maxBytes === "number" ? maxBytes : maxBytes(status, lines);
          const done = ({ body, truncated }: Body): void =>
            settle(() => resolve({ url: request.url, status, headers: lines, body, truncated }));
          sink = collectBody(encoding, limit, done, fail);
          // These never have a body. A Content-Length is the page's own (RFC 9110 §8.6), which undici takes for a fault.
          if (status === 304 || status === 204 || method === "HEAD") sink.end();
        },
        onResponseData: (_own, chunk) => sink?.write(chunk),
        onResponseEnd() {
          controller = undefined;
          sink?.end();
        },
        onResponseError: (_own, error) => fail(error),
      },
    );
  });
}

/** Every HTTP request goes through such a client, which checks its address. Close it when done. */
export function createClient(options: ClientOptions = {}): HttpClient {
  const { trusted, resolver, timeout = LIMITS.requestTime } = options;
  const trustedHost = trusted && hostAndPort(trusted.url);
  const usual = { "user-agent": options.userAgent ?? USER_AGENT, accept: "*/*", "accept-encoding": "gzip, br" };
  const dispatchers = new Map<Route, Dispatcher>();
  const certificates = new Map<string, Certificate>();
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const limits = { timeout, signal: closing.signal };
  const proxy = options.proxy ? new OutboundProxy(options.proxy, limits) : undefined;

  function dialFor(route: Route): Dial {
    if (proxy && route === "proxy") return () => proxy.connect();
    if (proxy && route === "tunnel") return (hostname, port) => proxy.tunnel(hostname, port);
    // Only to addresses that passed the rules, so that a name cannot change between the check and the call.
    return async (hostname, port) =>
      connectToFirst(await resolveAllowed(hostname, route === "private", resolver), port, limits);
  }

  function dispatcherFor(route: Route): Dispatcher {
    const dispatcher =
      dispatchers.get(route) ??
      new Agent({
        // Our own timer covers the whole request.
        headersTimeout: 0,
        bodyTimeout: 0,
        maxHeaderSize: MOST_HEADER_BYTES,
        connect: connectorFor(dialFor(route), timeout, (host, certificate) => certificates.set(host, certificate)),
      });
    dispatchers.set(route, dispatcher);
    return dispatcher;
  }

  async function send(request: HttpRequest): Promise<HttpResponse> {
    request.signal?.throwIfAborted();
    const url = new URL(request.url);
    const own = hostAndPort(url) === trustedHost ? trusted : undefined;
    const allowPrivate = own?.allowPrivate ?? false;
    const headers = Object.assign({}, usual, own?.headers, request.headers);
    if (own?.headers?.cookie && request.headers?.cookie)
      headers.cookie = joinCookies(own.headers.cookie, request.headers.cookie);
    const target = { origin: url.origin, path: url.pathname + url.search, headers };
    // To a proxy, loopback means itself.
    if (!proxy || isLoopback(url.hostname))
      return exchange(dispatcherFor(allowPrivate ? "private" : "public"), url, request, target, timeout);
    // A proxy makes the connection itself, so the check can only come before it.
    await resolveAllowed(url.hostname, allowPrivate, resolver);
    request.signal?.throwIfAborted();
    if (url.protocol === "https:") return exchange(dispatcherFor("tunnel"), url, request, target, timeout);
    const response = await exchange(dispatcherFor("proxy"), url, request, proxy.forward(url, headers), timeout);
    proxy.checkForwarded(response);
    return response;
  }

  async function follow(request: HttpRequest, maxRedirects: number = LIMITS.redirects): Promise<HttpResponse> {
    let { url } = request;
    for (let hops = 0; hops <= maxRedirects; hops++) {
      const headers = hostAndPort(url) === hostAndPort(request.url) ? request.headers : undefined;
      const response = await send({ ...request, url, headers });
      const location = redirectLocation(response.status, response.headers);
      const next = location && resolveUrl(location, url);
      if (!next) return response;
      url = next;
    }
    throw new AppError("too-many-redirects", {
      message: `${request.url} redirects more than ${maxRedirects} times.`,
      remedy: "Look for a redirect loop on the site.",
    });
  }

  async function close(): Promise<void> {
    await Promise.all([...dispatchers.values()].map((dispatcher) => dispatcher.destroy()));
    closing.abort();
  }

  function certificateOf(url: string): Certificate | undefined {
    const { protocol, host } = new URL(url);
    return protocol === "https:" ? certificates.get(host) : undefined;
  }

  return { send, follow, certificateOf, close };
}

/** Lends a client to `work`, and closes it afterwards. */
export async function withClient<T>(options: ClientOptions, work: (client: HttpClient) => Promise<T>): Promise<T> {
  const client = createClient(options);
  try {
    return await work(client);
  } finally {
    await client.close();
  }
}
