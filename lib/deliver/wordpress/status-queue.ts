import * as z from "zod";
import { SECOND } from "../../base/clock";
import { defineJob, enqueue } from "../../jobs/queue";
import { findPairing } from "../../store/deliver/wordpress-pairings";

/** Sends a WordPress plugin the site's status. With `refresh`, the plugin also asks again about its recent posts. */
export const wordPressStatusJob = defineJob({
  kind: "wordpress-status",
  payload: z.object({ refresh: z.boolean(), retries: z.int() }),
  waits: true,
  attempts: 1,
});

/** Has a paired plugin refresh what wp-admin shows. The wait merges the requests of steps that follow one another. */
export async function queuePluginStatus(siteId: number): Promise<void> {
  if (!findPairing(siteId)) return;
  await enqueue(wordPressStatusJob, { siteId, runAt: Date.now() + SECOND, payload: { refresh: true, retries: 2 } });
}
