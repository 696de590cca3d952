import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { MINUTE, SECOND } from "../base/clock";
import { namedProblem, problemOf } from "../base/errors";
import { log } from "../base/log";
import { type AttemptResult, type DueJob, dueJobs, type Job, runningJobIds } from "../store/jobs";
import type { Handler } from "./handler";
import { backOff, endLease, reclaimLeases, renewLeases, takeLease } from "./leases";
import { SLOT_LIMITS, Slots } from "./slots";

const DEFAULT_ATTEMPTS = 5;
const LONGEST_WAIT_FOR_ROOM = MINUTE;

interface Attempt {
  job: DueJob;
  type: Handler["type"];
  /** By `performance.now()`, which no change of the clock moves. */
  started: number;
  controller: AbortController;
  ended: Promise<void>;
}

async function attempt(job: Job, { type, run }: Handler, signal: AbortSignal): Promise<AttemptResult> {
  const { id: jobId, siteId, kind } = job;
  const lastAttempt = job.failures + 1 >= (type.attempts ?? DEFAULT_ATTEMPTS);
  try {
    const outcome = await run({ jobId, siteId, payload: job.payload, signal, lastAttempt });
    log.debug("job.ended", { jobId, siteId, kind });
    return { runAt: outcome?.runAgainAt };
  } catch (error) {
    if (signal.aborted) return { runAt: Date.now() };
    const problem = problemOf(error);
    // However long a disk stays full, the work is still wanted once there is room.
    const needsRoom = problem.kind === "disk-full";
    const retry = needsRoom || (problem.retry === true && !lastAttempt);
    const wait = Math.min(backOff(job.failures + 1), needsRoom ? LONGEST_WAIT_FOR_ROOM : Number.POSITIVE_INFINITY);
    log[retry ? "warn" : "error"]("job.failed", { jobId, siteId, kind, retry, error });
    return { problem, runAt: retry ? Date.now() + wait : undefined };
  }
}

/** With a full disk it keeps trying: a lease that was left to lapse would count as a crash. */
async function recordResult(id: number, result: AttemptResult, signal: AbortSignal): Promise<void> {
  for (;;) {
    try {
      return await endLease(id, result);
    } catch (error) {
      if (problemOf(error).kind !== "disk-full") throw error;
      await sleep(SECOND, undefined, { signal });
    }
  }
}

/** Runs queued jobs. A data folder has one at work: the worker's. */
export class JobRunner {
  private readonly handlers: Map<string, Handler>;
  private readonly attempts = new Map<number, Attempt>();

  constructor(
    handlers: Handler[],
    private readonly limits = SLOT_LIMITS,
  ) {
    this.handlers = new Map(handlers.map((handler) => [handler.type.kind, handler]));
    if (this.handlers.size < handlers.length) throw new Error("Two handlers claim one kind of job.");
  }

  /** Aborts what was cancelled, and starts what is due and has a slot. */
  async poll(): Promise<void> {
    const wanted = new Set(runningJobIds());
    const slots = new Slots(this.limits);
    for (const [id, { job, type, started, controller }] of this.attempts) {
      if (!wanted.has(id)) controller.abort();
      slots.add(job, type, performance.now() - started);
    }
    for (const job of dueJobs()) {
      const handler = this.handlers.get(job.kind);
      if (!handler) {
        if (await takeLease(job.id)) await endLease(job.id, { problem: namedProblem("unknown-job") });
      } else if (slots.hasRoomFor(job, handler.type) && !handler.isSuspended?.()) {
        slots.add(job, handler.type, 0);
        await this.start(job, handler);
      }
    }
  }

  /** Renews this runner's leases, and frees the jobs of any that lapsed. */
  async heartbeat(): Promise<void> {
    await renewLeases([...this.attempts.keys()]);
    await reclaimLeases(Date.now());
  }

  /** Runs until nothing is running or due. */
  async drain(): Promise<void> {
    for (await this.poll(); this.attempts.size > 0; await this.poll()) await Promise.race(this.endings());
  }

  /** Aborts every job and waits until each is back in the queue. */
  async stop(): Promise<void> {
    for (const { controller } of this.attempts.values()) controller.abort();
    await Promise.all(this.endings());
  }

  private endings(): Promise<void>[] {
    return [...this.attempts.values()].map(({ ended }) => ended);
  }

  private async start(due: DueJob, handler: Handler): Promise<void> {
    const { id } = due;
    const job = await takeLease(id);
    if (!job) return;
    const controller = new AbortController();
    // Each of a job's requests may listen, which Node would take for a leak.
    setMaxListeners(0, controller.signal);
    const ended = attempt(job, handler, controller.signal)
      .then((result) => recordResult(id, result, controller.signal))
      // The lease will lapse, and the job run again.
      .catch((error) => log.error("job.not-recorded", { jobId: id, error }))
      .finally(() => this.attempts.delete(id));
    this.attempts.set(id, { job: due, type: handler.type, started: performance.now(), controller, ended });
  }
}
