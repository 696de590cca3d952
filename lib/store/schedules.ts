import type { Schedule as ScheduleRow } from "../generated/prisma/client";
import { db } from "./database/prisma";
import { sql } from "./database/sql";

export type Schedule = Omit<ScheduleRow, "secrets">;

/** Read for each site in each list, and by each pass of the scheduler. */
export function findSchedule(siteId: number): Schedule | undefined {
  const columns = "siteId, countedFrom, activeCron, missed, newsCheckedAt";
  return sql<Schedule>(`SELECT ${columns} FROM Schedule WHERE siteId = ?`).get(siteId);
}

export async function scheduledSiteIds(): Promise<number[]> {
  const schedules = await db().schedule.findMany({ select: { siteId: true }, orderBy: { siteId: "asc" } });
  return schedules.map(({ siteId }) => siteId);
}

/** Counts the next run from now, under a new cron expression. */
export async function restartSchedule(siteId: number, activeCron: string): Promise<void> {
  await db().schedule.updateMany({ where: { siteId }, data: { activeCron, countedFrom: Date.now() } });
}

/** Says whether any run was outstanding. Call it inside `write`. */
export function resetMissedRuns(siteId: number): boolean {
  return sql("UPDATE Schedule SET missed = 0 WHERE siteId = ? AND missed > 0").run(siteId).changes > 0;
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
