import type { NamedProblem } from "../base/errors";
import type { Job as JobRow } from "../generated/prisma/client";
import { repeatUntilDone } from "./database/repeat";
import { sql } from "./database/sql";

export type JobState = "queued" | "running" | "done" | "failed" | "cancelled";

export interface JobStatus extends Omit<JobRow, "state" | "problem" | "payload" | "key" | "leaseUntil"> {
  state: JobState;
  /** Why it failed; or, while it waits to be tried again, why the last attempt did. */
  problem: NamedProblem | null;
}

export interface Job extends JobStatus {
  payload: unknown;
}

/** Requests with the same identity merge into one job. */
export interface JobIdentity {
  siteId: number | null;
  kind: string;
  key: string;
}

type JobName = Pick<Job, "id" | "siteId" | "kind">;

export interface DueJob extends JobName {
  /** 1 if a user or an API token asked for it, or for the step that it follows. */
  byPerson: number;
}

/** How an attempt ended. With `runAt` the job is queued again. */
export interface AttemptResult {
  problem?: NamedProblem;
  runAt?: number;
}

const STATUS_COLUMNS = "id, siteId, kind, state, runAt, failures, crashes, problem, createdAt, startedAt, finishedAt";
const JOB_COLUMNS = `${STATUS_COLUMNS}, payload`;

type StatusRow = Omit<JobStatus, "problem"> & Pick<JobRow, "problem">;
type FullRow = StatusRow & Pick<JobRow, "payload">;

function toStatus(row: StatusRow): JobStatus {
  return { ...row, problem: JSON.parse(row.problem ?? "null") };
}

function toJob(row: FullRow | undefined): Job | undefined {
  return row && { ...toStatus(row), payload: JSON.parse(row.payload) };
}

function jobsWhere(condition: string, ...values: unknown[]): JobStatus[] {
  return sql<StatusRow>(`SELECT ${STATUS_COLUMNS} FROM Job WHERE ${condition}`)
    .all(...values)
    .map(toStatus);
}

export function getJob(id: number): JobStatus | undefined {
  return jobsWhere("id = ?", id)[0];
}

/** What is running, then what is queued: for one site, or for all. */
export function activeJobs(siteId?: number): JobStatus[] {
  const active = "state IN ('queued', 'running') ORDER BY state DESC, runAt, id";
  return siteId === undefined ? jobsWhere(active) : jobsWhere(`siteId = ? AND ${active}`, siteId);
}

/** The site's latest job of this kind that is done or has failed for good. */
export function lastFinishedJob(siteId: number | null, { kind }: { kind: string }): JobStatus | undefined {
  const finished = "siteId IS ? AND kind = ? AND state IN ('done', 'failed') ORDER BY finishedAt DESC, id DESC LIMIT 1";
  return jobsWhere(finished, siteId, kind)[0];
}

/** The oldest job with this identity and state. */
export function findJob({ siteId, kind, key }: JobIdentity, state: JobState): Job | undefined {
  const find = sql<FullRow>(
    `SELECT ${JOB_COLUMNS} FROM Job WHERE siteId IS ? AND kind = ? AND state = ? AND key = ? ORDER BY id`,
  );
  return toJob(find.get(siteId, kind, state, key));
}

// A recheck carries the name of whoever published, but nobody is waiting for it.
const BY_PERSON = "(payload ->> '$.actor.id' IS NOT NULL AND payload ->> '$.trigger' IS NOT 'recheck')";

/** What people asked for, then the rest, each in the order in which it came due. */
export function dueJobs(): DueJob[] {
  return sql<DueJob>(
    `SELECT id, siteId, kind, ${BY_PERSON} AS byPerson FROM Job WHERE state = 'queued' AND runAt <= ?
     ORDER BY byPerson DESC, runAt, id`,
  ).all(Date.now());
}

/** How many jobs of other sites are running or in line ahead of a queued one, for the same slots. */
export function countJobsAhead(id: number): number {
  const count = sql<number>(
    `WITH own AS (SELECT id, siteId, kind, runAt, ${BY_PERSON} AS byPerson FROM Job WHERE id = ?)
     SELECT count(*) FROM own JOIN Job ON Job.kind = own.kind AND Job.siteId IS NOT own.siteId
     WHERE state IN ('queued', 'running') AND ${BY_PERSON} = own.byPerson
       AND (state = 'running' OR (Job.runAt, Job.id) < (own.runAt, own.id))`,
  );
  return count.pluck().get(id) ?? 0;
}

