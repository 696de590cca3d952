import * as z from "zod";
import { CHOSEN_REASONS } from "../../listing/reasons";
import { hasDirectives } from "../../robots/robots";
import type { Site } from "../../sites/site";
import { lastFinishedCrawl } from "../../store/crawl/crawls";
import { unlistedCounts } from "../../store/publish/guard";
import type { Hold } from "../../store/publish/holds";
import type { Draft } from "../draft";

/** What the guard needs of a publication and cannot read from its sitemaps. It may be served, so it names no page. */
const stateSchema = z.object({
  peaks: z.array(z.object({ until: z.number(), size: z.number(), lost: z.number() })).default([]),
  complete: z.boolean().default(true),
  /** URLs that editors' choices kept out. */
  excluded: z.number().default(0),
  hadRobotsRules: z.boolean().default(false),
  /** The `--base-url`, which the index names too. */
  baseUrl: z.string().default(""),
});

type OutputState = z.infer<typeof stateSchema>;

export function excludedCount(siteId: number): number {
  const counts = unlistedCounts(siteId);
  return CHOSEN_REASONS.reduce((sum, reason) => sum + (counts[reason] ?? 0), 0);
}

/** One line to keep beside the files, for the next run that writes to that folder. */
export function guardStateOf({ id, robotsTxt, settings }: Site, { peaks, complete }: Draft): string {
  const state: OutputState = {
    peaks,
    complete,
    excluded: excludedCount(id),
    hadRobotsRules: hasDirectives(robotsTxt),
    baseUrl: settings.files.baseUrl,
  };
  return JSON.stringify(state);
}

export function readState(text: string): OutputState {
  try {
    return stateSchema.parse(JSON.parse(text));
  } catch {
    return stateSchema.parse({});
  }
}

export function forgottenBaseUrl({ settings }: Site, { baseUrl }: OutputState): Hold | undefined {
  if (!baseUrl || settings.files.baseUrl) return undefined;
  const message = `The files had URLs under ${baseUrl}, and would now have them in the site's own folder. Unless they have moved, give --base-url again.`;
  return { code: "origin", message };
}

/** A new data folder has no last good rules to go by, so the crawl has fetched what robots.txt forbids. */
export function lostRobotsRules({ id, robotsTxt }: Site, { hadRobotsRules }: OutputState): Hold | undefined {
  if (!hadRobotsRules || hasDirectives(robotsTxt) || !lastFinishedCrawl(id)?.progress.robotsRefused) return undefined;
  const message =
    "robots.txt had rules and was refused this time, so URLs that it forbids could be published. If it was removed, it should return 404.";
  return { code: "robots-refused", message };
}
