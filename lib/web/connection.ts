import { randomBytes } from "node:crypto";
import { subscribe } from "node:diagnostics_channel";
import type { IncomingMessage } from "node:http";
import { classifyAddress } from "../http/addresses";
import { configuredAddress } from "../settings/app-settings";

const FORWARDING_HEADER = /^(forwarded|via|x-forwarded-.*|x-real-ip|x-original-.*|.*-(client|connecting)-ip)$/;
const LOOPBACK_HOST = /^(localhost|127(\.\d+){3}|::1|\[::1\])(:\d+)?$/i;

// On globalThis, because each of Next.js's bundles has its own copy of this module.
const shared = globalThis as { mapwrightConnectionHeader?: string };

/** The name is a secret of this process, so no visitor can send the header. */
function connectionHeader(): string {
  shared.mapwrightConnectionHeader ??= `x-connection-${randomBytes(12).toString("hex")}`;
  return shared.mapwrightConnectionHeader;
}

/** Notes how each request really arrived, before Next.js fills in forwarding headers of its own. */
export function watchConnections(): void {
  subscribe("http.server.request.start", (message) => {
    const { headers, socket } = (message as { request: IncomingMessage }).request;
    const forwarded = Object.keys(headers).some((name) => FORWARDING_HEADER.test(name));
    headers[connectionHeader()] = `${forwarded ? "forwarded" : "direct"} ${socket.remoteAddress}`;
  });
}

/** Who is asking. Only a proxy on this machine or its network is believed about that, and only on the last hop. */
export function clientAddress(headers: Headers): string {
  const peer = headers.get(connectionHeader())?.split(" ")[1] ?? "unknown";
  const claimed = headers.get("x-forwarded-for")?.split(",").at(-1)?.trim();
  return claimed && classifyAddress(peer) === "private" ? claimed.slice(0, 64) : peer;
}

/** Whether the visitor can only be somebody at this machine, who needs no token to create the first administrator. */
export function isLocalVisit(headers: Headers): boolean {
  return (
    LOOPBACK_HOST.test(process.env.MAPWRIGHT_HOST ?? "") &&
    configuredAddress() === "" &&
    LOOPBACK_HOST.test(headers.get("host") ?? "") &&
    (headers.get(connectionHeader()) ?? "").startsWith("direct ")
  );
}
