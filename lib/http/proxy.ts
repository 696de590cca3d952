import { once } from "node:events";
import { type IncomingMessage, request, STATUS_CODES } from "node:http";
import net from "node:net";
import { unescape as percentDecode } from "node:querystring";
import tls from "node:tls";
import { AppError } from "../base/errors";
import { KIB } from "../base/limits";
import type { HeaderLines } from "../extract/types";
import { resolveAny } from "./addresses";
import { type ConnectLimits, connectToFirst } from "./connect";
import { networkError, quote, timeoutError } from "./failures";
import { header } from "./headers";

type Headers = Record<string, string>;

const SETTING = "the outbound proxy under Settings, General.";

/** A proxy says this of a passing trouble, its own or the site's. */
const mayPass = (status: number): boolean => status >= 500 || status === 408 || status === 429;

/** Whether an error is the proxy's own page, by the marks of RFC 9209, Squid and tinyproxy. Others look like the site's. */
function isOwnError(status: number, headers: HeaderLines): boolean {
  if (status < 400) return false;
  const isMarked = /;\s*error=/.test(String(headers["proxy-status"])) || "x-squid-error" in headers;
  return status === 407 || isMarked || /^tinyproxy\b/.test(header(headers, "server") ?? "");
}

/** An HTTP or HTTPS proxy that an administrator has set. undici's ProxyAgent hides what a proxy answers. */
export class OutboundProxy {
  private readonly url: URL;
  private readonly endpoint: { host: string; port: number };
  private readonly login: Headers = {};
  private readonly secrets: string[] = [];

  constructor(
    address: string,
    private readonly limits: ConnectLimits,
  ) {
    this.url = new URL(address);
    const { hostname, port, protocol, username, password } = this.url;
    this.endpoint = {
      host: hostname.replace(/^\[|\]$/g, ""),
      port: Number(port) || (protocol === "https:" ? 443 : 80),
    };
    if (!username && !password) return;
    const token = Buffer.from(percentDecode(`${username}:${password}`)).toString("base64");
    this.login["proxy-authorization"] = `Basic ${token}`;
    // Where there is no password, the user name is the key.
    this.secrets.push(token, percentDecode(password || username));
  }

  /** A connection to the proxy itself. */
  async connect(): Promise<net.Socket> {
    try {
      const addresses = await resolveAny(this.endpoint.host);
      return await connectToFirst(addresses, this.endpoint.port, this.limits);
    } catch (cause) {
      throw this.unreachable(cause);
    }
  }

  /** The request that has the proxy fetch an http:// address. */
  forward(url: URL, headers: Headers): { origin: string; path: string; headers: Headers } {
    const path = url.origin + url.pathname + url.search;
    return { origin: this.url.origin, path, headers: { host: url.host, ...headers, ...this.login } };
  }

  /** Throws if the response is the proxy's refusal, which must not be taken for what the site says of a page. */
  checkForwarded({
    url,
    status,
    headers,
    body,
  }: {
    url: string;
    status: number;
    headers: HeaderLines;
    body: Buffer;
  }): void {
    if (!isOwnError(status, headers)) return;
    const title = /<title>([^<]*)/i.exec(body.toString("utf8", 0, 4 * KIB))?.[1];
    const words = header(headers, "x-squid-error") ?? header(headers, "proxy-status") ?? title ?? STATUS_CODES[status];
    throw this.refusal(new URL(url).host, status, words);
  }

  /** A connection to another host, through CONNECT. */
  async tunnel(hostname: string, port: number): Promise<net.Socket> {
    const path = `${net.isIPv6(hostname) ? `[${hostname}]` : hostname}:${port}`;
    const { host } = this.endpoint;
    const plain = await this.connect();
    const servername = net.isIP(host) ? undefined : host;
    const socket = this.url.protocol === "https:" ? tls.connect({ socket: plain, host, servername }) : plain;
    const headers = { host: path, connection: "keep-alive", ...this.login };
    const asking = request({ method: "CONNECT", path, headers, createConnection: () => socket }).end();
    const late = setTimeout(() => asking.destroy(timeoutError(path)), this.limits.timeout);
    const [response] = await once(asking, "connect")
      .catch((cause: unknown) => Promise.reject(this.unreachable(cause)))
      .finally(() => clearTimeout(late));
    const { statusCode = 0, statusMessage }: IncomingMessage = response;
    if (statusCode >= 200 && statusCode < 300) return socket;
    socket.destroy();
    throw this.refusal(path, statusCode, statusMessage);
  }

  private unreachable(cause: unknown): AppError {
    const { message, retry = false } = networkError(cause, this.url.host).problem;
    const remedy = `Check that it is running, and ${SETTING}`;
    return new AppError("proxy-failed", { message: `The proxy cannot be used. ${message}`, remedy, retry }, { cause });
  }

  private refusal(target: string, status: number, words = ""): AppError {
    const answer = `It returned ${quote(words.startsWith(String(status)) ? words : `${status} ${words}`, this.secrets)}.`;
    const name = `The proxy ${this.url.host}`;
    if (mayPass(status)) {
      const remedy = "Try again later. If it goes on, check that the site is up and that the proxy can reach it.";
      return new AppError("proxy-failed", { message: `${name} could not reach ${target}. ${answer}`, remedy });
    }
    const [message, step] =
      status === 407 || status === 401
        ? [`${name} needs another user name or password.`, `Check ${SETTING}`]
        : [`${name} does not allow ${target}.`, "Ask whoever runs the proxy to allow it."];
    return new AppError("proxy-refused", { message: `${message} ${answer}`, remedy: `Waiting will not help. ${step}` });
  }
}
