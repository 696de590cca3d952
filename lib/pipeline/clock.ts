import { recordActivity, SCHEDULE } from "../activity/record";
import { isClockUnset, isFuture, wholeSeconds } from "../base/clock";
import { log } from "../base/log";
import { latestClockReading, moveTimesBack } from "../store/clock";
import { scheduledSiteIds } from "../store/schedules";
import { queueReaddress } from "./file-addresses";

/**
 * After a clock that ran ahead has been put back, brings schedules, waits and dates back with it, and has the live
 * files written again. Otherwise nothing would run until the clock had caught up.
 */
export async function recoverFromClockChange(): Promise<void> {
  const latest = latestClockReading();
  if (!isFuture(latest) || isClockUnset()) return;
  const from = new Date(latest).toISOString();
  log.warn("clock.put-back", { from });
  await moveTimesBack(wholeSeconds(Date.now()));
  for (const siteId of await scheduledSiteIds()) await queueReaddress(siteId);
  const summary = `Corrected the dates that lay in the future, as the server's clock was put back from ${from.slice(0, 16).replace("T", " ")} UTC.`;
  await recordActivity({ siteId: null, actor: SCHEDULE, kind: "settings", summary });
}
