import type { Actor } from "../activity/record";
import { deliveryState } from "../deliver/state";
import { reloadSite, type Site } from "../sites/site";
import { nextSteps, type Outcome, type Request, type Step } from "./policy";
import { siteState } from "./site-state";

export interface StepContext {
  site: Site;
  actor: Actor;
  request: Request;
  signal: AbortSignal;
  /** The step is part of a job that is tried again after a failure that may pass. */
  willRetry?: boolean;
}

/**
 * How an entry point does each step that the policy can ask of it. A step that is handed to the worker, or that
 * nothing can follow, returns no outcome.
 */
export type StepRunners<Result extends Outcome> = Partial<
  // biome-ignore lint/suspicious/noConfusingVoidType: only void admits a function that returns nothing.
  Record<Step, (context: StepContext) => Promise<Result | void>>
>;

function isVerified(site: Site): boolean {
  const { abilities, verifiedVersion } = deliveryState(site);
  return abilities.carriesFiles && verifiedVersion === site.liveVersion;
}

/** Does every step that the policy lets follow from `first`, each on the site as it then is. Returns all the outcomes. */
export async function followOutcome<Result extends Outcome>(
  first: Result,
  context: StepContext,
  runners: StepRunners<Result>,
): Promise<Result[]> {
  const outcomes = [first];
  // The loop also visits the outcomes that it appends.
  for (const outcome of outcomes) {
    const site = reloadSite(context.site);
    for (const step of nextSteps(outcome, { ...siteState(site.id), verified: isVerified(site) }, context.request)) {
      context.signal.throwIfAborted();
      const run = runners[step];
      if (!run) throw new Error(`The ${step} step cannot be done for the trigger ${context.request.trigger}.`);
      const result = await run({ ...context, site: reloadSite(site) });
      if (result) outcomes.push(result);
    }
  }
  return outcomes;
}
