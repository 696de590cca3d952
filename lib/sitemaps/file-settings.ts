import * as z from "zod";
import { typedName } from "../base/fields";

/** The most entries that a feed ever holds. */
export const FEED_LIMIT = 1000;

const on = z.boolean().default(true);
const text = typedName.default("");
const patterns = z.array(z.string().trim().min(1)).default([]);

export const fileStem = z
  .string()
  .trim()
  .regex(/^[a-z0-9_-]+$/, "Use only small letters, digits, hyphens and underscores, with no extension.")
  .max(80, "Use at most 80 characters.");

export const fileSettings = z.object({
  /** Where the files are addressed; empty for the site's own folder. A delivery sets it. */
  baseUrl: z.string().default(""),
  /** The WebSub hubs that feeds name. Turning a hub on sets it. */
  hubs: z.array(z.string()).default([]),
  /** Whether the IndexNow key file is among the files. Turning IndexNow on sets it. */
  indexNowKeyFile: z.boolean().default(false),
  /** `xml` is the index with every sitemap in it. */
  kinds: z
    .object({
      xml: on,
      images: on,
      videos: on,
      news: on,
      hreflang: on,
      text: on,
      html: on,
      rss: on,
      atom: on,
      llms: on,
    })
    .prefault({}),
  stems: z
    .object({
      index: fileStem.default("sitemap"),
      pages: fileStem.default("sitemap-pages"),
      images: fileStem.default("sitemap-images"),
      videos: fileStem.default("sitemap-videos"),
      news: fileStem.default("sitemap-news"),
      text: fileStem.default("sitemap"),
      html: fileStem.default("sitemap"),
      rss: fileStem.default("rss"),
      atom: fileStem.default("atom"),
      llms: fileStem.default("llms"),
    })
    .prefault({}),
  gzip: z.boolean().default(false),
  /** Page sitemaps of their own. A page goes to the first section that matches. */
  sections: z.array(z.object({ name: fileStem, patterns })).default([]),
  feedTitle: text,
  feedSize: z.int().min(1).max(FEED_LIMIT).default(50),
  feedPatterns: patterns,
  extraFeeds: z.array(z.object({ name: fileStem, title: text, patterns, language: text })).default([]),
  newsName: text,
  newsPatterns: patterns,
});

export type FileSettings = z.infer<typeof fileSettings>;
