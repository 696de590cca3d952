import * as z from "zod";
import { AppError } from "../base/errors";
import { MIB } from "../base/limits";
import { decodeDocument } from "../extract/html/charset";
import { checkSelector } from "../extract/html/selectors";
import { type SettingsPatch, type SiteSettings, siteSettings } from "../settings/site-settings";
import type { Site } from "../sites/site";
import { displayPath } from "../urls/identity";
import { listRules, type RuleFields, ruleInput } from "./rules/rule-store";

/** A site's settings and rules, as they go from one site to another. */
export interface Setup {
  settings: SettingsPatch;
  rules: RuleFields[];
}

type Section = keyof SiteSettings;

/** Named one by one, so that a new setting stays at home until it is known to hold no address, name or secret. */
const TRAVELLING: { [S in Section]: (keyof SiteSettings[S])[] } = {
  general: ["timeZone"],
  speed: ["concurrency", "delay", "requestsPerMinute", "timeout", "quietHours", "pageBudget", "userAgent"],
  crawl: ["dropParameters", "render", "renderPatterns"],
  listing: ["robotsAgent", "listNofollow", "reviewNewUrls", "pageTypes"],
  dates: ["contentSelector", "ignoreSelectors", "trustSharedDates"],
  files: ["kinds", "stems", "gzip", "sections", "feedSize", "feedPatterns", "extraFeeds", "newsPatterns"],
  guard: siteSettings.shape.guard.unwrap().keyof().options,
  schedule: ["frequency", "time", "weekday", "cron", "publishing", "newsMinutes"],
};

const FORMAT = "mapwright-site-setup";
const LARGEST = 2 * MIB;

const setupFile = z.object({
  format: z.literal(FORMAT),
  version: z.literal(1),
  settings: z.record(z.string(), z.record(z.string(), z.unknown())).default({}),
  rules: z.array(ruleInput).max(5000).default([]),
});

/** The travelling settings among those that `named` has, with the values that `from` gives them. */
export function travelling(from: SiteSettings, named: Record<string, object | undefined> = from): SettingsPatch {
  const sections = (Object.keys(TRAVELLING) as Section[]).map((section) => {
    const keys: string[] = TRAVELLING[section];
    const kept = Object.entries(from[section]).filter(([key]) => keys.includes(key) && key in (named[section] ?? {}));
    return [section, Object.fromEntries(kept)];
  });
  return Object.fromEntries(sections);
}

export function writeSetup(site: Site): string {
  const rules = listRules(site.id).map(({ id: _, ...rule }) => ({ ...rule, pattern: displayPath(rule.pattern) }));
  return `${JSON.stringify({ format: FORMAT, version: 1, settings: travelling(site.settings), rules }, null, 2)}\n`;
}

function refuse(message: string, remedy = "Download the file again from the site that it came from."): AppError {
  return new AppError("bad-setup-file", { message, remedy, field: "file" });
}

function check<Value>(schema: z.ZodType<Value>, value: unknown, within: string[] = []): Value {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const [issue] = error.issues;
  const place = [...within, ...(issue?.path ?? [])].join(".");
  throw refuse(`The file's “${place}” is not valid (${issue?.message}).`, "Correct it, or download the file again.");
}

function parseJson(bytes: Buffer): unknown {
  if (bytes.length > LARGEST) throw refuse("This file is too large to be a site's settings and rules.");
  try {
    return JSON.parse(decodeDocument(bytes));
  } catch (error) {
    const place = /position \d+/.exec(String(error))?.[0];
    throw refuse(`This file cannot be read as JSON${place ? `, from ${place} on` : ""}.`);
  }
}

/** Whatever a file holds, only the travelling settings come out of it. */
export function readSetup(bytes: Buffer): Setup {
  const json = parseJson(bytes);
  const stamp = z.object({ format: z.literal(FORMAT), version: z.number() }).safeParse(json).data;
  if (!stamp) throw refuse("This is not a file of settings and rules from Mapwright.");
  if (stamp.version > 1) throw refuse("This file was made by a newer Mapwright.", "Upgrade this one first.");
  const { settings, rules } = check(setupFile, json);
  const checked = check(siteSettings, settings, ["settings"]);
  const { contentSelector, ignoreSelectors } = checked.dates;
  for (const selector of [contentSelector, ...ignoreSelectors]) if (selector) checkSelector(selector);
  return { settings: travelling(checked, settings), rules };
}
