import type { Site } from "../../sites/site";
import { type Preview, previewChange } from "../verdicts/preview";
import { applyDecisions, type Decision, decide } from "./decisions";

/** What these decisions would do. The approval names them too, since they also bind what later crawls find. */
export function previewCleanup(site: Site, decisions: readonly Decision[]): Promise<Preview> {
  const cleanup = applyDecisions(site.settings.cleanup, decisions).settings;
  return previewChange(site, { cleanup }, { shown: JSON.stringify(decisions) });
}

/** What turning Clean-up on would do. */
export function previewOffer(site: Site): Promise<Preview> {
  return previewCleanup(site, decide(site.settings.cleanup, [{ on: ["enabled"], to: "on" }]));
}
