import type * as z from "zod";
import { DAY } from "../base/clock";
import { repeatUntilDone } from "../store/database/repeat";
import { sql } from "../store/database/sql";
import { write } from "../store/transaction";

const FINISHED_KEPT = 7 * DAY;

export interface JobType<Payload> {
  kind: string;
  payload: z.ZodType<Payload>;
  /** A site's jobs in one lane run one at a time. By default each kind has its own. */
  lane?: string;
  /** Tries in all, for problems that may pass. Five by default. */
  attempts?: number;
  /** It can take hours, and resumes after its signal aborts, so it may be made to give way to others. */
  long?: boolean;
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
  const now = Date.now();
  const { siteId, runAt = now } = request;
  const payload = type.payload.parse(request.payload);
  const key = request.key ?? JSON.stringify(payload);
  const inState = sql<{ id: number; payload: string }>(
    "SELECT id, payload FROM Job WHERE siteId IS ? AND kind = ? AND state = ? AND key = ? ORDER BY id",
  );
  const running = type.joinsRunning && inState.get(siteId, type.kind, "running", key);
  if (running) return running.id;
  const waiting = inState.get(siteId, type.kind, "queued", key);
  if (!waiting) {
    const insert = sql("INSERT INTO Job (siteId, kind, key, payload, runAt, createdAt) VALUES (?, ?, ?, ?, ?, ?)");
    return Number(insert.run(siteId, type.kind, key, JSON.stringify(payload), runAt, now).lastInsertRowid);
  }
  const merged = type.merge?.(type.payload.parse(JSON.parse(waiting.payload)), payload) ?? payload;
  const update = sql("UPDATE Job SET payload = ?, runAt = min(runAt, ?), failures = 0 WHERE id = ?");
  update.run(JSON.stringify(merged), runAt, waiting.id);
  return waiting.id;
}

/** Queues a job, or merges the request into one that waits, and returns the job's id. */
export function enqueue<Payload>(type: JobType<Payload>, request: JobRequest<Payload>): Promise<number> {
  return write(() => enqueueWithin(type, request));
}

/** Drops a site's waiting jobs and aborts its running ones: of one type, or all. */
export async function cancelJobs(siteId: number, type?: { kind: string }): Promise<void> {
  const cancel = sql(
    `UPDATE Job SET state = 'cancelled', finishedAt = ?
     WHERE siteId = ? AND kind = coalesce(?, kind) AND state IN ('queued', 'running')`,
  );
  await write(() => cancel.run(Date.now(), siteId, type?.kind ?? null));
}

/** Forgets old finished jobs, apart from each site's last of a kind, whose outcome screens show. */
export async function pruneJobs(): Promise<void> {
  await repeatUntilDone(
    `DELETE FROM Job WHERE id IN (SELECT id FROM Job AS old WHERE finishedAt < ? AND (state = 'cancelled' OR EXISTS (
       SELECT 1 FROM Job WHERE siteId IS old.siteId AND kind = old.kind AND state IN ('done', 'failed')
         AND finishedAt > old.finishedAt)) LIMIT 1000)`,
    Date.now() - FINISHED_KEPT,
  );
}
