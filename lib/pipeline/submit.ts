import type { Actor } from "../activity/record";
import { isAppError } from "../base/errors";
import { deliverSite } from "../deliver/deliver";
import { deliveryState } from "../deliver/state";
import { verifySite } from "../deliver/verify";
import { refreshLive } from "../publish/refresh";
import { reloadSite, type Site } from "../sites/site";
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

/**
 * Verifies the live files, after adding the key file and hub links if an engine was turned on since they were
 * published. That publishes none of the changes that wait for an editor. Returns the site as it then is.
 */
export async function prepareFiles(given: Site, signal?: AbortSignal): Promise<Site> {
  if (deliveryState(given).kind !== "own" && lacksEngineFiles(given)) {
    await refreshLive(given);
    await deliverSite(reloadSite(given), { signal }).catch((error: unknown) => {
      // The delivery keeps its own problem, which Submit then gives as the reason why the files are not live.
      if (!isAppError(error)) throw error;
    });
  }
  await verifySite(reloadSite(given), { signal });
  return reloadSite(given);
}

/** Verifies the live files, then sends each engine what it has not accepted yet. */
export function prepareAndSubmit(given: Site, options: SubmitOptions): Promise<SubmitOutcome> {
  return withSubmitLock(given, options.signal, async () => {
    const site = reloadSite(given);
    if (!(await recordSubmitRequest(site, options))) return NO_ENGINES;
    return submitSite(await prepareFiles(site, options.signal), options);
  });
}

/** An engine without an account is tested with a real message, for which the files must be live. */
export async function prepareAndTest(site: Site, engineId: number, actor: Actor): Promise<Answer> {
  const { kind } = await getEngine(site.id, engineId);
  return testConnection(needsAccount(kind) ? site : await prepareFiles(site), engineId, actor);
}
