import * as z from "zod";
import { MINUTE } from "../base/clock";
import { defineSetting } from "../settings/app-settings";
import { tryFileLock } from "../store/file-lock";

export { activeJobs, countJobsAhead, getJob, type JobStatus, lastFinishedJob } from "../store/jobs";

/** Held by the data folder's one working worker. */
export const WORKER_LOCK = "worker";
/** How long a worker may be silent before it counts as stuck, and its jobs as free. */
export const LEASE = 2 * MINUTE;

export const workerHeartbeat = defineSetting("worker-heartbeat", z.number().default(0));

/** False at once when the worker has died, and after a lease's length when it is stuck. */
export function workerIsAlive(): boolean {
  if (Date.now() - workerHeartbeat.get() > LEASE) return false;
  const release = tryFileLock(WORKER_LOCK);
  release?.();
  return release === undefined;
}
