import * as z from "zod";
import { changesBetween, type Fields, Hidden } from "../activity/changes";
import { type Actor, recordChanges } from "../activity/record";
import { isTwoFactorRequired, setTwoFactorRequired } from "../auth/two-factor-policy";
import { isAppError } from "../base/errors";
import { typedName } from "../base/fields";
import { readdressSites } from "../pipeline/file-addresses";
import { publicAddressSetting } from "../settings/app-settings";
import { outboundProxy, setOutboundProxy } from "../settings/proxy";

/** An origin as people type it, or nothing. */
function typedOrigin(scheme: string, advice: string): z.ZodType<string, string> {
  return z
    .string()
    .trim()
    .max(2000)
    .transform((text, context) => {
      if (text === "") return "";
      const url = URL.parse(/^[a-z][\w+.-]*:\/\//i.test(text) ? text : `${scheme}://${text}`);
      if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url.origin;
      context.addIssue({ code: "custom", message: advice });
      return z.NEVER;
    });
}

export const installationSettings = z.object({
  /** Absent while the environment sets it. */
  publicAddress: typedOrigin("https", "Give a host with no path, such as https://sitemaps.example.com.").optional(),
  requireTwoFactor: z.boolean().optional(),
  proxyAddress: typedOrigin(
    "http",
    "Give a host and port, such as http://proxy.example.com:3128. A user name and password go below.",
  ),
  proxyUser: typedName.max(200).default(""),
  proxyPassword: z.string().max(500).default(""),
});

type InstallationSettings = z.infer<typeof installationSettings>;

/** A proxy sealed under a lost key counts as none, so that it can be entered again. */
function storedProxy(): URL | null {
  try {
    return URL.parse(outboundProxy() ?? "");
  } catch (error) {
    if (isAppError(error, "unreadable-secret")) return null;
    throw error;
  }
}

/** All of the proxy that a browser may see. */
export function describeProxy(): { address: string; user: string; hasPassword: boolean } {
  const proxy = storedProxy();
  return {
    address: proxy?.origin ?? "",
    user: decodeURIComponent(proxy?.username ?? ""),
    hasPassword: Boolean(proxy?.password),
  };
}

/** A stored password is kept only for the same host, port and user. */
function proxyUrl({ proxyAddress, proxyUser, proxyPassword }: InstallationSettings): string {
  if (proxyAddress === "") return "";
  const url = new URL(proxyAddress);
  const before = storedProxy();
  url.username = encodeURIComponent(proxyUser);
  const kept = before?.origin === url.origin && before.username === url.username ? before.password : "";
  if (proxyUser) url.password = encodeURIComponent(proxyPassword) || kept;
  return url.href;
}

function loggedFields(): Fields {
  const { address, user } = describeProxy();
  const password = new Hidden(storedProxy()?.password);
  return {
    "Public URL": publicAddressSetting.get(),
    "Two-factor sign-in required": isTwoFactorRequired(),
    Proxy: address,
    "Proxy user": user,
    "Proxy password": password,
  };
}

/** Returns the ids of the sites whose files have a new address. */
export async function saveInstallationSettings(settings: InstallationSettings, actor: Actor): Promise<number[]> {
  const before = loggedFields();
  if (settings.requireTwoFactor !== undefined) await setTwoFactorRequired(settings.requireTwoFactor, actor.id);
  if (settings.publicAddress !== undefined) await publicAddressSetting.set(settings.publicAddress);
  const proxy = proxyUrl(settings);
  // Sealed again, the same proxy would look changed to a form that is open elsewhere.
  if (proxy !== storedProxy()?.href) await setOutboundProxy(proxy);
  const changes = changesBetween(before, loggedFields());
  await recordChanges({
    siteId: null,
    actor,
    kind: "settings",
    summary: "Saved Mapwright's general settings.",
    changes,
  });
  return readdressSites();
}
