import type { IncomingMessage, ServerResponse } from "node:http";
import { MIB } from "../../base/limits";
import { log } from "../../base/log";
import { type HttpResponse, withClient } from "../../http/client";

const MAX_REQUEST_BYTES = 32 * MIB;
const KEPT = 200;

export interface StandInOptions {
  /** The only origins that it fetches from. They may be on loopback. */
  origins(): string[];
}

/** A local imitation of a service, which answers at whatever path it is mounted on. */
export interface StandIn<Message> {
  handle(request: IncomingMessage, response: ServerResponse): Promise<void>;
  /** The latest messages, refused ones too, oldest first. */
  received: (Message & { at: number; status: number })[];
}

export interface Call {
  method: string;
  query: URLSearchParams;
  contentType: string;
  body: string;
}

export interface Reply<Message> {
  status: number;
  body?: string;
  contentType?: string;
  message: Message;
}

async function readCall(request: IncomingMessage): Promise<Call> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size <= MAX_REQUEST_BYTES) chunks.push(chunk);
  }
  return {
    method: request.method ?? "GET",
    query: new URL(request.url ?? "/", "http://localhost").searchParams,
    contentType: request.headers["content-type"]?.split(";")[0]?.trim().toLowerCase() ?? "",
    body: Buffer.concat(chunks).toString(),
  };
}

export function createStandIn<Message>(answer: (call: Call) => Promise<Reply<Message>>): StandIn<Message> {
  const received: StandIn<Message>["received"] = [];
  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    try {
      const { status, body, contentType = "text/plain", message } = await answer(await readCall(request));
      received.push({ ...message, at: Date.now(), status });
      if (received.length > KEPT) received.shift();
      const headers = { "content-type": `${contentType}; charset=utf-8`, "x-content-type-options": "nosniff" };
      response.writeHead(status, headers).end(body);
    } catch (error) {
      log.warn("stand-in-failed", { error });
      response.writeHead(500).end();
    }
  }
  return { handle, received };
}

/** The answer, if it is a direct 200 from one of the allowed origins. */
export async function fetchAllowed(url: string, { origins }: StandInOptions): Promise<HttpResponse | undefined> {
  const origin = URL.parse(url)?.origin;
  if (!origin || !origins().includes(origin)) return undefined;
  const response = await withClient({ trusted: { url, allowPrivate: true } }, (client) => client.send({ url })).catch(
    () => undefined,
  );
  return response?.status === 200 ? response : undefined;
}
