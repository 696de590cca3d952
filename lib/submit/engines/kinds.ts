export const ACCOUNT_KINDS = ["google", "bing", "yandex"] as const;
/** The kinds whose address is a setting of the whole installation. */
export const SERVICE_KINDS = ["indexnow", ...ACCOUNT_KINDS, "websub"] as const;
export const ENGINE_KINDS = [...SERVICE_KINDS, "ping"] as const;

export type AccountKind = (typeof ACCOUNT_KINDS)[number];
export type ServiceKind = (typeof SERVICE_KINDS)[number];
export type EngineKind = (typeof ENGINE_KINDS)[number];

export const ENGINES: Record<EngineKind, { label: string; purpose: string }> = {
  indexnow: {
    label: "IndexNow",
    purpose: "Tells Bing, Yandex, Seznam, Naver and others of each new, changed or removed page. Google takes no part.",
  },
  google: {
    label: "Google Search Console",
    purpose: "Sends Google each changed sitemap and one feed, and shows what Google made of them.",
  },
  bing: {
    label: "Bing Webmaster",
    purpose: "Sends Bing each changed sitemap and one feed, and shows what Bing made of them.",
  },
  yandex: {
    label: "Yandex Webmaster",
    purpose:
      "Adds the sitemaps and one feed to Yandex, and asks it to read changed sitemaps again (ten times a month).",
  },
  websub: { label: "WebSub hub", purpose: "Tells a hub when a feed changes. The hub tells whoever follows the feed." },
  ping: { label: "Ping address", purpose: "Calls an address of your choice whenever the sitemap changes." },
};

export function needsAccount(kind: EngineKind): kind is AccountKind {
  return (ACCOUNT_KINDS as readonly string[]).includes(kind);
}

/** A site can have any number of hubs and ping addresses, and one of each other kind. */
export function allowsMany(kind: EngineKind): boolean {
  return kind === "websub" || kind === "ping";
}
