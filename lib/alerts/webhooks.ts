import { unescape as decode } from "node:querystring";
import * as z from "zod";
import { AppError, isAppError } from "../base/errors";
import { KIB } from "../base/limits";
import { hideSecrets, log } from "../base/log";
import { shorten } from "../base/words";
import { resolveAllowed } from "../http/addresses";
import { type HttpRequest, type HttpResponse, withClient } from "../http/client";
import { outboundProxy } from "../settings/proxy";
import { seal, unseal } from "../settings/secrets";
import { adoptSite } from "../sites/register";
import { changeScheduleSecrets, sealedScheduleSecrets } from "../store/schedule-secrets";
import { forgetStatus } from "../store/statuses";
import { write } from "../store/transaction";
import { resolveUrl } from "../urls/identity";
import { type Message, webhookFormat } from "./formats";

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
  // What the old address did says nothing of a new one.
  await write(() => {
    for (const subject of ["webhook", "heartbeat"] as const) if (subject in patch) forgetStatus({ siteId, subject });
  });
}

/** The user name and password in an address, as basic authentication sends them. */
function basicCredentials({ username, password }: URL): string {
  return username || password ? Buffer.from(`${decode(username)}:${decode(password)}`).toString("base64") : "";
}

/** Any long part of the address may be its token, and a refusal may repeat it. */
function secretsOf(url: URL): string[] {
  const parts = [...url.pathname.split("/"), ...url.search.split(/[?&=]/), url.username].filter(
    (part) => part.length >= 8,
  );
  const secrets = [...parts, url.password, basicCredentials(url)].filter(Boolean);
  return [...secrets, ...secrets.map((secret) => decode(secret))];
}

function refusal(name: string, url: URL, { status, body }: HttpResponse): AppError {
  const text = hideSecrets(body.toString(), secretsOf(url)).replace(/\s+/g, " ").trim();
  // Not by its content type: Slack labels its one-word answers as HTML.
  const words = text.startsWith("<") ? "" : text;
  const retry = status >= 500 || status === 408 || status === 429;
  return new AppError("alert-refused", {
    message: `The ${name} at ${url.host} returned status code ${status}.${words && ` It said: “${shorten(words, 200)}”`}`,
    remedy: retry
      ? "That usually passes. Only what Mapwright sends by itself is tried again."
      : "Waiting will not help. Check its URL in the site's settings, under Webhooks.",
    retry,
  });
}

async function call(name: string, target: Target, request: Omit<HttpRequest, "url">): Promise<void> {
  const url = new URL(target.url);
  const credentials = basicCredentials(url);
  const headers = { ...request.headers, ...(credentials && { authorization: `Basic ${credentials}` }) };
  const response = await withClient({ trusted: target, proxy: outboundProxy() }, (client) =>
    client.send({ ...request, headers, url: url.origin + url.pathname + url.search, maxBytes: 4 * KIB }),
  );
  if (response.status < 200 || response.status >= 300) throw refusal(name, url, response);
}

export function postToWebhook(webhook: Target, message: Message): Promise<void> {
  const body = JSON.stringify(webhookFormat(webhook.url).body(message));
  return call("webhook", webhook, { method: "POST", headers: { "content-type": "application/json" }, body });
}

export function callHeartbeat(heartbeat: Target): Promise<void> {
  return call("heartbeat URL", heartbeat, {});
}

/** Reads a webhook or heartbeat address from a form, refusing a private one unless `allowPrivate`. */
export async function readTarget(typed: string, allowPrivate: boolean, field: string): Promise<Target> {
  if (!resolveUrl(typed.trim())) {
    const remedy = "Paste the whole URL, starting with https://.";
    throw new AppError("bad-address", { message: "That is not a URL.", remedy, field });
  }
  // As typed, since it may hold a user name and password.
  const url = new URL(typed.trim());
  try {
    await resolveAllowed(url.hostname, allowPrivate);
  } catch (error) {
    throw isAppError(error) ? new AppError(error.problem.kind, { ...error.problem, field }) : error;
  }
  return { url: url.href, allowPrivate };
}
