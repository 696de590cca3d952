import * as z from "zod";
import { AppError } from "../base/errors";
import { crawlSettings, listingSettings, speedSettings } from "../settings/crawl-settings";
import type { SettingsPatch } from "../settings/site-settings";
import { normalizePattern } from "../urls/patterns";
import { readContentTypes, readHosts, readParameters, readSources } from "./settings-forms";
import type { Site } from "./site";

const clockTime = z.string().regex(/^(([01]\d|2[0-3]):[0-5]\d)?$/, "Give a time such as 09:30.");

/** The Crawling screen. Only administrators send `speed`. */
export const crawlForm = z.object({
  crawl: crawlSettings,
  listing: listingSettings,
  speed: speedSettings.omit({ quietHours: true }).extend({ quietFrom: clockTime, quietTo: clockTime }).optional(),
});

export type CrawlForm = z.infer<typeof crawlForm>;

function readSpeed({
  quietFrom: from,
  quietTo: to,
  ...speed
}: NonNullable<CrawlForm["speed"]>): SettingsPatch["speed"] {
  if (!from && !to) return { ...speed, quietHours: null };
  if (from && to && from !== to) return { ...speed, quietHours: { from, to } };
  throw new AppError("bad-quiet-hours", {
    message: "Quiet hours need two different times.",
    remedy: "Give both, or clear both.",
    field: from ? "speed.quietTo" : "speed.quietFrom",
  });
}

export function readCrawlForm(site: Site, { crawl, listing, speed }: CrawlForm): SettingsPatch {
  if (crawl.render === "patterns" && crawl.renderPatterns.length === 0) {
    const problem = { message: "No pages are named.", remedy: "Give a pattern such as /app/*." };
    throw new AppError("no-patterns", { ...problem, field: "crawl.renderPatterns" });
  }
  return {
    crawl: {
      ...crawl,
      sources: readSources(site, crawl.sources),
      dropParameters: readParameters(crawl.dropParameters),
      renderPatterns: crawl.renderPatterns.map(normalizePattern),
      renderHosts: readHosts(crawl.renderHosts),
    },
    listing: { ...listing, pageTypes: readContentTypes(listing.pageTypes) },
    speed: speed && readSpeed(speed),
  };
}
