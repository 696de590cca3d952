import * as z from "zod";
import { defineSetting } from "./app-settings";
import { seal, unseal } from "./secrets";

// Sealed, because a proxy's address often holds its password.
const stored = defineSetting("outbound-proxy", z.string().default(""));

/** The proxy that crawls, checks and submissions go through, if any. */
export function outboundProxy(): string | undefined {
  const sealed = stored.get();
  return sealed ? z.string().parse(unseal(sealed)) : undefined;
}

export function sealedProxy(): string {
  return stored.get();
}

export function setOutboundProxy(url: string): Promise<void> {
  return stored.set(url && seal(url));
}
