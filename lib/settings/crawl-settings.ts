import * as z from "zod";
import { HOUR, isTimeZone, SECOND } from "../base/clock";
import { MOST_URLS, typedName } from "../base/fields";
import { LIMITS } from "../base/limits";

const texts = z.array(z.string().trim().min(1)).default([]);
const clockTime = z.string().regex(/^([01]\d|2[0-3]):[0-5]\d$/, "Give a time such as 09:30.");

export const generalSettings = z.object({
  timeZone: z.string().refine(isTimeZone, "Pick a time zone from the list.").default("UTC"),
  /** Where the site is published, when it is crawled at a staging or back-end address. */
  publicUrl: z.string().default(""),
});

/** How hard the site may be asked, which only administrators change. */
export const speedSettings = z.object({
  concurrency: z.int().min(1).max(64).default(8),
  /** Milliseconds between requests. When set, it overrides the site's Crawl-delay. */
  delay: z.number().min(0).max(HOUR).nullable().default(null),
  requestsPerMinute: z.number().min(0.02).max(60_000).nullable().default(null),
  timeout: z
    .number()
    .positive()
    .max(HOUR / SECOND)
    .default(LIMITS.requestTime / SECOND),
  /** No requests between these times, in the site's zone. */
  quietHours: z.object({ from: clockTime, to: clockTime }).nullable().default(null),
  pageBudget: z.int().min(1).max(MOST_URLS).nullable().default(null),
  userAgent: z
    .string()
    .regex(/^[ -~]*$/, "Use plain letters, digits and punctuation.")
    .default(""),
});

export const crawlSettings = z.object({
  dropParameters: texts,
  /** Sitemaps, feeds and lists of URLs to read besides those that the site names. */
  sources: texts,
  render: z.enum(["off", "on", "patterns"]).default("off"),
  renderPatterns: texts,
  /** Other hosts whose scripts and data a rendered page may load. */
  renderHosts: texts,
});

export const listingSettings = z.object({
  /** The robots.txt group that decides what is listed. */
  robotsAgent: typedName.min(1).default("Googlebot"),
  listNofollow: z.boolean().default(false),
  reviewNewUrls: z.boolean().default(false),
  /** Content types that are pages besides HTML, XHTML and PDF. */
  pageTypes: texts,
});

export const dateSettings = z.object({
  contentSelector: z.string().trim().default(""),
  ignoreSelectors: texts,
  /** Believe a header or sitemap date even when most pages share it. */
  trustSharedDates: z.boolean().default(false),
});
