import * as z from "zod";
import { AppError, isAppError } from "../base/errors";
import { KIB } from "../base/limits";
import { log } from "../base/log";
import { resolveAllowed } from "../http/addresses";
import { type HttpRequest, withClient } from "../http/client";
import { outboundProxy } from "../settings/proxy";
import { seal, unseal } from "../settings/secrets";
import { adoptSite } from "../sites/register";
import { changeScheduleSecrets, sealedScheduleSecrets } from "../store/schedule-secrets";
import { resolveUrl } from "../urls/identity";

// Webhook and heartbeat addresses hold their own passwords, so they are kept as secrets.
const target = z.object({ url: z.string(), allowPrivate: z.boolean() });
const scheduleSecrets = z.object({
  webhook: target.optional(),
  heartbeat: target.optional(),
  hookSecret: z.string().optional(),
});

export type Target = z.infer<typeof target>;
export type ScheduleSecrets = z.infer<typeof scheduleSecrets>;

function openSecrets(siteId: number, sealed: string | null): ScheduleSecrets {
  try {
    return sealed ? scheduleSecrets.parse(unseal(sealed)) : {};
  } catch (error) {
    // Sealed with a key that has been lost. They show as off, and can be entered again.
    log.warn("cycle-secrets.unreadable", { siteId, error });
    return {};
  }
}

export function readScheduleSecrets(siteId: number): ScheduleSecrets {
  return openSecrets(siteId, sealedScheduleSecrets(siteId));
}

/** A key that is present and undefined removes that secret. */
export async function updateScheduleSecrets(siteId: number, patch: ScheduleSecrets): Promise<void> {
  await adoptSite(siteId);
  await changeScheduleSecrets(siteId, (sealed) => seal({ ...openSecrets(siteId, sealed), ...patch }));
}

async function call(name: string, target: Target, request: Omit<HttpRequest, "url">): Promise<void> {
  const { status } = await withClient({ trusted: target, proxy: outboundProxy() }, (client) =>
    client.send({ ...request, url: target.url, maxBytes: KIB }),
  );
  if (status >= 200 && status < 300) return;
  throw new AppError("alert-refused", {
    message: `The ${name} at ${new URL(target.url).host} answered ${status}.`,
    remedy: "Check its address in the site's settings, under Schedule.",
  });
}

/** Posts `{"text": …}` as Slack takes it, escaped so that crawled text can mention nobody and link nowhere. */
export function postToWebhook(webhook: Target, text: string): Promise<void> {
  const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  const body = JSON.stringify({ text: escaped.replace(/@(?=channel|here|all|everyone)/gi, "@\u200b"), mrkdwn: false });
  return call("webhook", webhook, { method: "POST", headers: { "content-type": "application/json" }, body });
}

export function callHeartbeat(heartbeat: Target): Promise<void> {
  return call("heartbeat address", heartbeat, {});
}

/** Reads a webhook or heartbeat address from a form, refusing a private one unless `allowPrivate`. */
export async function readTarget(typed: string, allowPrivate: boolean, field: string): Promise<Target> {
  const url = resolveUrl(typed.trim());
  if (!url) {
    const remedy = "Paste the whole address, starting with https://.";
    throw new AppError("bad-address", { message: "That is not a web address.", remedy, field });
  }
  try {
    await resolveAllowed(new URL(url).hostname, allowPrivate);
  } catch (error) {
    throw isAppError(error) ? new AppError(error.problem.kind, { ...error.problem, field }) : error;
  }
  return { url, allowPrivate };
}
