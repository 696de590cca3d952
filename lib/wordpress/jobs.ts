import { SECOND } from "../base/clock";
import { isAppError } from "../base/errors";
import { callPlugin } from "../deliver/wordpress/client";
import { wordPressStatusJob } from "../deliver/wordpress/status-queue";
import { type Handler, handle } from "../jobs/handler";
import { enqueue } from "../jobs/queue";
import { isSuspendedNow } from "../pipeline/site-state";
import { getSite } from "../sites/site";
import { findPairing, listPairings, markPluginSeen } from "../store/deliver/wordpress-pairings";
import { write } from "../store/transaction";
import { encodedAddress } from "./pairing";
import { siteStatus } from "./status";

const RETRY_AFTER = 10 * SECOND;

/** Returns whether the plugin took the status and has no report left to send. */
async function sendStatus(siteId: number, refresh: boolean, signal: AbortSignal): Promise<boolean> {
  const site = getSite(siteId);
  const message = { action: "status", status: siteStatus(site), address: encodedAddress(), refresh } as const;
  try {
    const { waiting } = await callPlugin(site, message, { signal });
    await write(() => markPluginSeen(siteId));
    return !waiting;
  } catch (error) {
    // Delivering and verifying are what raise a problem with the site.
    if (isAppError(error)) return false;
    throw error;
  }
}

export const statusHandler: Handler = {
  ...handle(wordPressStatusJob, async ({ siteId, payload: { refresh, retries }, signal }) => {
    if (!findPairing(siteId) || (await sendStatus(siteId, refresh, signal)) || retries === 0) return;
    const payload = { refresh, retries: retries - 1 };
    await enqueue(wordPressStatusJob, { siteId, runAt: Date.now() + RETRY_AFTER, payload });
  }),
  isSuspended: () => isSuspendedNow("deliver"),
};

/** Also collects the reports that a site with no visitors and no cron could not send while Mapwright was down. */
export async function pollPlugins(): Promise<void> {
  for (const { siteId } of listPairings())
    await enqueue(wordPressStatusJob, { siteId, payload: { refresh: false, retries: 2 } });
}
