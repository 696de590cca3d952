import { isDiscoverable } from "../deliver/advice";
import { deliveryState } from "../deliver/state";
import { LATER_STEPS, type SetupStep } from "../sites/setup-steps";
import type { Site } from "../sites/site";
import type { Progress } from "./progress";

/** The step of the guided set-up that a site is at, if it is not over. */
export function currentSetupStep(site: Site, { crawled }: Progress): SetupStep | undefined {
  if (site.liveVersion === null) {
    // A crawl that was stopped has nothing left to do, and what it found can be published.
    return crawled.next ? "crawl" : "review";
  }
  const step = LATER_STEPS.find((name) => name === site.setupStep);
  return step === "delivery" && isDiscoverable(deliveryState(site).discovery) ? "engines" : step;
}
