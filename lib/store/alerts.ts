import type { Alert as AlertRow } from "../generated/prisma/client";
import { db } from "./database/prisma";
import { sql } from "./database/sql";

export interface Alert extends Omit<AlertRow, "id" | "sent"> {
  /** When each channel last carried it; 0 if that was for an earlier cause. */
  sent: Record<string, number>;
}

/** Oldest first. Prepared, since it is asked of every site every minute. */
export function alertsOf(siteId: number): Alert[] {
  return sql<AlertRow>("SELECT * FROM Alert WHERE siteId = ? ORDER BY id")
    .all(siteId)
    .map(({ id: _, ...row }) => ({ ...row, sent: JSON.parse(row.sent) }));
}

/** Replaces any alert on the same topic. */
export async function saveAlert(alert: Alert): Promise<void> {
  const { siteId, topic } = alert;
  const row = { ...alert, sent: JSON.stringify(alert.sent) };
  await db().alert.upsert({ where: { siteId_topic: { siteId, topic } }, create: row, update: row });
}

export async function deleteAlert({ siteId, topic }: Alert): Promise<void> {
  await db().alert.deleteMany({ where: { siteId, topic } });
}
