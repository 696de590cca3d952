import { randomBytes } from "node:crypto";
import { subscribe } from "node:diagnostics_channel";
import type { IncomingMessage } from "node:http";
import { classifyAddress } from "../http/addresses";

// On globalThis, because each of Next.js's bundles has its own copy of this module.
const shared = globalThis as { mapwrightConnectionHeader?: string };

/** The name is a secret of this process, so no visitor can send the header. */
function connectionHeader(): string {
  shared.mapwrightConnectionHeader ??= `x-connection-${randomBytes(12).toString("hex")}`;
  return shared.mapwrightConnectionHeader;
}

/** Notes the address that each request came from, which Next.js does not pass on. */
export function watchConnections(): void {
  subscribe("http.server.request.start", (message) => {
    const { headers, socket } = (message as { request: IncomingMessage }).request;
    headers[connectionHeader()] = socket.remoteAddress ?? "unknown";
  });
}

/** Who is asking. Only a proxy on this machine or its network is believed about that, and only on the last hop. */
export function clientAddress(headers: Headers): string {
  const peer = headers.get(connectionHeader()) ?? "unknown";
  const claimed = headers.get("x-forwarded-for")?.split(",").at(-1)?.trim();
  return claimed && classifyAddress(peer) === "private" ? claimed.slice(0, 64) : peer;
}
