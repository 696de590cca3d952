// Plain data with no server imports, so that client components can use it. A new kind of engine is one entry here and
// one adapter in ../adapters.

/** How an administrator gets an account's key, and what the account's list of sites is like. */
interface AccountDescription {
  secretLabel: string;
  /** The key is downloaded as a JSON file. */
  secretIsFile?: boolean;
  /** With `where`, a step reads "In <link>, <text>". */
  steps: { where?: { label: string; href: string }; text: string }[];
  howToAddSite: string;
  /** One entry in the list stands for a site's `www.` and `https` aliases too. */
  coversAliases?: boolean;
}

/** The form that adds one more engine of a kind, at an address of its own. */
interface AddressField {
  noun: string;
  prompt: string;
  description?: string;
  /** The address may have a query and hold a key, so it is stored encrypted and shown with parts hidden. */
  mayHoldSecret?: boolean;
}

interface EngineDescription {
  label: string;
  /** For buttons, where it differs from the label. */
  shortLabel?: string;
  purpose: string;
  /** The default of the installation's setting. Without one, every engine of this kind has its own address. */
  defaultAddress?: string;
  /** Shown beside that setting. */
  defaultAddressNote?: string;
  /** With one, a site can have any number of this kind. Otherwise it has at most one. */
  addressField?: AddressField;
  account?: AccountDescription;
  /** It is sent the addresses of sitemaps or feeds. */
  takesFiles: boolean;
  /** It is sent every changed page, or only the pages that an editor picks. */
  takesPages?: "changes" | "chosen";
  /** It reports a longer URL in a sitemap as an error, though the protocol allows it. */
  longestUrl?: number;
  /** It checks the site's IndexNow key file. */
  needsKeyFile?: boolean;
  /** It takes only feeds that name it as their hub. */
  needsHubLink?: boolean;
}

const DESCRIPTIONS = {
  indexnow: {
    label: "IndexNow",
    purpose: "Tells Bing, Yandex, Seznam, Naver and others of each new, changed or removed page. Google takes no part.",
    defaultAddress: "https://api.indexnow.org/indexnow",
    takesFiles: false,
    takesPages: "changes",
    needsKeyFile: true,
  },
  google: {
    label: "Google Search Console",
    purpose: "Sends Google each changed sitemap and one feed, and shows what Google made of them.",
    defaultAddress: "https://searchconsole.googleapis.com/",
    takesFiles: true,
    account: {
      secretLabel: "Key file",
      secretIsFile: true,
      steps: [
        {
          where: { label: "Google Cloud", href: "https://console.cloud.google.com/" },
          text: "pick or make a project, and enable the “Google Search Console API”.",
        },
        {
          text: "Under IAM & Admin, make a service account. Under its Keys, add a JSON key, which downloads as a file.",
        },
        {
          where: { label: "Search Console", href: "https://search.google.com/search-console" },
          text: "under Settings, Users and permissions, add the service account's e-mail address to each site as a Full user.",
        },
      ],
      howToAddSite:
        "In Search Console, open the site's Settings, Users and permissions, and add the service account as a Full user.",
    },
  },
  bing: {
    label: "Bing Webmaster",
    purpose: "Sends Bing each changed sitemap and one feed, and shows what Bing made of them.",
    defaultAddress: "https://ssl.bing.com/",
    takesFiles: true,
    takesPages: "chosen",
    account: {
      secretLabel: "API key",
      steps: [
        {
          where: { label: "Bing Webmaster Tools", href: "https://www.bing.com/webmasters" },
          text: "add and verify each site.",
        },
        { text: "Under Settings, API access, make an API key and copy it." },
      ],
      howToAddSite: "Add and verify the site in Bing Webmaster Tools, in the account that the key comes from.",
      coversAliases: true,
    },
  },
  yandex: {
    label: "Yandex Webmaster",
    purpose: "Adds the sitemaps to Yandex, and asks it to read changed ones again (ten times a month).",
    defaultAddress: "https://api.webmaster.yandex.net/",
    takesFiles: true,
    takesPages: "chosen",
    longestUrl: 1024,
    account: {
      secretLabel: "Token",
      steps: [
        {
          where: { label: "Yandex Webmaster", href: "https://webmaster.yandex.com/" },
          text: "add and verify each site.",
        },
        {
          where: { label: "Yandex OAuth", href: "https://oauth.yandex.com/" },
          text: "make an app with the permissions “webmaster:hostinfo” and “webmaster:verify”.",
        },
        { text: "Get a token for that app, and copy it." },
      ],
      howToAddSite: "Add and verify the site in Yandex Webmaster, in the account that the token comes from.",
    },
  },
  websub: {
    label: "WebSub hub",
    shortLabel: "WebSub",
    purpose: "Tells a hub when a feed changes. The hub tells whoever follows the feed.",
    defaultAddress: "https://pubsubhubbub.appspot.com/",
    defaultAddressNote: "The hub that a site gets when WebSub is turned on. Sites keep the one they have.",
    addressField: { noun: "hub", prompt: "Add a hub of your choice" },
    takesFiles: true,
    needsHubLink: true,
  },
  ping: {
    label: "Ping URL",
    purpose: "Calls a URL of your choice whenever the sitemap changes.",
    addressField: {
      noun: "ping URL",
      prompt: "Add a ping URL",
      description: "The sitemap's URL is added as ?sitemap=…, or put where you write {sitemap}.",
      mayHoldSecret: true,
    },
    takesFiles: true,
  },
} satisfies Record<string, EngineDescription>;

export type EngineKind = keyof typeof DESCRIPTIONS;
type KindWith<Key extends keyof EngineDescription> = {
  [Kind in EngineKind]: Key extends keyof (typeof DESCRIPTIONS)[Kind] ? Kind : never;
}[EngineKind];
export type AccountKind = KindWith<"account">;
/** The kinds whose address is a setting of the whole installation. */
export type ServiceKind = KindWith<"defaultAddress">;

export const ENGINES: Record<EngineKind, EngineDescription> &
  Record<AccountKind, { account: AccountDescription }> &
  Record<ServiceKind, { defaultAddress: string }> = DESCRIPTIONS;

export function needsAccount(kind: EngineKind): kind is AccountKind {
  return ENGINES[kind].account !== undefined;
}

export function isService(kind: EngineKind): kind is ServiceKind {
  return ENGINES[kind].defaultAddress !== undefined;
}

export function allowsMany(kind: EngineKind): boolean {
  return ENGINES[kind].addressField !== undefined;
}

/** Turning it on adds something to the published files. */
export function needsOwnFiles(kind: EngineKind): boolean {
  return Boolean(ENGINES[kind].needsKeyFile || ENGINES[kind].needsHubLink);
}

export function shortLabel(kind: EngineKind): string {
  return ENGINES[kind].shortLabel ?? ENGINES[kind].label;
}

export const ENGINE_KINDS = Object.keys(DESCRIPTIONS) as EngineKind[];
export const ACCOUNT_KINDS: AccountKind[] = ENGINE_KINDS.filter(needsAccount);
export const SERVICE_KINDS: ServiceKind[] = ENGINE_KINDS.filter(isService);
/** The kinds that need neither an account nor an address, which editors may therefore turn on. */
export const NO_SETUP_KINDS: EngineKind[] = SERVICE_KINDS.filter((kind) => !needsAccount(kind));
