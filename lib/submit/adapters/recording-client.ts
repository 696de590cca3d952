import { setTimeout as sleep } from "node:timers/promises";
import type * as z from "zod";
import { KIB, MIB } from "../../base/limits";
import { hideSecrets } from "../../base/log";
import { shorten } from "../../base/words";
import type { HttpClient, HttpRequest } from "../../http/client";
import { header, redirectLocation, retryAfter } from "../../http/headers";
import type { Exchange } from "../../store/submit/receipts";
import { type Answer, failWith, later, refused } from "./answers";

const KEPT_CHARACTERS = 4 * KIB;

export interface Reply {
  status: number;
  ok: boolean;
  /** The body, where it is JSON. */
  json: unknown;
  /** The body, where it is a web page. */
  page: string | undefined;
  wait: number | undefined;
  location: string | undefined;
}

function parseJson(text: string): unknown {
  try {
    // Yandex's user ids have 64 bits, which a number would round.
    return JSON.parse(text.replace(/(user_id"\s*:\s*)(\d+)/g, '$1"$2"'));
  } catch {
    return undefined;
  }
}

/** The HTTP client that adapters use. It records each exchange for the receipt. */
export class RecordingClient {
  private exchanges: Exchange[] = [];
  private readonly secrets = new Set<string>();

  constructor(
    private readonly client: HttpClient,
    private readonly signal?: AbortSignal,
  ) {}

  /** Keeps `secret` out of every receipt, even when an engine repeats it. */
  hide(secret: string): string {
    if (secret !== "") this.secrets.add(secret).add(encodeURIComponent(secret));
    return secret;
  }

  private scrub(text: string): string {
    return hideSecrets(text, this.secrets);
  }

  /** Redirects are never followed: the secrets in a request belong to one host and port. */
  async call(request: HttpRequest & { body?: string }, shownUrl = request.url): Promise<Reply> {
    const { method = "GET", headers = {}, body } = request;
    const lines = [`${method} ${shownUrl}`, ...Object.entries(headers).map(([name, value]) => `${name}: ${value}`)];
    const exchange: Exchange = { request: [...lines, ...(body ? ["", body] : [])].join("\n") };
    this.exchanges.push(exchange);
    const response = await this.client.send({ maxBytes: 8 * MIB, ...request, signal: this.signal });
    const { status } = response;
    const ok = status >= 200 && status < 300;
    const text = response.body.toString();
    const pause = header(response.headers, "retry-after");
    Object.assign(exchange, { status, answer: pause ? `retry-after: ${pause}\n\n${text}` : text });
    return {
      status,
      ok,
      // An engine may repeat a secret in its refusal, whose words go on to screens and alerts.
      json: parseJson(ok ? text : this.scrub(text)),
      page: /<(!doctype html|html|head|body|form)\b/i.test(text) ? text : undefined,
      wait: retryAfter(response.headers),
      location: redirectLocation(status, response.headers),
    };
  }

  /** Waits between calls, unless the work is stopped. */
  pause(time: number): Promise<void> {
    return sleep(time, undefined, { signal: this.signal });
  }

  /** Leaves the last answer out of the receipt, and says why. */
  withholdAnswer(why: string): void {
    const last = this.exchanges.at(-1);
    if (last) last.answer = `[${why}]`;
  }

  /** Returns the recorded exchanges, with secrets hidden, and forgets them. */
  take(): Exchange[] {
    const clean = (text: string): string => shorten(this.scrub(text), KEPT_CHARACTERS);
    return this.exchanges.splice(0).map(({ request, status, answer }) => ({
      request: clean(request),
      status,
      answer: answer && clean(answer),
    }));
  }
}

export function postJson(
  url: string,
  body: unknown,
  headers?: Record<string, string>,
): Parameters<RecordingClient["call"]>[0] {
  const type = { "content-type": "application/json; charset=utf-8" };
  return { url, method: "POST", headers: { ...headers, ...type }, body: JSON.stringify(body) };
}

export function postForm(url: string, fields: Record<string, string>): Parameters<RecordingClient["call"]>[0] {
  const headers = { "content-type": "application/x-www-form-urlencoded" };
  return { url, method: "POST", headers, body: new URLSearchParams(fields).toString() };
}

const CHECK_ADDRESS = "Ask an administrator to check the engine's URL.";

/** What a status means when the engine's own rules say nothing more. */
export function commonFailure({ status, wait, location }: Reply, who: string): Answer {
  if (status === 429) return later(`${who} is getting too many requests.`, wait);
  if (status >= 500 || status === 408) return later(`${who} has trouble of its own (HTTP ${status}).`, wait);
  if (location) return refused(`${who} has moved: it returns a redirect.`, CHECK_ADDRESS);
  if (status === 404 || status === 410)
    return refused(`${who} was not found at its URL (HTTP ${status}).`, CHECK_ADDRESS);
  return refused(
    `${who} refused the request (HTTP ${status}).`,
    `Read its response in the submission log. ${CHECK_ADDRESS}`,
  );
}

/** For a service whose success has no body to check: a relay's sign-in page comes with status 200 too. */
export function pageInsteadOfAnswer(who: string): Answer {
  return refused(
    `${who} returned a web page, such as a sign-in page, so nothing shows that it took this.`,
    CHECK_ADDRESS,
  );
}

/** The body of a successful reply. A login page or a proxy's notice with status 200 is no success. */
export function readBody<T>(reply: Reply, schema: z.ZodType<T>, who: string): T {
  const parsed = schema.safeParse(reply.json);
  return parsed.success ? parsed.data : failWith(later(`${who} gave a response that Mapwright cannot read.`));
}

/** An engine's own words, to follow a sentence of ours. */
export function quote(message: string | undefined): string {
  return message ? ` It says: “${shorten(message, 300)}”` : "";
}
