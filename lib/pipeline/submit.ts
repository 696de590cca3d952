import type { Actor } from "../activity/record";
import { deliveryState } from "../deliver/state";
import { untilDeleted } from "../sites/delete";
import { reloadSite, type Site } from "../sites/site";
import { endProblem, forgetStatus } from "../store/statuses";
import { write } from "../store/transaction";
import type { Answer } from "../submit/adapters/answers";
import { needsAccount } from "../submit/engines/kinds";
import { getEngine } from "../submit/engines/lookup";
import { testConnection } from "../submit/engines/test-connection";
import { lacksEngineFiles } from "../submit/site-files";
import {
  NO_ENGINES,
  recordSubmitRequest,
  type SubmitOptions,
  type SubmitOutcome,
  submitSite,
  withSubmitLock,
} from "../submit/submit";
import { followOutcome } from "./follow";
import { recordingFailure } from "./observe";
import { assertAllowed } from "./site-state";
import { DIRECT_STEPS, type StepResult } from "./steps";

const PREPARATION = { trigger: "preparation" } as const;

/**
 * Verifies the live files, after adding the key file and hub links if an engine was turned on since they were
 * published. That publishes none of the changes that wait for an editor. Returns the site as it then is.
 */
export async function prepareFiles(site: Site, actor: Actor, outer?: AbortSignal): Promise<Site> {
  const isMissing = deliveryState(site).abilities.carriesFiles && lacksEngineFiles(site);
  const checked: StepResult = { step: "check-engine-files", result: isMissing ? "missing" : "present" };
  // A failed delivery is not thrown. It is stored, and Submit gives it as the reason why the files are not live.
  const follow = (signal: AbortSignal): Promise<unknown> =>
    followOutcome(checked, { site, actor, request: PREPARATION, signal }, DIRECT_STEPS);
  await untilDeleted(site.id, follow, outer);
  return reloadSite(site);
}

/** Verifies the live files, then sends each engine what it has not accepted yet. */
export function prepareAndSubmit(
  given: Site,
  options: SubmitOptions & { willRetry?: boolean },
): Promise<SubmitOutcome> {
  const prepare = async (): Promise<Site | undefined> => {
    const site = reloadSite(given);
    return (await recordSubmitRequest(site, options)) ? prepareFiles(site, options.actor, options.signal) : undefined;
  };
  return recordingFailure({ ...options, site: given }, "submit", async () => {
    const site = await withSubmitLock(given, options.signal, prepare);
    const outcome = site ? await submitSite(site, options) : NO_ENGINES;
    await write(() => (site ? endProblem : forgetStatus)({ siteId: given.id, subject: "submit" }));
    return outcome;
  });
}

/** An engine without an account is tested with a real message, for which the files must be live. */
export async function prepareAndTest(site: Site, engineId: number, actor: Actor): Promise<Answer> {
  assertAllowed("contact-engines", site.id, PREPARATION);
  const { kind } = await getEngine(site.id, engineId);
  const answer = await testConnection(needsAccount(kind) ? site : await prepareFiles(site, actor), engineId, actor);
  // Unlike a submission, a test is not tried again.
  return answer.result === "retry" ? { ...answer, remedy: "Try again later." } : answer;
}
