import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Actor } from "../activity/record";
import { SECOND } from "../base/clock";
import { AppError } from "../base/errors";
import type { Handler } from "../jobs/handler";
import { deleteSiteJob } from "../jobs/kinds";
import { withLock } from "../jobs/lock";
import { enqueueWithin } from "../jobs/queue";
import { insertActivity } from "../store/activity";
import { cancelActiveJobs } from "../store/jobs";
import { isSiteGone, purgeSite, takeSiteOffline } from "../store/site-deletion";
import { write } from "../store/transaction";
import { findSite, type Site } from "./site";
import { removeWorkingCopies } from "./working-copy";

const DELETION_WAIT = 3 * SECOND;
const WATCH_INTERVAL = SECOND / 10;

/** The lock of a site's one full crawl, which `mapwright generate` takes too. */
export function crawlLock(siteId: number): string {
  return `crawl:${siteId}`;
}

export function siteDeletedError(): AppError {
  return new AppError("no-such-site", {
    message: "The site has been deleted.",
    remedy: "To work on it, add it again.",
  });
}

/**
 * Runs `work` with a signal that aborts when the site is deleted, by this process or another, or when `outer` aborts.
 * If the site is deleted, that is the error, whatever else the work ran into as its data went.
 */
export async function untilDeleted<T>(
  siteId: number,
  work: (signal: AbortSignal) => Promise<T>,
  outer?: AbortSignal,
): Promise<T> {
  const deletion = new AbortController();
  const check = (): AbortSignal => {
    if (isSiteGone(siteId)) deletion.abort(siteDeletedError());
    return deletion.signal;
  };
  check().throwIfAborted();
  const signal = AbortSignal.any(outer ? [deletion.signal, outer] : [deletion.signal]);
  // Each request in flight listens, which Node would take for a leak.
  setMaxListeners(0, signal);
  const timer = setInterval(check, WATCH_INTERVAL).unref();
  try {
    const result = await work(signal);
    check().throwIfAborted();
    return result;
  } catch (error) {
    check().throwIfAborted();
    throw error;
  } finally {
    clearInterval(timer);
  }
}

/** Stops everything that a site does at once, and has the worker remove its data. */
export async function requestDeletion(site: Site, actor: Actor): Promise<void> {
  if (isSiteGone(site.id)) return;
  await write(() => {
    takeSiteOffline(site.id);
    cancelActiveJobs(site.id);
    enqueueWithin(deleteSiteJob, { siteId: null, key: String(site.id), payload: { siteId: site.id } });
    insertActivity({ siteId: site.id, actor, kind: "site.deleted", summary: `Deleted ${site.name} (${site.url}).` });
  });
}

/** Waits a moment for the worker, which is enough for all but large sites. */
export async function goneSoon(siteId: number): Promise<boolean> {
  const deadline = performance.now() + DELETION_WAIT;
  while (findSite(siteId) && performance.now() < deadline) await sleep(50);
  return findSite(siteId) === undefined;
}

export function deleteSite(siteId: number, signal?: AbortSignal): Promise<void> {
  const remove = async (): Promise<void> => {
    removeWorkingCopies(siteId);
    await purgeSite(siteId, signal);
  };
  return withLock(crawlLock(siteId), remove, { signal });
}

export const deleteSiteHandler: Handler = {
  type: deleteSiteJob,
  run: ({ payload, signal }) => deleteSite(deleteSiteJob.payload.parse(payload).siteId, signal),
};
