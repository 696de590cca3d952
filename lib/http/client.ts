import { isIP, type LookupFunction } from "node:net";
import { Agent, buildConnector, type Dispatcher, ProxyAgent } from "undici";
import { AppError } from "../base/errors";
import { KIB, LIMITS } from "../base/limits";
import { VERSION } from "../base/version";
import type { HeaderLines } from "../extract/types";
import { resolveUrl } from "../urls/identity";
import { isLoopback, type Resolver, resolveAllowed } from "./addresses";
import { type Body, type BodySink, collectBody } from "./body";
import { networkError, timeoutError } from "./failures";
import { redirectLocation } from "./headers";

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
  close(): Promise<void>;
}

export function hostAndPort(url: string | URL): string {
  const { hostname, port, protocol } = typeof url === "string" ? new URL(url) : url;
  return `${hostname}:${port || (protocol === "https:" ? 443 : 80)}`;
}

/** Connects only to addresses that passed the rules, so that a name cannot change between the check and the call. */
function vettedConnector(allowPrivate: boolean, timeout: number, resolver?: Resolver): buildConnector.connector {
  const lookup: LookupFunction = (hostname, _options, callback) => {
    resolveAllowed(hostname, allowPrivate, resolver).then(
      (addresses) =>
        callback(
          null,
          addresses.map((address) => ({ address, family: isIP(address) })),
        ),
      (error: Error) => callback(error, []),
    );
  };
  const connect = buildConnector({ lookup, timeout, autoSelectFamily: true } as buildConnector.BuildOptions);
  return (options, callback) => {
    // Node looks up only names.
    if (isIP(options.hostname) === 0) return connect(options, callback);
    resolveAllowed(options.hostname, allowPrivate).then(
      () => connect(options, callback),
      (error: Error) => callback(error, null),
    );
  };
}

type Route = "public" | "private" | "proxy";

function exchange(
  dispatcher: Dispatcher,
  url: URL,
  request: HttpRequest,
  headers: HttpRequest["headers"],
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
      if (controller) queueMicrotask(() => controller?.abort(new Error("The rest of the answer is not needed.")));
      outcome();
    };
    const fail = (error: unknown): void => settle(() => reject(networkError(error, url.host, sink !== undefined)));
    const onAbort = (): void => settle(() => reject(signal?.reason));
    const timer = setTimeout(() => fail(timeoutError(url.host)), timeout);
    signal?.addEventListener("abort", onAbort);
    dispatcher.dispatch(
      { origin: url.origin, path: url.pathname + url.search, method, headers, body },
      {
        onRequestStart(own) {
          controller = own;
          if (over) own.abort(new Error("The request was given up before it started."));
        },
        onResponseStart(_own, status, lines) {
          if (status < 200) return;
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
  const { trusted, proxy, resolver, timeout = LIMITS.requestTime } = options;
  const trustedHost = trusted && hostAndPort(trusted.url);
  const usual = { "user-agent": options.userAgent ?? USER_AGENT, accept: "*/*", "accept-encoding": "gzip, br" };
  const dispatchers = new Map<Route, Dispatcher>();
  // Our own timer covers the whole request.
  const limits = { headersTimeout: 0, bodyTimeout: 0, maxHeaderSize: 128 * KIB };

  function dispatcherFor(route: Route): Dispatcher {
    const dispatcher =
      dispatchers.get(route) ??
      (route === "proxy"
        ? new ProxyAgent({ ...limits, uri: proxy ?? "", proxyTunnel: false })
        : new Agent({ ...limits, connect: vettedConnector(route === "private", timeout, resolver) }));
    dispatchers.set(route, dispatcher);
    return dispatcher;
  }

  async function send(request: HttpRequest): Promise<HttpResponse> {
    request.signal?.throwIfAborted();
    const url = new URL(request.url);
    const own = hostAndPort(url) === trustedHost ? trusted : undefined;
    const allowPrivate = own?.allowPrivate ?? false;
    // A proxy makes the connection itself, so the check can only come before it. To a proxy, loopback means itself.
    const proxied = proxy && !isLoopback(url.hostname);
    if (proxied) await resolveAllowed(url.hostname, allowPrivate, resolver);
    const headers = Object.assign({}, usual, own?.headers, request.headers);
    const route = proxied ? "proxy" : allowPrivate ? "private" : "public";
    return exchange(dispatcherFor(route), url, request, headers, timeout);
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
  }

  return { send, follow, close };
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
