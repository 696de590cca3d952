import type { Alert } from "../generated/prisma/client";
import { db } from "./database/prisma";
import { sql } from "./database/sql";

export type { Alert };

/** Prepared, since it is asked of every site every minute, and costs a hundredth of Prisma's query. */
export function hasAlerts(siteId: number): boolean {
  return sql("SELECT 1 FROM Alert WHERE siteId = ?").get(siteId) !== undefined;
}

/** Oldest first. */
export function alertsOf(siteId: number): Promise<Alert[]> {
  return db().alert.findMany({ where: { siteId }, orderBy: { id: "asc" } });
}

/** Replaces any alert on the same topic. No channel has carried the new one. */
export async function openAlert(
  siteId: number,
  { topic, cause, message, remedy }: Pick<Alert, "topic" | "cause" | "message" | "remedy">,
): Promise<void> {
  const alert = { cause, message, remedy, openedAt: Date.now(), clearedAt: null, mailedAt: null, postedAt: null };
  await db().alert.upsert({
    where: { siteId_topic: { siteId, topic } },
    create: { siteId, topic, ...alert },
    update: alert,
  });
}

export async function updateAlert(
  id: number,
  data: Partial<Pick<Alert, "message" | "remedy" | "clearedAt" | "mailedAt" | "postedAt">>,
): Promise<void> {
  await db().alert.updateMany({ where: { id }, data });
}

export async function deleteClearedAlerts(siteId: number): Promise<void> {
  await db().alert.deleteMany({ where: { siteId, clearedAt: { not: null } } });
}
