import { createHmac, randomBytes } from "node:crypto";
import * as z from "zod";
import type { Actor } from "../activity/record";
import { readScheduleSecrets, updateScheduleSecrets } from "../alerts/webhooks";
import { describeProblem } from "../base/errors";
import { MIB } from "../base/limits";
import { isSameSecret } from "../base/same-secret";
import { appAddress } from "../settings/app-settings";
import { getSite, type Site } from "../sites/site";
import { findSiteIdByPublicId } from "../store/sites";
import { type ChangeReport, reportChanges } from "./reported-changes";
import { refusalError } from "./site-state";

export const HOOK_BODY_LIMIT = MIB;

const HOOK: Actor = { id: null, name: "Hook" };
const message = z.object({ urls: z.array(z.string()).optional(), withdrawn: z.array(z.string()).optional() });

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
function readReport(body: Buffer): ChangeReport | "unreadable" {
  const text = new TextDecoder().decode(body).trim();
  if (!text.startsWith("{")) return { changed: "all" };
  try {
    const { urls, withdrawn } = message.parse(JSON.parse(text));
    return withdrawn ? { changed: urls ?? [], withdrawn } : { changed: urls ?? "all", mayBeWithdrawn: true };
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

/** Takes "these URLs changed", "these are withdrawn" or "crawl now" from a CMS or a deploy. */
export async function receiveHook(call: HookCall): Promise<HookAnswer> {
  if (call.body.length > HOOK_BODY_LIMIT) {
    return { status: 413, body: { error: "The body is over 1 MiB. Send none, which asks for a full crawl." } };
  }
  const site = await siteCalled(call);
  if (!site) return { status: 401, body: { error: "The signature or token is wrong, or this site's hook is off." } };
  const report = readReport(call.body);
  const withdraws = report !== "unreadable" && report.withdrawn !== undefined;
  const refused = withdraws
    ? refusalError("refresh", site.id, { trigger: "withdrawal" })
    : refusalError("crawl", site.id, { trigger: "hook" });
  if (refused) return { status: 409, body: { error: describeProblem(refused.problem) } };
  if (report === "unreadable") {
    return { status: 400, body: { error: 'Send JSON such as {"urls": ["/a-page/"]}, or nothing for a full crawl.' } };
  }
  const { queued, urls: count, ignored } = await reportChanges(site, report, HOOK);
  if (queued === "crawl") return { status: 202, body: { queued } };
  if (count === 0) return { status: ignored.length > 0 ? 422 : 200, body: { queued, ignored } };
  return { status: 202, body: { queued, urls: count, ignored } };
}
