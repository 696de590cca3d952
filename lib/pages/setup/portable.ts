import { guardSettings } from "../../settings/guard-settings";
import type { SettingsPatch, SiteSettings } from "../../settings/site-settings";

type Section = keyof SiteSettings;

const SECTIONS: Record<Section, string> = {
  general: "General",
  speed: "Crawl speed",
  crawl: "Crawling",
  listing: "Sitemap contents",
  cleanup: "Clean-up",
  dates: "Dates",
  files: "Sitemaps and feeds",
  guard: "Safety check",
  monitoring: "Monitoring",
  schedule: "Schedule",
};

/** "lossPercent" gives "loss percent". */
function inWords(key: string): string {
  return key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`).replace(/\burl/g, "URL");
}

/**
 * The settings that can be copied to another site, with their labels. They are named one by one, so that a new setting
 * is not exported until it is known to hold no address, name or secret.
 */
const PORTABLE: { [S in Section]: { [Key in keyof SiteSettings[S]]?: string } } = {
  general: { timeZone: "time zone" },
  speed: {
    concurrency: "requests at once",
    delay: "delay (ms)",
    requestsPerMinute: "requests a minute",
    timeout: "timeout (seconds)",
    quietHours: "quiet hours",
    pageBudget: "pages a run",
    userAgent: "user agent",
  },
  crawl: { dropParameters: "parameters to ignore", render: "rendering", renderPatterns: "URLs to render" },
  listing: {
    robotsAgent: "robots.txt group",
    listNofollow: "include nofollow pages",
    reviewNewUrls: "hold new URLs for review",
    pageTypes: "other content types",
  },
  cleanup: {
    enabled: "on",
    parameters: "roles of parameters",
    keptGroups: "groups kept",
    removedGroups: "suggestions applied",
    dismissedGroups: "suggestions dismissed",
  },
  dates: {
    contentSelector: "content selector",
    ignoreSelectors: "selectors to ignore",
    trustSharedDates: "trust shared dates",
  },
  files: {
    kinds: "publish",
    stems: "file name",
    gzip: "gzip",
    sections: "sections",
    feedSize: "entries in a feed",
    feedPatterns: "URLs in feeds",
    extraFeeds: "extra feeds",
    newsPatterns: "news URLs",
  },
  guard: Object.fromEntries(Object.keys(guardSettings.shape).map((key) => [key, inWords(key)])),
  monitoring: {
    incidentPages: "pages for an incident",
    incidentPercent: "percent for an incident",
    certificateDays: "days before a certificate expires",
    hourlyCheck: "hourly check",
  },
  schedule: {
    frequency: "frequency",
    time: "time",
    weekday: "weekday (Sunday is 0)",
    cron: "cron expression",
    publishing: "publishing",
    newsMinutes: "minutes between news checks",
  },
};

/** What an editor calls the setting at a path such as `["files", "kinds", "rss"]`. */
export function settingLabel([section, key = "", ...inner]: string[]): string {
  const labels: Record<string, string | undefined> = PORTABLE[section as Section];
  return `${SECTIONS[section as Section]}: ${[labels[key] ?? inWords(key), ...inner].join(", ")}`;
}

/** Splits settings into those that can be copied to another site, and the labels of those that belong to one site. */
export function splitPortable(settings: Record<string, object>): { portable: SettingsPatch; siteOnly: string[] } {
  const portable: Record<string, Record<string, unknown>> = {};
  const siteOnly: string[] = [];
  for (const [section, values] of Object.entries(settings)) {
    for (const [key, value] of Object.entries(values)) {
      if (key in PORTABLE[section as Section]) portable[section] = { ...portable[section], [key]: value };
      else siteOnly.push(settingLabel([section, key]));
    }
  }
  return { portable, siteOnly };
}
