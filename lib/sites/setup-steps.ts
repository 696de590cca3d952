import { moveSetupStep } from "../store/sites";
import type { Site } from "./site";

/** The steps that follow the first publication. Any of them can be skipped, so the place among them is stored. */
export const LATER_STEPS = ["delivery", "engines", "schedule"] as const;

export type LaterStep = (typeof LATER_STEPS)[number];
export type SetupStep = "crawl" | "review" | LaterStep;

export function isInSetup({ liveVersion, setupStep }: Site): boolean {
  return liveVersion === null || setupStep !== null;
}

/** For a person who publishes from the site's own screens. Bulk actions and programs start no guide. */
export async function guideAfterFirstPublication(site: Site): Promise<void> {
  if (site.liveVersion === null) await moveSetupStep(site.id, [null], LATER_STEPS[0]);
}

/** Goes on to the step after this one. After the last, the set-up is over. */
export function passStep(siteId: number, step: LaterStep): Promise<void> {
  const next = LATER_STEPS.indexOf(step) + 1;
  return moveSetupStep(siteId, LATER_STEPS.slice(0, next), LATER_STEPS[next] ?? null);
}
