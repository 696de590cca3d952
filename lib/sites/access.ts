import * as z from "zod";
import { SECOND } from "../base/clock";
import type { ClientOptions } from "../http/client";
import { outboundProxy } from "../settings/proxy";
import { unseal } from "../settings/secrets";
import type { Site } from "./site";

export const accessHeader = z.object({
  name: z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/, "A header's name has no spaces or colons."),
  value: z.string().regex(/^[ -~]*$/, "A header's value is one line of plain characters."),
});

/** How to get past a site's login or firewall. Stored sealed in `Site.access`. */
export const siteAccess = z.object({
  basicAuth: z.object({ user: z.string(), password: z.string() }).optional(),
  headers: z.array(accessHeader).default([]),
  expiresAt: z.number().optional(),
});

export type SiteAccess = z.infer<typeof siteAccess>;

export function readAccess(site: Site): SiteAccess {
  return siteAccess.parse(site.access ? unseal(site.access) : {});
}

/** Options for requests to a site. Its credentials and its right to a private address hold for its host and port alone. */
export function siteClientOptions(site: Site): ClientOptions {
  const { basicAuth, headers: named } = readAccess(site);
  const headers = Object.fromEntries(named.map(({ name, value }) => [name.toLowerCase(), value]));
  if (basicAuth) {
    headers.authorization = `Basic ${Buffer.from(`${basicAuth.user}:${basicAuth.password}`).toString("base64")}`;
  }
  return {
    trusted: { url: site.url, allowPrivate: site.allowPrivate, headers },
    userAgent: site.settings.speed.userAgent || undefined,
    timeout: site.settings.speed.timeout * SECOND,
    proxy: outboundProxy(),
  };
}
