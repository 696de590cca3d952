import type { Problem } from "../../base/errors";
import type { Engine, Prisma } from "../../generated/prisma/client";
import { toColumn } from "../database/columns";
import { db } from "../database/prisma";
import { sql } from "../database/sql";

/** Why an engine's last attempt failed. A refusal is not retried until somebody acts. */
export interface EngineFailure extends Problem {
  refused: boolean;
}

/**
 * Sending the pages that were published before the engine was turned on: "offered" to editors after the first Submit,
 * then "wanted" until they are queued. "again" also includes those that the engine has already accepted.
 */
export type Backfill = "offered" | "wanted" | "again" | null;

export interface EngineRecord extends Omit<Engine, "failure" | "backfill" | "feedbackProblem"> {
  failure: EngineFailure | null;
  backfill: Backfill;
}

/** What an administrator or editor sets. */
export type EngineSettings = Pick<
  Engine,
  "kind" | "address" | "secretAddress" | "allowPrivate" | "standIn" | "credentialId" | "property"
>;

export const NO_FAILURES = { failure: null, failures: 0, notBefore: null } as const;

function toRecord({ feedbackProblem: _, ...row }: Engine): EngineRecord {
  return {
    ...row,
    enabled: Boolean(row.enabled),
    allowPrivate: Boolean(row.allowPrivate),
    standIn: Boolean(row.standIn),
    failure: row.failure ? (JSON.parse(row.failure) as EngineFailure) : null,
    backfill: row.backfill as Backfill,
  };
}

// Prepared statements, for what is read for every site or committed together with the outbox.

export function enabledEngineRecords(siteId: number): EngineRecord[] {
  return sql<Engine>("SELECT * FROM Engine WHERE siteId = ? AND enabled ORDER BY id").all(siteId).map(toRecord);
}

export function findEngineRecord(siteId: number, id: number): EngineRecord | undefined {
  const row = sql<Engine>("SELECT * FROM Engine WHERE siteId = ? AND id = ?").get(siteId, id);
  return row && toRecord(row);
}

type Progress = Partial<Omit<EngineRecord, "id" | "siteId" | "enabled" | keyof EngineSettings>>;

/** Call inside `write`. */
export function updateEngineProgress(id: number, progress: Progress): void {
  const columns = Object.keys(progress).map((name) => `${name} = ?`);
  sql(`UPDATE Engine SET ${columns.join(", ")} WHERE id = ?`).run(...Object.values(progress).map(toColumn), id);
}

/** Does nothing if somebody has changed it since it was read as `from`. Call inside `write`. */
export function replaceBackfill(id: number, from: Backfill, to: Backfill): void {
  sql("UPDATE Engine SET backfill = ? WHERE id = ? AND backfill IS ?").run(to, id, from);
}

/** Unpaused sites with an engine whose retry is due, or whose Submit has yet to be queued. */
export function siteIdsWithWaitingEngines(now: number): number[] {
  return sql<number>(
    `SELECT DISTINCT siteId FROM Engine e JOIN Site s ON s.id = e.siteId
     WHERE e.enabled AND NOT s.paused AND (e.retryAt <= ? OR e.requestedBy IS NOT NULL)`,
  )
    .pluck()
    .all(now);
}

// Prisma Client, for what people read and edit.

export async function listEngineRecords(siteId: number): Promise<EngineRecord[]> {
  return (await db().engine.findMany({ where: { siteId }, orderBy: { id: "asc" } })).map(toRecord);
}

/** Forgets what the engine accepted, and takes the version that is live now as its baseline. */
async function restart(tx: Prisma.TransactionClient, siteId: number, id: number): Promise<void> {
  await tx.acceptedFile.deleteMany({ where: { engineId: id } });
  await tx.feedback.deleteMany({ where: { engineId: id } });
  const { liveVersion } = await tx.site.findUniqueOrThrow({ where: { id: siteId }, select: { liveVersion: true } });
  await tx.engine.updateMany({
    where: { id },
    data: { ...NO_FAILURES, enabled: true, queuedVersion: liveVersion, root: null, backfill: null, feedbackAt: null },
  });
}

/** Turns it on where it left off, or as near to that as the versions that are still kept allow. */
async function resume(tx: Prisma.TransactionClient, siteId: number, id: number): Promise<void> {
  const { queuedVersion: last } = await tx.engine.findUniqueOrThrow({ where: { id } });
  const where = { siteId, state: "published" };
  const kept = await tx.version.findMany({ where, select: { number: true }, orderBy: { number: "asc" } });
  const queuedVersion = last && (kept.findLast(({ number }) => number <= last) ?? kept[0])?.number;
  await tx.engine.updateMany({ where: { id }, data: { ...NO_FAILURES, enabled: true, queuedVersion } });
}

interface Matching {
  /** Whether these settings are for an engine that the site already has. */
  isSame(engine: EngineRecord): boolean;
  /** Whether that engine's record of what it accepted still holds under them. */
  keepsProgress(engine: EngineRecord): boolean;
}

/** Adds an engine or updates the matching one, and turns it on. */
export function saveEngine(
  siteId: number,
  settings: EngineSettings,
  { isSame, keepsProgress }: Matching,
): Promise<{ id: number; turnedOn: boolean }> {
  return db().$transaction(async (tx) => {
    const ofKind = await tx.engine.findMany({ where: { siteId, kind: settings.kind }, orderBy: { id: "asc" } });
    const known = ofKind.map(toRecord).find(isSame);
    const { id } = known
      ? await tx.engine.update({ where: { id: known.id }, data: { ...settings, ...NO_FAILURES } })
      : await tx.engine.create({ data: { ...settings, siteId } });
    const restarted = !known || !keepsProgress(known);
    await (restarted ? restart : resume)(tx, siteId, id);
    return { id, turnedOn: restarted || !known.enabled };
  });
}

export function enableEngine(siteId: number, id: number): Promise<void> {
  return db().$transaction((tx) => resume(tx, siteId, id));
}

export async function disableEngine(id: number): Promise<void> {
  await db().engine.updateMany({ where: { id }, data: { enabled: false, retryAt: null, requestedBy: null } });
}

/** Empty its outbox first, or one transaction may have a million rows to delete. */
export async function deleteEngine(id: number): Promise<void> {
  await db().engine.deleteMany({ where: { id } });
}

export async function answerOfferedBackfill(id: number, backfill: Backfill): Promise<void> {
  await db().engine.updateMany({ where: { id, backfill: "offered" }, data: { backfill } });
}

/** Also makes the engines that use the key due at once. */
export async function replaceIndexNowKey(siteId: number, indexNowKey: string, engineIds: number[]): Promise<void> {
  await db().$transaction([
    db().site.update({ where: { id: siteId }, data: { indexNowKey }, select: { id: true } }),
    db().engine.updateMany({ where: { id: { in: engineIds } }, data: { ...NO_FAILURES, retryAt: Date.now() } }),
  ]);
}

/** Forgets what was accepted by each engine of this kind that has no address of its own, so its next Submit is a first one. */
export async function forgetAcceptances(kind: string): Promise<void> {
  const engine = { kind, address: "" };
  await db().$transaction([
    db().acceptedFile.deleteMany({ where: { engine } }),
    db().feedback.deleteMany({ where: { engine } }),
    db().engine.updateMany({ where: engine, data: { root: null, acceptedAt: null, notBefore: null } }),
  ]);
}
