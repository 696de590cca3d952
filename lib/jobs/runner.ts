import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { MINUTE, SECOND } from "../base/clock";
import { namedProblem, problemOf } from "../base/errors";
import { log } from "../base/log";
import { type AttemptResult, type DueJob, dueJobs, type Job, runningJobIds } from "../store/jobs";
import type { Handler } from "./handler";
import { backOff, endLease, reclaimLeases, renewLeases, takeLease } from "./leases";

/** Long and short jobs have separate slots, so that crawls never hold up a publication. */
export const SLOTS = { long: 32, short: 12, shortPerSite: 4 };
/** How long a long job keeps its slot while others wait for one. */
export const TURN = 2 * MINUTE;
const DEFAULT_ATTEMPTS = 5;
const LONGEST_WAIT_FOR_ROOM = MINUTE;

interface Attempt {
  job: Job;
  type: Handler["type"];
  controller: AbortController;
  ended: Promise<void>;
}

const laneOf = (type: Handler["type"]): string => type.lane ?? type.kind;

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

  constructor(handlers: Handler[]) {
    this.handlers = new Map(handlers.map((handler) => [handler.type.kind, handler]));
    if (this.handlers.size < handlers.length) throw new Error("Two handlers claim one kind of job.");
  }

  /** Aborts what was cancelled, and starts what is due and has a slot. */
  async poll(): Promise<void> {
    const wanted = runningJobIds();
    for (const [id, { controller }] of this.attempts) if (!wanted.includes(id)) controller.abort();
    let longJobWaits = false;
    for (const job of dueJobs()) {
      const handler = this.handlers.get(job.kind);
      if (!handler) {
        if (await takeLease(job.id)) await endLease(job.id, { problem: namedProblem("unknown-job") });
      } else if (this.laneIsFree(job, handler.type) && !handler.isSuspended?.()) {
        if (this.hasSlot(job, handler.type)) await this.start(job.id, handler);
        else longJobWaits ||= handler.type.long === true;
      }
    }
    if (longJobWaits) this.endLongestTurn();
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

  private ofLength(long: boolean): Attempt[] {
    return [...this.attempts.values()].filter(({ type }) => (type.long ?? false) === long);
  }

  private laneIsFree({ siteId }: DueJob, type: Handler["type"]): boolean {
    if (type.overlaps) return true;
    return ![...this.attempts.values()].some(
      (other) => other.job.siteId === siteId && laneOf(other.type) === laneOf(type),
    );
  }

  private hasSlot({ siteId }: DueJob, type: Handler["type"]): boolean {
    if (type.long) return this.ofLength(true).length < SLOTS.long;
    const short = this.ofLength(false);
    return short.length < SLOTS.short && short.filter(({ job }) => job.siteId === siteId).length < SLOTS.shortPerSite;
  }

  private endLongestTurn(): void {
    const [longest] = this.ofLength(true);
    if (longest && Date.now() - (longest.job.startedAt ?? 0) >= TURN) longest.controller.abort();
  }

  private async start(id: number, handler: Handler): Promise<void> {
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
    this.attempts.set(id, { job, type: handler.type, controller, ended });
  }
}
