import * as z from "zod";
import { SECOND } from "../base/clock";
import { AppError } from "../base/errors";
import { isSameSecret } from "../base/same-secret";
import { secretOf } from "../deliver/wordpress/client";
import { CLOCK_TOLERANCE, sign } from "../deliver/wordpress/signing";
import { HOOK_BODY_LIMIT } from "../pipeline/hook";
import { getSite, reloadSite, type Site } from "../sites/site";
import { findPairingByKey, markPluginSeen, markReported } from "../store/deliver/wordpress-pairings";
import { isSiteGone } from "../store/site-deletion";
import { write } from "../store/transaction";
import { assertSiteAddress, endPairing, PLUGIN, pair } from "./pairing";
import { applyReports, report } from "./reports";
import { siteStatus, type UrlStatus, urlStatus } from "./status";

const envelope = z.object({ time: z.number(), home: z.string().max(2000) });
const pluginMessage = z.discriminatedUnion("action", [
  envelope.extend({ action: z.literal("pair"), code: z.string(), secret: z.string().regex(/^[0-9a-f]{64}$/) }),
  envelope.extend({ action: z.literal("sync"), reports: z.array(report), urls: z.array(z.string()).max(500) }),
  envelope.extend({ action: z.literal("unpair") }),
]);
type Message = z.infer<typeof pluginMessage>;

export interface PluginCall {
  body: Buffer;
  keyId: string;
  signature: string;
}

function parse(body: Buffer): Message {
  if (body.length > HOOK_BODY_LIMIT)
    throw new AppError("body-too-large", { message: "The message is over 1 MiB.", remedy: "Send smaller batches." });
  try {
    return pluginMessage.parse(JSON.parse(body.toString()));
  } catch (cause) {
    const words = { message: "That is not a message that this Mapwright knows.", remedy: "Install its own plugin." };
    throw new AppError("invalid-input", words, { cause });
  }
}

/** The key names the site, so a secret can touch no other. */
function senderOf(message: Message, keyId: string): { secret: string; site?: Site } {
  if (message.action === "pair") return { secret: message.secret };
  const pairing = findPairingByKey(keyId);
  if (!pairing || isSiteGone(pairing.siteId)) throw new AppError("wordpress-unpaired");
  return { secret: secretOf(pairing), site: getSite(pairing.siteId) };
}

async function sync(site: Site, { time, home, reports, urls }: Message & { action: "sync" }): Promise<object> {
  assertSiteAddress(site, home);
  // A batch that is replayed, or arrives late, could bring back a post that has been withdrawn since.
  if (reports.length > 0 && !(await write(() => markReported(site.id, time * SECOND))))
    throw new AppError("wordpress-order");
  await applyReports(site, reports);
  const receivedAt = Date.now();
  await write(() => markPluginSeen(site.id));
  const statuses: UrlStatus[] = [];
  const current = reloadSite(site);
  for (const url of urls) statuses.push(await urlStatus(current, url));
  return { receivedAt, status: siteStatus(current), urls: statuses };
}

async function act(message: Message, site: Site | undefined): Promise<object> {
  if (message.action === "pair") return { paired: await pair(message) };
  if (!site) throw new AppError("wordpress-unpaired");
  if (message.action === "sync") return sync(site, message);
  await endPairing(site, PLUGIN);
  return {};
}

/** Takes a message from a WordPress plugin, and returns the signed answer. */
export async function receivePluginMessage(call: PluginCall): Promise<{ body: string; signature: string }> {
  const message = parse(call.body);
  const { secret, site } = senderOf(message, call.keyId);
  if (!isSameSecret(call.signature, sign(secret, "to-mapwright", call.body))) throw new AppError("wordpress-signature");
  if (Math.abs(message.time * SECOND - Date.now()) > CLOCK_TOLERANCE) throw new AppError("wordpress-clock");
  const body = JSON.stringify(await act(message, site));
  return { body, signature: sign(secret, call.signature, body) };
}
