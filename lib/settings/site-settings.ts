import * as z from "zod";
import { cleanupSettings } from "../listing/cleanup";
import { fileSettings } from "../sitemaps/file-settings";
import { crawlSettings, dateSettings, generalSettings, listingSettings, speedSettings } from "./crawl-settings";
import { guardSettings } from "./guard-settings";
import { monitoringSettings } from "./monitoring-settings";
import { scheduleSettings } from "./schedule-settings";

/** Every setting has a default, so settings stored before it existed still open. */
export const siteSettings = z.object({
  general: generalSettings.prefault({}),
  speed: speedSettings.prefault({}),
  crawl: crawlSettings.prefault({}),
  listing: listingSettings.prefault({}),
  cleanup: cleanupSettings.prefault({}),
  dates: dateSettings.prefault({}),
  files: fileSettings.prefault({}),
  guard: guardSettings.prefault({}),
  monitoring: monitoringSettings.prefault({}),
  schedule: scheduleSettings.prefault({}),
});

export type SiteSettings = z.infer<typeof siteSettings>;
export type SettingsPatch = { [Section in keyof SiteSettings]?: Partial<SiteSettings[Section]> };

export function patchSettings(settings: SiteSettings, patch: SettingsPatch): SiteSettings {
  const sections = Object.keys(settings) as (keyof SiteSettings)[];
  return siteSettings.parse(Object.fromEntries(sections.map((name) => [name, { ...settings[name], ...patch[name] }])));
}
