import { randomUUID } from "node:crypto";
import * as z from "zod";
import { SECOND } from "../../base/clock";
import { AppError } from "../../base/errors";
import { MIB } from "../../base/limits";
import { isSameSecret } from "../../base/same-secret";
import { type HttpResponse, withClient } from "../../http/client";
import { header } from "../../http/headers";
import { unseal } from "../../settings/secrets";
import { siteClientOptions } from "../../sites/access";
import type { Site } from "../../sites/site";
import { findPairing, type PairingRecord } from "../../store/deliver/wordpress-pairings";
import { publicRoot } from "../../urls/scope";
import { SIGNATURE_HEADER, sign } from "./signing";

const answer = z.object({
  error: z.string().optional(),
  /** The parts that the plugin has yet to be sent. */
  missing: z.array(z.string()).default([]),
  /** It has reports that it could not send just now. */
  waiting: z.boolean().default(false),
});

export interface PluginMessage {
  action: "prove" | "offer" | "store" | "switch" | "status" | "unpair";
  [field: string]: unknown;
}

interface CallOptions {
  signal?: AbortSignal;
  timeout?: number;
  /** In place of the stored one, while pairing. */
  secret?: string;
}

export function secretOf({ secret }: PairingRecord): string {
  return z.string().parse(unseal(secret));
}

export function requirePairing(siteId: number): PairingRecord {
  const pairing = findPairing(siteId);
  if (pairing) return pairing;
  throw new AppError("wordpress-not-paired", { field: "method.kind" });
}

function notThePlugin(root: string, { status, headers, body }: HttpResponse): AppError {
  if (status >= 500 || status === 429) {
    const remedy = "Check that the site is up. Mapwright tries again by itself.";
    return new AppError("target-busy", { message: `${root} returns an error (${status}).`, remedy });
  }
  if (body.includes('"mapwright":"unpaired"')) {
    const message = `The WordPress plugin at ${root} does not have this pairing.`;
    return new AppError("wordpress-no-plugin", { message, remedy: "Pair it with a new code." });
  }
  const location = header(headers, "location");
  return new AppError("wordpress-no-plugin", {
    message: `The WordPress plugin does not respond at ${root} (${location ? `it redirects to ${location}` : `status code ${status}`}).`,
    remedy: "Check that the plugin is active there, and that no firewall blocks POST requests from Mapwright.",
  });
}

/** Sends a message to the site's public address. Only the holder of the secret can sign the answer. */
export async function callPlugin(
  site: Site,
  message: PluginMessage,
  { signal, timeout = 30 * SECOND, secret = secretOf(requirePairing(site.id)) }: CallOptions = {},
): Promise<z.output<typeof answer>> {
  const root = publicRoot(site.scope);
  const body = JSON.stringify({ ...message, time: Date.now() / SECOND, nonce: randomUUID() });
  const signature = sign(secret, "to-plugin", body);
  const headers = { "content-type": "application/json", [SIGNATURE_HEADER]: signature };
  const response = await withClient({ ...siteClientOptions(site), timeout }, (client) =>
    client.send({ url: `${root}?mapwright=message`, method: "POST", headers, body, maxBytes: MIB, signal }),
  );
  // A stray line break or byte order mark in any of the site's PHP files comes before the answer.
  const text = response.body.toString().trim();
  if (!isSameSecret(header(response.headers, SIGNATURE_HEADER) ?? "", sign(secret, signature, text)))
    throw notThePlugin(root, response);
  const parsed = answer.parse(JSON.parse(text));
  if (parsed.error === undefined) return parsed;
  const remedy = "Put that right on the site, or update the plugin, then try again.";
  throw new AppError("target-refused", { message: `The WordPress plugin refused. ${parsed.error}`, remedy });
}
