import { SECOND } from "../base/clock";
import { STEP_JOBS } from "../jobs/kinds";
import { activeJobs, workerIsAlive } from "../jobs/status";
import { isPausedAfterRestore } from "../settings/restore-pause";

const SOON = 30 * SECOND;

type QueuedStep = keyof typeof STEP_JOBS;

export interface StepWork {
  /** "later" is a retry, a crawl that waits for its time, or any job during the pause after a restore. */
  state: "idle" | "queued" | "running" | "later";
  runAt?: number;
}

export interface SiteWork extends Record<QueuedStep, StepWork> {
  /** Something is running or about to, so a screen should keep refreshing. */
  busy: boolean;
  workerAlive: boolean;
}

export function stepWork(siteId: number, step: QueuedStep, active = activeJobs(siteId)): StepWork {
  const job = active.find(({ kind }) => kind === STEP_JOBS[step].kind);
  if (!job) return { state: "idle" };
  const waiting = job.runAt > Date.now() || isPausedAfterRestore() ? "later" : "queued";
  return { state: job.state === "running" ? "running" : waiting, runAt: job.runAt };
}

export function isWorking({ state }: StepWork): boolean {
  return state === "queued" || state === "running";
}

/** What is queued or running for a site. */
export function siteWork(siteId: number): SiteWork {
  const active = activeJobs(siteId);
  const steps = (Object.keys(STEP_JOBS) as QueuedStep[]).map((step) => [step, stepWork(siteId, step, active)]);
  return {
    ...(Object.fromEntries(steps) as Record<QueuedStep, StepWork>),
    busy: !isPausedAfterRestore() && active.some(({ runAt }) => runAt <= Date.now() + SOON),
    workerAlive: workerIsAlive(),
  };
}
