import type { Actor } from "../activity/record";
import type { NamedProblem } from "../base/errors";
import { enqueue } from "../jobs/queue";
import { activeJobs, lastFinishedJob, workerIsAlive } from "../jobs/status";
import { adoptSite } from "../sites/register";
import { crawlJob, deliverJob, publishJob, quickCheckJob, submitJob, verifyJob } from "./jobs";

// What the buttons ask of the worker. Each returns its job's id; double clicks merge into one job.

/** Starts a full crawl, or resumes the unfinished one. */
export function requestCrawl(siteId: number, actor: Actor, { unattended = false } = {}): Promise<number> {
  return enqueue({ ...crawlJob, joinsRunning: true }, { siteId, key: "", payload: { actor, unattended } });
}

export function requestQuickCheck(siteId: number, paths: string[], actor: Actor): Promise<number> {
  return enqueue(quickCheckJob, { siteId, key: "", payload: { actor, unattended: false, paths, discover: false } });
}

/** Publishes, then delivers and verifies. */
export async function requestPublish(siteId: number, actor: Actor, { force = false } = {}): Promise<number> {
  await adoptSite(siteId);
  return enqueue(publishJob, { siteId, key: "editor", payload: { actor, unattended: false, automatic: false, force } });
}

/** Delivers the live version, then verifies it. */
export function requestDelivery(siteId: number, actor: Actor): Promise<number> {
  return enqueue(deliverJob, { siteId, key: "", payload: { actor, unattended: false } });
}

export function requestSubmit(
  siteId: number,
  actor: Actor,
  { paths, everything = false }: { paths?: string[]; everything?: boolean } = {},
): Promise<number> {
  return enqueue(submitJob, { siteId, key: paths ? "chosen" : "", payload: { actor, paths, everything } });
}

const STEP_JOBS = {
  crawl: crawlJob,
  quickCheck: quickCheckJob,
  publish: publishJob,
  deliver: deliverJob,
  verify: verifyJob,
  submit: submitJob,
};

export type Step = keyof typeof STEP_JOBS;

export interface StepWork {
  /** "later" is a retry, or a crawl that waits for its time. */
  state: "idle" | "queued" | "running" | "later";
  runAt?: number;
  /** Why the last attempt failed, until one succeeds. */
  problem: NamedProblem | null;
  /** The last job that ended gave up with a problem; a retry may yet clear `problem`. */
  gaveUp: boolean;
}

export interface SiteWork extends Record<Step, StepWork> {
  /** Something is running or about to, so a screen should keep refreshing. */
  busy: boolean;
  workerAlive: boolean;
}

/** What is queued or running for a site, and the last problem of each step. */
export function siteWork(siteId: number): SiteWork {
  const active = activeJobs(siteId);
  const stepWork = (type: { kind: string }): StepWork => {
    const job = active.find(({ kind }) => kind === type.kind);
    const last = lastFinishedJob(siteId, type)?.problem ?? null;
    const trouble = { problem: job?.problem ?? last, gaveUp: last !== null };
    if (!job) return { state: "idle", ...trouble };
    const waiting = job.runAt > Date.now() ? "later" : "queued";
    return { state: job.state === "running" ? "running" : waiting, runAt: job.runAt, ...trouble };
  };
  const steps = Object.entries(STEP_JOBS).map(([step, type]) => [step, stepWork(type)] as const);
  return {
    ...(Object.fromEntries(steps) as Record<Step, StepWork>),
    busy: steps.some(([, { state }]) => state === "queued" || state === "running"),
    workerAlive: workerIsAlive(),
  };
}
