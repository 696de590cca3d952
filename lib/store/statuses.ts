import type { NamedProblem, Problem } from "../base/errors";
import { goodFor, type Subject } from "../base/subjects";
import type { Status as StatusRow } from "../generated/prisma/client";
import { sql } from "./database/sql";

export interface StatusKey {
  /** Null for the whole installation. */
  siteId: number | null;
  subject: Subject;
  /** Which one, where there are several: an engine's id, a recipient's address. */
  item?: string | number;
}

export interface StatusProblem extends Pick<Problem, "message" | "remedy"> {
  /** Tells one problem from the next, where the message would change with every count. */
  cause: string;
  level: "error" | "warning";
  /** For screens alone, so far: it may still pass by itself. */
  quiet?: boolean;
  /** When an alert channel is next tried. Absent after a refusal that waiting cannot help. */
  retryAt?: number;
}

export interface Status extends StatusKey {
  item: string;
  /** Good evidence that is too old, or is about another version, reads as "unknown". A problem never expires. */
  state: "good" | "bad" | "unknown";
  observedAt: number | null;
  since: number | null;
  problem: StatusProblem | null;
  /** The subject is turned off. Its problem is kept for when it is turned on, and is neither shown nor alerted. */
  off: boolean;
}

type Row = StatusRow & { subject: Subject; state: Status["state"]; outdated: number | null; off: number | null };

const SELECT = `SELECT s.*, s.version <> Site.liveVersion AS outdated, NOT Engine.enabled AS off FROM Status s
  LEFT JOIN Site ON Site.id = s.siteId
  LEFT JOIN Engine ON s.subject IN ('engine', 'engine-setup', 'inspection', 'clicks') AND Engine.id = CAST(s.item AS INTEGER)`;
const MATCHES = "s.siteId IS @siteId AND s.subject = @subject AND s.item = @item";

function toStatus({ siteId, subject, item, state, observedAt, since, problem, outdated, off }: Row): Status {
  const status = { siteId, subject, item, observedAt, problem: JSON.parse(problem ?? "null"), off: Boolean(off) };
  const lapsed = state === "good" && (outdated || Date.now() - observedAt > goodFor(subject));
  return lapsed ? { ...status, state: "unknown", since: null } : { ...status, state, since };
}

function columnsOf({ siteId, subject, item = "" }: StatusKey): Pick<Status, keyof StatusKey> {
  return { siteId, subject, item: String(item) };
}

export function unknownStatus(key: StatusKey): Status {
  return { ...columnsOf(key), state: "unknown", observedAt: null, since: null, problem: null, off: false };
}

export function statusOf(key: StatusKey): Status {
  const row = sql<Row>(`${SELECT} WHERE ${MATCHES}`).get(columnsOf(key));
  return row ? toStatus(row) : unknownStatus(key);
}

/** Those of these sites and of the installation, in one query. */
export function storedStatuses(siteIds: number[]): Status[] {
  const query = `${SELECT} WHERE s.siteId IN (SELECT value FROM json_each(?)) OR s.siteId IS NULL`;
  return sql<Row>(query).all(JSON.stringify(siteIds)).map(toStatus);
}

/** An error as a status holds it. It stays quiet while waiting can help and another attempt is to follow. */
export function failure({ kind, message, remedy, retry }: NamedProblem, { willRetry = false } = {}): StatusProblem {
  return { cause: kind, message, remedy, level: "error", quiet: willRetry && retry === true };
}

// The rest are called inside `write`.

function save(key: StatusKey, state: Status["state"], problem: StatusProblem | null, version: number | null): void {
  const values = { ...columnsOf(key), state, version, problem: problem && JSON.stringify(problem), now: Date.now() };
  // Not an upsert, since a unique index does not cover the installation's null.
  const update = `UPDATE Status AS s SET since = iif(state = @state, since, @now), state = @state, observedAt = @now,
    problem = @problem, version = @version WHERE ${MATCHES}`;
  if (sql(update).run(values).changes > 0) return;
  sql(
    `INSERT INTO Status (siteId, subject, item, state, observedAt, since, problem, version)
     SELECT @siteId, @subject, @item, @state, @now, @now, @problem, @version
     WHERE @siteId IS NULL OR EXISTS (SELECT 1 FROM Site WHERE id = @siteId)`,
  ).run(values);
}

/** The thing was seen to work. Nothing else ends its problem. With a version, that holds while the version is live. */
export function recordSuccess(key: StatusKey, version: number | null = null): void {
  save(key, "good", null, version);
}

/** For a success that covers another subject's work: it ends that one's problem, and otherwise says nothing of it. */
export function endProblem(key: StatusKey): void {
  if (statusOf(key).problem) recordSuccess(key);
}

/** A lesser failure does not make an error a warning. */
export function recordProblem(key: StatusKey, problem: StatusProblem): void {
  const wasError = statusOf(key).problem?.level === "error";
  save(key, "bad", wasError ? { ...problem, level: "error" } : problem, null);
}

/** A check was stopped, or what it saw no longer applies. What was good is not known any more; a problem stays. */
export function recordInconclusive(key: StatusKey): void {
  if (statusOf(key).state === "good") save(key, "unknown", null, null);
}

/** For a subject that no longer exists, such as a removed engine. Nobody gets an all-clear. */
export function forgetStatus(key: StatusKey): void {
  sql(`DELETE FROM Status AS s WHERE ${MATCHES}`).run(columnsOf(key));
}

/** Lets channels that had been refused be tried again, since their settings have changed. Their problems stay. */
export function allowRetry(subject: Subject): void {
  sql("UPDATE Status SET problem = json_set(problem, '$.retryAt', 0) WHERE subject = ?").run(subject);
}
