import { SECOND } from "../base/clock";
import type { NamedProblem } from "../base/errors";
import { crawlJob, deliverJob, publishJob, quickCheckJob, submitJob } from "../jobs/kinds";
import { activeJobs, lastFinishedJob, workerIsAlive } from "../jobs/status";
import { isPausedAfterRestore } from "../settings/restore-pause";

const SOON = 30 * SECOND;

const STEP_JOBS = {
  crawl: crawlJob,
  quickCheck: quickCheckJob,
  publish: publishJob,
  deliver: deliverJob,
  submit: submitJob,
};

export type QueuedStep = keyof typeof STEP_JOBS;

export interface StepWork {
  /** "later" is a retry, a crawl that waits for its time, or any job during the pause after a restore. */
  state: "idle" | "queued" | "running" | "later";
  runAt?: number;
  /** Why the last attempt failed, until one succeeds. */
  problem: NamedProblem | null;
  /** When that attempt began; 0 if there never was one. */
  triedAt: number;
  /** The last job that ended gave up with a problem; a retry may yet clear `problem`. */
  gaveUp: boolean;
}

export interface SiteWork extends Record<QueuedStep, StepWork> {
  /** Something is running or about to, so a screen should keep refreshing. */
  busy: boolean;
  workerAlive: boolean;
}

export function stepWork(siteId: number, step: QueuedStep, active = activeJobs(siteId)): StepWork {
  const type = STEP_JOBS[step];
  const job = active.find(({ kind }) => kind === type.kind);
  const last = lastFinishedJob(siteId, type);
  const failed = job?.problem ? job : last;
  const lastTry = { problem: failed?.problem ?? null, triedAt: failed?.startedAt ?? 0, gaveUp: Boolean(last?.problem) };
  if (!job) return { state: "idle", ...lastTry };
  const waiting = job.runAt > Date.now() || isPausedAfterRestore() ? "later" : "queued";
  return { state: job.state === "running" ? "running" : waiting, runAt: job.runAt, ...lastTry };
}

export function isWorking({ state }: StepWork): boolean {
  return state === "queued" || state === "running";
}

/** What is queued or running for a site, and the last problem of each step. */
export function siteWork(siteId: number): SiteWork {
  const active = activeJobs(siteId);
  const steps = (Object.keys(STEP_JOBS) as QueuedStep[]).map((step) => [step, stepWork(siteId, step, active)]);
  return {
    ...(Object.fromEntries(steps) as Record<QueuedStep, StepWork>),
    busy: !isPausedAfterRestore() && active.some(({ runAt }) => runAt <= Date.now() + SOON),
    workerAlive: workerIsAlive(),
  };
}
