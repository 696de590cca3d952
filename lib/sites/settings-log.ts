import { changesBetween, type Fields, Hidden } from "../activity/changes";
import { type Actor, recordChanges } from "../activity/record";
import type { FieldChange } from "../store/activity";
import { storedAccess } from "./edit";
import { getSite, type Site } from "./site";

const WEEKDAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

/** The screens' words, where they differ from a setting's own name. */
const LABELS: Record<string, string> = {
  "general.publicUrl": "Public URL",
  "speed.concurrency": "Requests at once",
  "speed.delay": "Delay (milliseconds)",
  "speed.timeout": "Time limit (seconds)",
  "crawl.dropParameters": "Parameters to ignore",
  "crawl.sources": "More sources",
  "crawl.render": "Rendering",
  "crawl.renderPatterns": "Pages to render",
  "crawl.renderHosts": "Other hosts to allow",
  "listing.robotsAgent": "Read robots.txt as",
  "listing.listNofollow": "Include nofollow pages",
  "listing.reviewNewUrls": "Review new URLs",
  "listing.pageTypes": "Other kinds of page",
  "dates.contentSelector": "Main content",
  "dates.ignoreSelectors": "Parts to ignore",
  "files.kinds": "Publish",
  "files.stems": "File name of",
  "files.gzip": "Compression",
  "files.feedPatterns": "Pages in the feed",
  "files.newsName": "Publication name",
  "files.newsPatterns": "Also count as news",
  "monitoring.incidentPages": "Pages for an incident",
  "monitoring.incidentPercent": "Percent for an incident",
  "monitoring.certificateDays": "Days before a certificate expires",
  "schedule.frequency": "Run",
  "schedule.cron": "Cron expression",
  "schedule.newsMinutes": "Minutes between news checks",
};

/** "feedTitle" gives "Feed title". */
function spelledOut(name: string): string {
  const words = name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`).replace("urls", "URLs");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

function settingFields(section: string, values: object): [string, unknown][] {
  return Object.entries(values).flatMap(([name, value]): [string, unknown][] => {
    const label = LABELS[`${section}.${name}`] ?? spelledOut(name);
    if (value === null || typeof value !== "object" || Array.isArray(value)) return [[label, value]];
    return Object.entries(value).map(([part, inner]) => [`${label} ${part}`, inner]);
  });
}

function fieldsOf(site: Site): Fields {
  const { basicAuth, headers = [], expiresAt } = storedAccess(site) ?? {};
  return {
    Name: site.name,
    ...Object.fromEntries(Object.entries(site.settings).flatMap(([name, values]) => settingFields(name, values))),
    Weekday: WEEKDAYS[site.settings.schedule.weekday],
    "Private address": Boolean(site.allowPrivate),
    "User name": basicAuth?.user,
    Password: new Hidden(basicAuth?.password),
    ...Object.fromEntries(headers.map(({ name, value }) => [`Header ${name}`, new Hidden(value)])),
    "Access expires": expiresAt && new Date(expiresAt).toISOString(),
  };
}

export function siteChanges(before: Site, after: Site): FieldChange[] {
  return changesBetween(fieldsOf(before), fieldsOf(after));
}

/** Logs how the stored site now differs from `before`, if it does. */
export async function recordSettingsChange(before: Site, actor: Actor, what: string): Promise<void> {
  const changes = siteChanges(before, getSite(before.id));
  const summary = `Changed the ${what} settings.`;
  await recordChanges({ siteId: before.id, actor, kind: "site.settings", summary, changes });
}
