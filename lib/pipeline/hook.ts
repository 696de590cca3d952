import { createHmac, randomBytes } from "node:crypto";
import * as z from "zod";
import type { Actor } from "../activity/record";
import { readScheduleSecrets, updateScheduleSecrets } from "../alerts/webhooks";
import { SECOND } from "../base/clock";
import { describeProblem } from "../base/errors";
import { MIB } from "../base/limits";
import { isSameSecret } from "../base/same-secret";
import { crawlJob, quickCheckJob } from "../jobs/kinds";
import { enqueue } from "../jobs/queue";
import { appAddress } from "../settings/app-settings";
import { getSite, type Site } from "../sites/site";
import { findSiteIdByPublicId } from "../store/sites";
import { resolveUrl } from "../urls/identity";
import { locate } from "../urls/scope";
import { refusalError } from "./site-state";

export const HOOK_BODY_LIMIT = MIB;
/** How long the first call of a burst waits for the rest. */
const BURST = 5 * SECOND;
/** More than this many URLs in a call, and a full crawl is the better way. */
export const MOST_URLS = 1000;

const HOOK: Actor = { id: null, name: "Hook" };
const message = z.object({ urls: z.array(z.string()).optional() });

export interface HookCall {
  publicId: string;
  body: Buffer;
  /** `sha256=` and the hex HMAC of the body. */
  signature?: string | null;
  /** The `token` parameter of the address, for senders that cannot sign. */
  token?: string | null;
}

export interface HookAnswer {
  status: number;
  body: { error: string } | { queued: "crawl" | "check" | "nothing"; urls?: number; ignored?: string[] };
}

function sign(secret: string, content: Buffer | string): string {
  return createHmac("sha256", secret).update(content).digest("hex");
}

// Keyed apart from signatures, so that no signed body can pass for a token or the other way round.
function tokenFor(secret: string, publicId: string): string {
  return sign(`${secret}:address`, publicId);
}

export function hookAddress({ publicId }: Site): string {
  return `${appAddress()}/hooks/${publicId}`;
}

/** Makes a new secret, which ends the old one. This is the only time that it is shown. */
export async function renewHook(site: Site): Promise<{ secret: string; signedAddress: string }> {
  const secret = randomBytes(24).toString("hex");
  await updateScheduleSecrets(site.id, { hookSecret: secret });
  return { secret, signedAddress: `${hookAddress(site)}?token=${tokenFor(secret, site.publicId)}` };
}

async function siteCalled({ publicId, body, signature, token }: HookCall): Promise<Site | undefined> {
  const id = await findSiteIdByPublicId(publicId);
  const secret = id === undefined ? undefined : readScheduleSecrets(id).hookSecret;
  if (id === undefined || !secret) return undefined;
  const genuine =
    isSameSecret(signature?.toLowerCase() ?? "", `sha256=${sign(secret, body)}`) ||
    isSameSecret(token?.toLowerCase() ?? "", tokenFor(secret, publicId));
  return genuine ? getSite(id) : undefined;
}

/** Deploy services send bodies of their own, and anything that names no URLs means "crawl now". */
function readUrls(body: Buffer): string[] | "all" | "unreadable" {
  const text = new TextDecoder().decode(body).trim();
  if (!text.startsWith("{")) return "all";
  try {
    return message.parse(JSON.parse(text)).urls ?? "all";
  } catch {
    return "unreadable";
  }
}

/** Reads no further than is needed to tell that a body is over the limit. */
export async function readHookBody(stream: ReadableStream<Uint8Array> | null): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  const reader = stream?.getReader();
  for (let size = 0; reader && size <= HOOK_BODY_LIMIT; ) {
    const { value } = await reader.read();
    if (!value) break;
    chunks.push(value);
    size += value.length;
  }
  return Buffer.concat(chunks);
}

/** Takes "these URLs changed" or "crawl now" from a CMS or a deploy. */
export async function receiveHook(call: HookCall): Promise<HookAnswer> {
  if (call.body.length > HOOK_BODY_LIMIT) {
    return { status: 413, body: { error: "The body is over 1 MiB. Send none, which asks for a full crawl." } };
  }
  const site = await siteCalled(call);
  if (!site) return { status: 401, body: { error: "The signature or token is wrong, or this site's hook is off." } };
  const cause = { actor: HOOK, trigger: "hook" } as const;
  const refused = refusalError("crawl", site.id, cause);
  if (refused) return { status: 409, body: { error: describeProblem(refused.problem) } };
  const urls = readUrls(call.body);
  if (urls === "unreadable") {
    return { status: 400, body: { error: 'Send JSON such as {"urls": ["/a-page/"]}, or nothing for a full crawl.' } };
  }
  const request = { siteId: site.id, key: "", runAt: Date.now() + BURST };
  if (urls === "all" || urls.length > MOST_URLS) {
    // A crawl that is running may have passed the changed pages already, so this one follows it.
    await enqueue(crawlJob, { ...request, payload: cause });
    return { status: 202, body: { queued: "crawl" } };
  }
  const paths = new Set<string>();
  const ignored: string[] = [];
  for (const url of urls) {
    const address = url.trim() && resolveUrl(url, site.url);
    const path = address && locate(site.scope, address)?.path;
    if (path) paths.add(path);
    else ignored.push(url);
  }
  if (paths.size === 0) return { status: urls.length > 0 ? 422 : 200, body: { queued: "nothing", ignored } };
  await enqueue(quickCheckJob, { ...request, payload: { ...cause, paths: [...paths], discover: false } });
  return { status: 202, body: { queued: "check", urls: paths.size, ignored } };
}
