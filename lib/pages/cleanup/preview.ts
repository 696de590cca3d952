import { ARCHIVE_GROUP } from "../../listing/cleanup";
import type { Site } from "../../sites/site";
import { type Preview, previewChange } from "../verdicts/preview";
import { applyDecisions, type Decision, decide } from "./decisions";
import { planCleanup } from "./plan";

/** What these decisions would do. The approval names them too, since they also bind what later crawls find. */
export function previewCleanup(site: Site, decisions: readonly Decision[]): Promise<Preview> {
  const cleanup = applyDecisions(site.settings.cleanup, decisions).settings;
  return previewChange(site, { cleanup }, { shown: JSON.stringify(decisions) });
}

/** What excluding the site's archive pages would do, while that is an open suggestion. */
export async function previewArchiveSuggestion(site: Site): Promise<Preview | undefined> {
  const { decisions } = await planCleanup(site, { change: "apply", group: ARCHIVE_GROUP });
  return decisions.length > 0 ? previewCleanup(site, decisions) : undefined;
}

/** What turning Clean-up on would do. */
export function previewOffer(site: Site): Promise<Preview> {
  return previewCleanup(site, decide(site.settings.cleanup, [{ on: ["enabled"], to: "on" }]));
}
