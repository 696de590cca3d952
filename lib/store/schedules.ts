import type { Schedule as ScheduleRow } from "../generated/prisma/client";
import { db } from "./database/prisma";
import { sql } from "./database/sql";

export type Schedule = Omit<ScheduleRow, "secrets">;

/** Read for each site in each list, and by each pass of the scheduler. */
export function findSchedule(siteId: number): Schedule | undefined {
  const columns = "siteId, countedFrom, activeCron, missed, newsCheckedAt, waitingSince";
  return sql<Schedule>(`SELECT ${columns} FROM Schedule WHERE siteId = ?`).get(siteId);
}

export async function scheduledSiteIds(): Promise<number[]> {
  const schedules = await db().schedule.findMany({ select: { siteId: true }, orderBy: { siteId: "asc" } });
  return schedules.map(({ siteId }) => siteId);
}

/** Counts the next run from now, under a new cron expression. */
export async function restartSchedule(siteId: number, activeCron: string): Promise<void> {
  await db().schedule.updateMany({ where: { siteId }, data: { activeCron, countedFrom: Date.now(), missed: 0 } });
}

export async function markUpToDate(siteId: number): Promise<void> {
  await db().schedule.updateMany({ where: { siteId }, data: { missed: 0, waitingSince: null } });
}

/** Notes that changes await an editor, unless some already do. */
export async function markWaiting(siteId: number): Promise<void> {
  await db().schedule.updateMany({ where: { siteId, waitingSince: null }, data: { waitingSince: Date.now() } });
}

/** Call it inside the `write` that queues the run. A run counts as missed until it has brought the files up to date. */
export function recordScheduledRun(siteId: number, { canBeMissed }: { canBeMissed: boolean }): void {
  const record = sql("UPDATE Schedule SET countedFrom = ?, missed = missed + ? WHERE siteId = ?");
  record.run(Date.now(), Number(canBeMissed), siteId);
}

/** Call it inside the `write` that queues the check. */
export function recordNewsCheck(siteId: number): void {
  sql("UPDATE Schedule SET newsCheckedAt = ? WHERE siteId = ?").run(Date.now(), siteId);
}
