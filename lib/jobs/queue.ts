import type * as z from "zod";
import { DAY } from "../base/clock";
import type { Subject } from "../base/subjects";
import { cancelActiveJobs, deleteJobsFinishedBefore, findJob, insertJob, updateQueuedJob } from "../store/jobs";
import { write } from "../store/transaction";

const FINISHED_KEPT = 7 * DAY;

export interface JobType<Payload> {
  kind: string;
  payload: z.ZodType<Payload>;
  /** Whose problem it is when such a job keeps taking the worker down, and so can record nothing itself. */
  subject?: Subject;
  /** A site's jobs in one lane run one at a time. By default each kind has its own. */
  lane?: string;
  /** A few may run at once for one site, since it locks what it works on by itself. */
  overlaps?: boolean;
  /** Tries in all, for problems that may pass. Five by default. */
  attempts?: number;
  /** Most of its time can go on waiting for other servers, so it holds a slot only as it starts. */
  waits?: boolean;
  /** A request is also satisfied by a job with its key that is already running. */
  joinsRunning?: boolean;
  /** Combines two requests with one key. By default the later payload stands. */
  merge?(waiting: Payload, added: Payload): Payload;
}

export interface JobRequest<Payload> {
  siteId: number | null;
  payload: Payload;
  /** Requests with one key merge while they wait. By default, those with equal payloads do. */
  key?: string;
  runAt?: number;
}

export function defineJob<Payload>(type: JobType<Payload>): JobType<Payload> {
  return type;
}

/** `enqueue` for use inside `write`, so that a job is stored together with its cause. */
export function enqueueWithin<Payload>(type: JobType<Payload>, request: JobRequest<Payload>): number {
  const { siteId, runAt = Date.now() } = request;
  const payload = type.payload.parse(request.payload);
  const identity = { siteId, kind: type.kind, key: request.key ?? JSON.stringify(payload) };
  const running = type.joinsRunning && findJob(identity, "running");
  if (running) return running.id;
  const waiting = findJob(identity, "queued");
  if (!waiting) return insertJob(identity, payload, runAt);
  updateQueuedJob(waiting.id, type.merge?.(type.payload.parse(waiting.payload), payload) ?? payload, runAt);
  return waiting.id;
}

/** Queues a job, or merges the request into one that waits, and returns the job's id. */
export function enqueue<Payload>(type: JobType<Payload>, request: JobRequest<Payload>): Promise<number> {
  return write(() => enqueueWithin(type, request));
}

/** Drops a site's waiting jobs and aborts its running ones: of one type, or all. */
export function cancelJobs(siteId: number, type?: { kind: string }): Promise<void> {
  return write(() => cancelActiveJobs(siteId, type?.kind));
}

export function pruneJobs(): Promise<void> {
  return deleteJobsFinishedBefore(Date.now() - FINISHED_KEPT);
}
