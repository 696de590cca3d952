import * as z from "zod";
import { MINUTE } from "../base/clock";
import type { NamedProblem } from "../base/errors";
import { tryFileLock } from "../files/file-lock";
import type { Job as JobRow } from "../generated/prisma/client";
import { defineSetting } from "../settings/app-settings";
import { sql } from "../store/database/sql";

/** Held by the data folder's one working worker. */
export const WORKER_LOCK = "worker";
/** How long a worker may be silent before it counts as stuck, and its jobs as free. */
export const LEASE = 2 * MINUTE;

export const workerHeartbeat = defineSetting("worker-heartbeat", z.number().default(0));

export interface JobStatus extends Omit<JobRow, "state" | "problem" | "payload" | "key" | "leaseUntil"> {
  state: "queued" | "running" | "done" | "failed" | "cancelled";
  /** Why it failed; or, while it waits to be tried again, why the last attempt did. */
  problem: NamedProblem | null;
}

function jobsWhere(condition: string, ...values: unknown[]): JobStatus[] {
  const columns = "id, siteId, kind, state, runAt, failures, crashes, problem, createdAt, startedAt, finishedAt";
  return sql<Omit<JobStatus, "problem"> & { problem: string | null }>(`SELECT ${columns} FROM Job WHERE ${condition}`)
    .all(...values)
    .map((row) => ({ ...row, problem: row.problem === null ? null : JSON.parse(row.problem) }));
}

export function getJob(id: number): JobStatus | undefined {
  return jobsWhere("id = ?", id)[0];
}

/** What is running, then what is queued: for one site, or for all. */
export function activeJobs(siteId?: number): JobStatus[] {
  const active = "state IN ('queued', 'running') ORDER BY state DESC, runAt, id";
  return siteId === undefined ? jobsWhere(active) : jobsWhere(`siteId = ? AND ${active}`, siteId);
}

/** The site's latest job of this type that is done or has failed for good. */
export function lastFinishedJob(siteId: number | null, { kind }: { kind: string }): JobStatus | undefined {
  const finished = "siteId IS ? AND kind = ? AND state IN ('done', 'failed') ORDER BY finishedAt DESC, id DESC LIMIT 1";
  return jobsWhere(finished, siteId, kind)[0];
}

/** False at once when the worker has died, and after a lease's length when it is stuck. */
export function workerIsAlive(): boolean {
  if (Date.now() - workerHeartbeat.get() > LEASE) return false;
  const release = tryFileLock(WORKER_LOCK);
  release?.();
  return release === undefined;
}
