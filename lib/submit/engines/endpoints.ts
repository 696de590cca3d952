import * as z from "zod";
import { AppError } from "../../base/errors";
import { defineSetting } from "../../settings/app-settings";
import { allowsMany, ENGINES, type EngineKind, SERVICE_KINDS, type ServiceKind } from "./kinds";

const endpoint = z.object({ address: z.string(), allowPrivate: z.boolean() });
export type Endpoint = z.infer<typeof endpoint>;

export const addressSetting = defineSetting(
  "engine-addresses",
  z.partialRecord(z.enum(SERVICE_KINDS), endpoint).default({}),
);

/** Where this installation reaches a service. */
export function serviceEndpoint(kind: ServiceKind): Endpoint {
  return addressSetting.get()[kind] ?? { address: ENGINES[kind].defaultAddress, allowPrivate: false };
}

function refuse(message: string, remedy: string): AppError {
  return new AppError("bad-engine-address", { message, remedy, field: "address" });
}

function refuseDeadPing({ hostname, pathname }: URL): void {
  if (!/^\/(webmasters?\/(tools\/|sitemaps\/)?)?(ping(\.aspx)?\/?)?$/i.test(pathname)) return;
  if (/^(www\.)?google(\.com?)?\.[a-z]+\.?$/.test(hostname)) {
    throw refuse(
      "Google closed its sitemap ping URL in 2023, and it now returns “not found”.",
      "Set up Google Search Console instead, and name the sitemap in robots.txt.",
    );
  }
  if (/^([\w-]+\.)?bing\.com\.?$/.test(hostname)) {
    throw refuse(
      "Bing closed its sitemap ping URLs in 2022, and they now return “gone”.",
      "Turn on IndexNow or set up Bing Webmaster instead, and name the sitemap in robots.txt.",
    );
  }
}

/** Reads an engine's address as an administrator types or pastes it. */
export function parseEngineAddress(kind: EngineKind, typed: string): string {
  const text = typed.replace(/\p{Cf}/gu, "").trim();
  const example = ENGINES[kind].defaultAddress ?? "https://example.com/ping";
  const remedy = `Type the whole URL, such as ${example}`;
  if (text === "") throw refuse("The URL is missing.", remedy);
  const url = URL.parse(/^[a-z][a-z+-]*:(?!\d)/i.test(text) ? text : `https://${text}`);
  if (!url || !/^https?:$/.test(url.protocol)) throw refuse("That is not an http or https URL.", remedy);
  if (url.username || url.password) throw refuse("The URL holds a user name or password.", "Leave them out.");
  if (allowsMany(kind) || /ping/i.test(url.pathname)) refuseDeadPing(url);
  if (url.search && !ENGINES[kind].addressField?.mayHoldSecret)
    throw refuse("The URL has a part after “?”.", "Leave that part out.");
  url.hash = "";
  return url.href;
}
