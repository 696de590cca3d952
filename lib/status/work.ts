import { SECOND } from "../base/clock";
import { plural } from "../base/words";
import { STEP_JOBS } from "../jobs/kinds";
import { activeJobs, countJobsAhead, type JobStatus, workerIsAlive } from "../jobs/status";
import { isPausedAfterRestore } from "../settings/restore-pause";

const SOON = 30 * SECOND;
/** A job that is no further overdue than this is about to start, and needs no explanation. */
const PROMPT = SECOND;

type QueuedStep = keyof typeof STEP_JOBS;

const NOUNS: Record<QueuedStep, string> = {
  crawl: "crawl",
  quickCheck: "check",
  publish: "publication",
  deliver: "delivery check",
  submit: "submission",
};

export interface StepWork {
  /** "later" is a retry, a crawl that waits for its time, or any job during the pause after a restore. */
  state: "idle" | "queued" | "running" | "later";
  runAt?: number;
  /** A sentence on why a job that is due has not started. */
  waitsFor?: string;
}

export interface SiteWork extends Record<QueuedStep, StepWork> {
  /** Something is running or about to, so a screen should keep refreshing. */
  busy: boolean;
  workerAlive: boolean;
}

function reasonToWait(step: QueuedStep, jobs: JobStatus[]): string | undefined {
  const overdue = jobs.find(({ state, runAt }) => state === "queued" && runAt <= Date.now() - PROMPT);
  if (!overdue || isPausedAfterRestore()) return undefined;
  const noun = NOUNS[step];
  if (!workerIsAlive()) return `The ${noun} is waiting for the worker, which is not running.`;
  if (jobs.some(({ state }) => state === "running"))
    return `The next ${noun} starts when this site's current one ends.`;
  const ahead = countJobsAhead(overdue.id);
  if (ahead > 0) return `The ${noun} is waiting behind ${plural(ahead, noun)} of other sites.`;
  return `The ${noun} is waiting for the worker, which is busy.`;
}

export function stepWork(siteId: number, step: QueuedStep, active = activeJobs(siteId)): StepWork {
  const jobs = active.filter(({ kind }) => kind === STEP_JOBS[step].kind);
  const [job] = jobs;
  if (!job) return { state: "idle" };
  const waiting = job.runAt > Date.now() || isPausedAfterRestore() ? "later" : "queued";
  return { state: job.state === "running" ? "running" : waiting, runAt: job.runAt, waitsFor: reasonToWait(step, jobs) };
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
