import * as z from "zod";

const fileState = z.enum(["live", "not-yet", "different", "missing"]);
const fileCheck = z.object({
  name: z.string(),
  url: z.string(),
  state: fileState,
  detail: z.string(),
  /** The server failed or was silent, so the check says nothing of the file itself. */
  unanswered: z.boolean().optional(),
  /** Of an XML sitemap that was there: its Content-Security-Policy forbids the stylesheet. */
  blocksStylesheet: z.boolean().optional(),
});
const someUrls = z.object({ count: z.number(), sample: z.array(z.string()) });

const robotsCheck = z.object({
  url: z.string(),
  state: z.enum(["named", "unnamed", "blocked", "unreadable"]),
  detail: z.string(),
});

/** A sitemap that the site makes by itself. */
const sitemapAudit = z.object({
  url: z.string(),
  live: z.boolean(),
  detail: z.string(),
  /** Moves when it or one of its children changes. */
  hash: z.string(),
  urls: z.number(),
  /** What it lists although an editor or a rule excluded it. */
  excluded: someUrls,
  /** What it lists although the page is broken, redirects, says noindex and so on. */
  leftOut: someUrls,
});

/** What one check of the live site found. */
export const verification = z.object({
  version: z.number().nullable(),
  at: z.number(),
  files: z.array(fileCheck),
  keyFile: fileCheck.nullable(),
  robots: robotsCheck.nullable(),
  ownSitemap: sitemapAudit.nullable(),
  otherSitemaps: z.array(sitemapAudit),
  /** The names of Mapwright's files under which the site has one of its own. Absent until that has been seen. */
  siteFiles: z.array(z.string()).optional(),
  /** The files are addressed at Mapwright, but the site's own host serves them too. */
  servedBySite: z.boolean().optional(),
  /** This check or an earlier one of the same delivery found that engines could get the sitemap. */
  wasDiscoverable: z.boolean().optional(),
  /** From the last check that saw an XML sitemap. */
  blocksStylesheet: z.boolean().optional(),
});

export type FileState = z.infer<typeof fileState>;
export type FileCheck = z.infer<typeof fileCheck>;
export type RobotsCheck = z.infer<typeof robotsCheck>;
export type SitemapAudit = z.infer<typeof sitemapAudit>;
export type Verification = z.infer<typeof verification>;
