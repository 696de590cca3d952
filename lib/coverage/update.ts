import { HOUR, MINUTE } from "../base/clock";
import { isAppError, problemOf } from "../base/errors";
import { log } from "../base/log";
import type { Site } from "../sites/site";
import { saveCoverageDay } from "../store/coverage/days";
import { siteCoverage, updateSiteCoverage } from "../store/coverage/sites";
import { summarizeVerdicts } from "../store/coverage/summary";
import { verdictCounts } from "../store/pages/counts";
import { recordProblem, recordSuccess, type StatusKey, statusOf } from "../store/statuses";
import { write } from "../store/transaction";
import { inspectRound } from "./automatic-inspection";
import { fetchClicks } from "./clicks";
import { pacificDate, pacificMidnight } from "./pacific-time";
import { coverageStatusKey } from "./search-console";
import { forgetOldAddress } from "./upkeep";

/** What Google advises once its short quota for clicks is used up. */
const FIRST_WAIT = 15 * MINUTE;

/** Records the failure, and says when to try again: after as long as it has lasted, within limits. */
async function noteFailure(key: StatusKey, error: unknown): Promise<number> {
  if (!isAppError(error)) log.error("coverage.failed", { ...key, error });
  const { kind, message, remedy, retry } = problemOf(error);
  await write(() => recordProblem(key, { cause: kind, message, remedy, level: "warning", quiet: retry === true }));
  const lasted = Date.now() - (statusOf(key).since ?? Date.now());
  return Date.now() + Math.min(6 * HOUR, Math.max(FIRST_WAIT, lasted));
}

async function updateClicks(site: Site, signal?: AbortSignal): Promise<number> {
  const key = coverageStatusKey(site, "clicks");
  try {
    await fetchClicks(site, signal);
    await write(() => recordSuccess(key));
    return pacificMidnight(Date.now(), 1);
  } catch (error) {
    signal?.throwIfAborted();
    return noteFailure(key, error);
  }
}

async function updateVerdicts(site: Site, keyPageIds: number[], signal?: AbortSignal): Promise<number> {
  const key = coverageStatusKey(site, "inspection");
  try {
    const { answered, nextAt } = await inspectRound(site, keyPageIds, signal);
    if (answered > 0) await write(() => recordSuccess(key));
    return nextAt;
  } catch (error) {
    signal?.throwIfAborted();
    return noteFailure(key, error);
  }
}

/** A day gets a point only if Google gave a verdict on it, so that an outage leaves a gap and not a steady line. */
function recordDay(siteId: number): Promise<void> {
  const { indexed, notIndexed, newest } = summarizeVerdicts(siteId);
  const listed = verdictCounts(siteId).listed ?? 0;
  return write(() => {
    if ((newest ?? 0) >= pacificMidnight(Date.now()))
      saveCoverageDay(siteId, { day: pacificDate(Date.now()), listed, indexed, notIndexed });
  });
}

/** Does what is due: the day's clicks, and a round of inspections. A failure of either is stored as its status. */
export async function updateCoverage(site: Site, keyPageIds: number[], signal?: AbortSignal): Promise<void> {
  await forgetOldAddress(site);
  const due = siteCoverage(site.id);
  if (due.clicksDueAt <= Date.now()) {
    const clicksDueAt = await updateClicks(site, signal);
    await write(() => updateSiteCoverage(site.id, { clicksDueAt }));
  }
  if (due.inspectDueAt <= Date.now()) {
    const inspectDueAt = await updateVerdicts(site, keyPageIds, signal);
    await write(() => updateSiteCoverage(site.id, { inspectDueAt }));
    await recordDay(site.id);
  }
}