export function runningJobIds(): number[] {
  return sql<number>("SELECT id FROM Job WHERE state = 'running'").pluck().all();
}

const LAPSED = "state = 'running' AND leaseUntil < @time";

export function hasLapsedLeases(time: number): boolean {
  return sql(`SELECT 1 FROM Job WHERE ${LAPSED}`).get({ time }) !== undefined;
}

/** Keeps each site's last finished job of a kind, whose outcome screens show. */
export function deleteJobsFinishedBefore(time: number): Promise<void> {
  return repeatUntilDone(
    `DELETE FROM Job WHERE id IN (SELECT id FROM Job AS old WHERE finishedAt < ? AND (state = 'cancelled' OR EXISTS (
       SELECT 1 FROM Job WHERE siteId IS old.siteId AND kind = old.kind AND state IN ('done', 'failed')
         AND finishedAt > old.finishedAt)) LIMIT 1000)`,
    time,
  );
}

// The rest are called inside `write`.

export function insertJob({ siteId, kind, key }: JobIdentity, payload: unknown, runAt: number): number {
  const insert = sql("INSERT INTO Job (siteId, kind, key, payload, runAt, createdAt) VALUES (?, ?, ?, ?, ?, ?)");
  return Number(insert.run(siteId, kind, key, JSON.stringify(payload), runAt, Date.now()).lastInsertRowid);
}

/** Gives a queued job a new payload and a full set of attempts, and brings it forward to `runAt` if it is due later. */
export function updateQueuedJob(id: number, payload: unknown, runAt: number): void {
  const update = sql("UPDATE Job SET payload = ?, runAt = min(runAt, ?), failures = 0 WHERE id = ?");
  update.run(JSON.stringify(payload), runAt, id);
}

export function setJobTime(id: number, runAt: number): void {
  sql("UPDATE Job SET runAt = ? WHERE id = ?").run(runAt, id);
}

export function cancelQueuedJob(id: number): void {
  sql("UPDATE Job SET state = 'cancelled', finishedAt = ? WHERE id = ? AND state = 'queued'").run(Date.now(), id);
}

/** Of one kind, or of all. */
export function cancelActiveJobs(siteId: number, kind?: string): void {
  sql(
    `UPDATE Job SET state = 'cancelled', finishedAt = ?
     WHERE siteId = ? AND kind = coalesce(?, kind) AND state IN ('queued', 'running')`,
  ).run(Date.now(), siteId, kind ?? null);
}

/** Undefined if the job was cancelled or taken meanwhile. */
export function startJob(id: number, leaseUntil: number): Job | undefined {
  const start = sql<FullRow>(
    `UPDATE Job SET state = 'running', startedAt = ?, leaseUntil = ? WHERE id = ? AND state = 'queued'
     RETURNING ${JOB_COLUMNS}`,
  );
  return toJob(start.get(Date.now(), leaseUntil, id));
}

export function endAttempt(id: number, { problem, runAt }: AttemptResult): void {
  const next =
    runAt === undefined
      ? { state: problem ? "failed" : "done", runAt: null, finishedAt: Date.now() }
      : { state: "queued", runAt, finishedAt: null };
  sql(
    `UPDATE Job SET state = @state, runAt = coalesce(@runAt, runAt), finishedAt = @finishedAt, problem = @problem,
       failures = iif(@problem IS NULL, 0, failures + 1), crashes = 0, leaseUntil = NULL
     WHERE id = @id AND state = 'running'`,
  ).run({ ...next, id, problem: problem ? JSON.stringify(problem) : null });
}

export function extendLease(id: number, leaseUntil: number): void {
  sql("UPDATE Job SET leaseUntil = ? WHERE id = ? AND state = 'running'").run(leaseUntil, id);
}

/** Counts a crash for each job whose lease ends before `time`, and queues it again. Those at the limit fail, and are returned. */
export function requeueLapsedJobs(
  time: number,
  { limit, problem }: { limit: number; problem: NamedProblem },
): JobName[] {
  const failed = sql<JobName>(
    `UPDATE Job SET state = 'failed', finishedAt = @now, problem = @problem, crashes = crashes + 1
     WHERE ${LAPSED} AND crashes + 1 >= @limit RETURNING id, siteId, kind`,
  ).all({ time, limit, now: Date.now(), problem: JSON.stringify(problem) });
  sql(`UPDATE Job SET state = 'queued', leaseUntil = NULL, crashes = crashes + 1 WHERE ${LAPSED}`).run({ time });
  return failed;
}
