import * as z from "zod";
import { AppError } from "../base/errors";
import { KIB } from "../base/limits";
import { sql, write } from "../db/sql";
import { type HttpRequest, withClient } from "../http/client";
import { outboundProxy } from "../settings/proxy";
import { seal, unseal } from "../settings/secrets";
import { adoptSite } from "../sites/register";

// Webhook and heartbeat addresses hold their own passwords, so they are kept as secrets.
const target = z.object({ url: z.string(), allowPrivate: z.boolean() });
const cycleSecrets = z.object({
  webhook: target.optional(),
  heartbeat: target.optional(),
  hookSecret: z.string().optional(),
});

export type Target = z.infer<typeof target>;
export type CycleSecrets = z.infer<typeof cycleSecrets>;

export function readCycleSecrets(siteId: number): CycleSecrets {
  const sealed = sql<{ secrets: string | null }>("SELECT secrets FROM Schedule WHERE siteId = ?").get(siteId)?.secrets;
  return sealed ? cycleSecrets.parse(unseal(sealed)) : {};
}

/** A key that is present and undefined removes that secret. */
export async function updateCycleSecrets(siteId: number, patch: CycleSecrets): Promise<void> {
  await adoptSite(siteId);
  await write(() => {
    const secrets = seal({ ...readCycleSecrets(siteId), ...patch });
    sql("UPDATE Schedule SET secrets = ? WHERE siteId = ?").run(secrets, siteId);
  });
}

async function call(name: string, target: Target, request: Omit<HttpRequest, "url">): Promise<void> {
  const { status } = await withClient({ trusted: target, proxy: outboundProxy() }, (client) =>
    client.send({ ...request, url: target.url, maxBytes: KIB }),
  );
  if (status >= 200 && status < 300) return;
  throw new AppError("alert-refused", {
    message: `The ${name} at ${new URL(target.url).host} answered ${status}.`,
    remedy: "Check its address in the site's settings, under Schedule and alerts.",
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
