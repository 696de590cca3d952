import type { Actor } from "../activity/record";
import { SECOND } from "../base/clock";
import type { NamedProblem } from "../base/errors";
import { enqueue } from "../jobs/queue";
import { activeJobs, lastFinishedJob, workerIsAlive } from "../jobs/status";
import { adoptSite } from "../sites/register";
import { type Cause, crawlJob, deliverJob, publishJob, quickCheckJob, submitJob } from "./jobs";

// What the buttons ask of the worker. Each returns its job's id; double clicks merge into one job.

/** Starts a full crawl, or resumes the unfinished one. */
export function requestCrawl(siteId: number, actor: Actor, trigger: Cause["trigger"] = "editor"): Promise<number> {
  return enqueue({ ...crawlJob, joinsRunning: true }, { siteId, key: "", payload: { actor, trigger } });
}

export function requestQuickCheck(siteId: number, paths: string[], actor: Actor): Promise<number> {
  return enqueue(quickCheckJob, { siteId, key: "", payload: { actor, trigger: "editor", paths, discover: false } });
}

/** Publishes, then delivers and verifies. */
export async function requestPublish(siteId: number, actor: Actor, { force = false } = {}): Promise<number> {
  await adoptSite(siteId);
  return enqueue(publishJob, { siteId, key: "editor", payload: { actor, trigger: "editor", automatic: false, force } });
}

/** Delivers the live version, then verifies it. */
export function requestDelivery(siteId: number, actor: Actor): Promise<number> {
  return enqueue(deliverJob, { siteId, key: "", payload: { actor, trigger: "editor" } });
}

export function requestSubmit(
  siteId: number,
  actor: Actor,
  { paths, everything = false }: { paths?: string[]; everything?: boolean } = {},
): Promise<number> {
  return enqueue(submitJob, { siteId, key: paths ? "chosen" : "", payload: { actor, paths, everything } });
}

const SOON = 30 * SECOND;

const STEP_JOBS = {
  crawl: crawlJob,
  quickCheck: quickCheckJob,
  publish: publishJob,
  deliver: deliverJob,
  submit: submitJob,
};

export type Step = keyof typeof STEP_JOBS;

export interface StepWork {
  /** "later" is a retry, or a crawl that waits for its time. */
  state: "idle" | "queued" | "running" | "later";
  runAt?: number;
  /** Why the last attempt failed, until one succeeds. */
  problem: NamedProblem | null;
  /** When that attempt began; 0 if there never was one. */
  triedAt: number;
  /** The last job that ended gave up with a problem; a retry may yet clear `problem`. */
  gaveUp: boolean;
}

export interface SiteWork extends Record<Step, StepWork> {
  /** Something is running or about to, so a screen should keep refreshing. */
  busy: boolean;
  workerAlive: boolean;
}

export function stepWork(siteId: number, step: Step, active = activeJobs(siteId)): StepWork {
  const type = STEP_JOBS[step];
  const job = active.find(({ kind }) => kind === type.kind);
  const last = lastFinishedJob(siteId, type);
  const failed = job?.problem ? job : last;
  const trouble = { problem: failed?.problem ?? null, triedAt: failed?.startedAt ?? 0, gaveUp: Boolean(last?.problem) };
  if (!job) return { state: "idle", ...trouble };
  const waiting = job.runAt > Date.now() ? "later" : "queued";
  return { state: job.state === "running" ? "running" : waiting, runAt: job.runAt, ...trouble };
}

export function isWorking({ state }: StepWork): boolean {
  return state === "queued" || state === "running";
}

/** What is queued or running for a site, and the last problem of each step. */
export function siteWork(siteId: number): SiteWork {
  const active = activeJobs(siteId);
  const steps = (Object.keys(STEP_JOBS) as Step[]).map((step) => [step, stepWork(siteId, step, active)]);
  return {
    ...(Object.fromEntries(steps) as Record<Step, StepWork>),
    busy: active.some(({ runAt }) => runAt <= Date.now() + SOON),
    workerAlive: workerIsAlive(),
  };
}
