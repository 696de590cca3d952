import { isAppError } from "../base/errors";
import { deliverSite } from "../deliver/deliver";
import { deliveryState } from "../deliver/state";
import { verifySite } from "../deliver/verify";
import { refreshLive } from "../publish/refresh";
import { reloadSite, type Site } from "../sites/site";
import { lacksEngineFiles } from "./site-files";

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
