import { MINUTE, SECOND } from "../base/clock";
import type { NamedProblem } from "../base/errors";
import type { Job } from "../generated/prisma/client";
import { sql } from "../store/database/sql";
import { write } from "../store/transaction";
import { LEASE } from "./status";

/** A job that takes the worker down with it must not do so for ever. */
export const CRASH_LIMIT = 20;

const KEEPS_CRASHING: NamedProblem = {
  kind: "worker-crashes",
  message: `The worker stopped ${CRASH_LIMIT} times while doing this.`,
  remedy: "Check the server's free memory and its log, then start it again.",
};

export type DueJob = Pick<Job, "id" | "siteId" | "kind">;

/** How an attempt ended. With `runAt` the job is queued again. */
export interface Ending {
  problem?: NamedProblem;
  runAt?: number;
}

/** The wait after so many failures: 5 seconds, 20, 80 and so on, up to half an hour. */
export function backOff(failures: number): number {
  return Math.min(5 * SECOND * 4 ** (failures - 1), 30 * MINUTE);
}

export function dueJobs(): DueJob[] {
  const due = sql<DueJob>("SELECT id, siteId, kind FROM Job WHERE state = 'queued' AND runAt <= ? ORDER BY runAt, id");
  return due.all(Date.now());
}

export function runningJobIds(): number[] {
  return sql<{ id: number }>("SELECT id FROM Job WHERE state = 'running'")
    .all()
    .map(({ id }) => id);
}

/** Undefined if the job was cancelled or taken meanwhile. */
export function takeLease(id: number): Promise<Job | undefined> {
  const take = sql<Job>(
    "UPDATE Job SET state = 'running', startedAt = ?, leaseUntil = ? WHERE id = ? AND state = 'queued' RETURNING *",
  );
  return write(() => take.get(Date.now(), Date.now() + LEASE, id));
}

export async function endLease(id: number, { problem, runAt }: Ending): Promise<void> {
  const finished = problem ? "failed" : "done";
  const end = sql(
    `UPDATE Job SET state = @state, runAt = coalesce(@runAt, runAt), finishedAt = @finishedAt, problem = @problem,
       failures = iif(@problem IS NULL, 0, failures + 1), crashes = 0, leaseUntil = NULL
     WHERE id = @id AND state = 'running'`,
  );
  const next =
    runAt === undefined
      ? { state: finished, runAt: null, finishedAt: Date.now() }
      : { state: "queued", runAt, finishedAt: null };
  await write(() => end.run({ ...next, id, problem: problem ? JSON.stringify(problem) : null }));
}

export async function renewLeases(ids: number[]): Promise<void> {
  const renew = sql("UPDATE Job SET leaseUntil = ? WHERE id = ? AND state = 'running'");
  if (ids.length > 0) await write(() => ids.map((id) => renew.run(Date.now() + LEASE, id)));
}

/** Queues again the jobs whose lease ends before `time`. */
export async function reclaimLeases(time: number): Promise<void> {
  const lapsed = "state = 'running' AND leaseUntil < @time";
  if (!sql(`SELECT 1 FROM Job WHERE ${lapsed}`).get({ time })) return;
  await write(() => {
    sql(
      `UPDATE Job SET state = 'failed', finishedAt = @now, problem = @problem, crashes = crashes + 1
       WHERE ${lapsed} AND crashes + 1 >= ${CRASH_LIMIT}`,
    ).run({ time, now: Date.now(), problem: JSON.stringify(KEEPS_CRASHING) });
    sql(`UPDATE Job SET state = 'queued', leaseUntil = NULL, crashes = crashes + 1 WHERE ${lapsed}`).run({ time });
  });
}
