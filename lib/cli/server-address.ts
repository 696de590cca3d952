import * as z from "zod";
import { defineSetting } from "../settings/app-settings";

const lastServer = defineSetting("last-server", z.object({ listenUrl: z.string(), publicUrl: z.string() }).optional());

export function recordServerAddress(listenUrl: string): Promise<void> {
  return lastServer.set({ listenUrl, publicUrl: process.env.MAPWRIGHT_PUBLIC_URL ?? "" });
}

/** A command run from a shell or cron lacks the server's environment, yet must address files as the server does. */
export function assumeServerAddress(): void {
  const server = lastServer.get();
  if (!server) return;
  process.env.MAPWRIGHT_LISTEN_URL ||= server.listenUrl;
  process.env.MAPWRIGHT_PUBLIC_URL ||= server.publicUrl;
}
