/** The screens and downloads under `/sites/[siteId]`. `npm test -- types` fails on one that app/ lacks. */
type SiteRoute =
  | ""
  | `/changes${"" | "/export"}`
  | "/check"
  | `/cleanup${"" | "/advice" | "/group" | "/parameters" | "/preview"}`
  | `/coverage${"" | "/clicks"}`
  | `/delivery${"" | "/plugin" | "/zip" | `/replaced/${number}`}`
  | `/sitemaps${"" | "/omitted" | `/${string}` | `/${string}/download`}`
  | `/health${"" | `/${string}`}`
  | `/import${"" | "/setup" | `/${string}` | `/${string}/refused`}`
  | `/incidents${"" | `/${number}`}`
  | `/robots${"" | `/${number}`}`
  | `/migration${"" | `/${number}` | `/${number}/export`}`
  | `/submissions${"" | `/${number}`}`
  | "/report"
  | `/rules${"" | "/preview"}`
  | "/sample"
  | `/settings${"" | "/delete" | "/move"}`
  | `/submit${"" | "/key-file" | `/${string}`}`
  | `/urls${"" | "/export" | `/${number}`}`
  | `/versions${"" | "/compare" | `/${number}`}`;

/** A path within one site's screens, with or without a query. The overview is "". */
export type SiteSubpath = SiteRoute | `${SiteRoute}?${string}`;

export type SitePath = `/sites/${number}${SiteSubpath}`;

/** The folded sections of a site's Settings. */
export type SettingsSection =
  | "crawling"
  | "dates"
  | "sitemaps"
  | "sections"
  | "feeds"
  | "safety-check"
  | "monitoring"
  | "webhooks"
  | "access"
  | "staging";

/** A site's Settings, open at one section. */
export function settingsAt(section: SettingsSection): SiteSubpath {
  return `/settings?open=${section}`;
}

export type Query = Record<string, string | number | undefined>;

/** The dashboard's path for one of a site's screens. Undefined parameters are left out. */
export function sitePath(siteId: number, subpath: SiteSubpath = "", query: Query = {}): SitePath {
  const parameters = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) if (value !== undefined) parameters.set(name, String(value));
  const path = `/sites/${siteId}${subpath}` as const;
  return parameters.size > 0 ? `${path}?${parameters}` : path;
}
