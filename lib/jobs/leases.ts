import { MINUTE, SECOND } from "../base/clock";
import type { NamedProblem } from "../base/errors";
import {
  type AttemptResult,
  endAttempt,
  extendLease,
  hasLapsedLeases,
  type Job,
  requeueLapsedJobs,
  startJob,
} from "../store/jobs";
import { failure, recordProblem } from "../store/statuses";
import { write } from "../store/transaction";
import { STEP_JOBS } from "./kinds";
import { LEASE } from "./status";

/** A job that takes the worker down with it must not do so for ever. */
export const CRASH_LIMIT = 20;

const KEEPS_CRASHING: NamedProblem = {
  kind: "worker-crashes",
  message: `The worker stopped ${CRASH_LIMIT} times while doing this.`,
  remedy: "Check the server's free memory and its log, then start it again.",
};

/** The wait after so many failures: 5 seconds, 20, 80 and so on, up to half an hour. */
export function backOff(failures: number): number {
  return Math.min(5 * SECOND * 4 ** (failures - 1), 30 * MINUTE);
}

/** Undefined if the job was cancelled or taken meanwhile. */
export function takeLease(id: number): Promise<Job | undefined> {
  return write(() => startJob(id, Date.now() + LEASE));
}

export function endLease(id: number, result: AttemptResult): Promise<void> {
  return write(() => endAttempt(id, result));
}

export async function renewLeases(ids: number[]): Promise<void> {
  if (ids.length === 0) return;
  await write(() => {
    for (const id of ids) extendLease(id, Date.now() + LEASE);
  });
}

/** Queues again the jobs whose lease ends before `time`. */
export async function reclaimLeases(time: number): Promise<void> {
  if (!hasLapsedLeases(time)) return;
  await write(() => {
    for (const { siteId, kind } of requeueLapsedJobs(time, { limit: CRASH_LIMIT, problem: KEEPS_CRASHING })) {
      const subject = Object.values(STEP_JOBS).find((type) => type.kind === kind)?.subject;
      if (subject) recordProblem({ siteId, subject }, failure(KEEPS_CRASHING));
    }
  });
}
