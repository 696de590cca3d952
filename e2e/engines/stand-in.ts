import { text } from "node:stream/consumers";

function send(response, { status, body, headers }) {
  const isJson = typeof body === "object";
  response.writeHead(status, { "content-type": isJson ? "application/json" : "text/html", ...headers });
  response.end(isJson ? JSON.stringify(body) : body);
}

/**
 * Adds `requests`, the address of each request, and `failNext(fault, matches)`, which scripts the next one that
 * matches. A fault is a reply, "reset", or a function that is called in place of any answer.
 */
export function withFaults(server) {
  const requests = [];
  const faults = [];
  function handle(request, response) {
    requests.push(request.url);
    const at = faults.findIndex(({ matches }) => matches(request.url));
    if (at < 0) return server.handle(request, response);
    const [{ fault }] = faults.splice(at, 1);
    if (fault === "reset") return request.socket.destroy();
    request.resume().on("end", () => (typeof fault === "function" ? fault() : send(response, fault)));
  }
  return { ...server, handle, requests, failNext: (fault, matches = () => true) => faults.push({ fault, matches }) };
}

/** Makes a server of `answer(call)`, which gives a reply: `{ status, body, headers }`. */
export function standIn(answer) {
  async function handle(request, response) {
    const { pathname: path, searchParams: query } = new URL(request.url, "http://localhost");
    send(
      response,
      await answer({ method: request.method, path, query, headers: request.headers, body: await text(request) }),
    );
  }
  return withFaults({ handle });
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
