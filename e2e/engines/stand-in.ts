import { text } from "node:stream/consumers";

/**
 * Turns `answer(call)`, which gives `{ status, body, headers }`, into a request handler. `calls` keeps what came, and
 * `failNext(reply, matches)` scripts a fault for the next request that matches.
 */
export function standIn(answer) {
  const calls = [];
  const faults = [];
  async function handle(request, response) {
    const url = new URL(request.url, "http://localhost");
    const body = await text(request);
    const call = {
      method: request.method,
      path: url.pathname,
      query: url.searchParams,
      headers: request.headers,
      body,
    };
    calls.push(call);
    const at = faults.findIndex(({ matches }) => matches(call));
    const reply = at < 0 ? await answer(call) : faults.splice(at, 1)[0].reply;
    if (reply === "reset") return request.socket.destroy();
    call.status = reply.status;
    const isJson = typeof reply.body === "object";
    response.writeHead(reply.status, { "content-type": isJson ? "application/json" : "text/html", ...reply.headers });
    response.end(isJson ? JSON.stringify(reply.body) : reply.body);
  }
  return { handle, calls, failNext: (reply, matches = () => true) => faults.push({ reply, matches }) };
}

/** The body of a request that is properly labelled and well-formed JSON. */
export function jsonOf({ headers, body }) {
  if (!/^application\/json\b/.test(headers["content-type"] ?? "")) return undefined;
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}

/** Counts uses within each day, or month, of the clock that tests move. */
export function meter(period: "day" | "month") {
  const used = new Map();
  const now = () => new Date().toISOString().slice(0, period === "day" ? 10 : 7);
  return { used: () => used.get(now()) ?? 0, add: (count = 1) => used.set(now(), (used.get(now()) ?? 0) + count) };
}
