import { db } from "./database/prisma";
import { sql } from "./database/sql";

/** Prepared, since it is read for each site in each pass of the alerts. */
export function sealedScheduleSecrets(siteId: number): string | null {
  return sql<string | null>("SELECT secrets FROM Schedule WHERE siteId = ?").pluck().get(siteId) ?? null;
}

/** Reads and writes in one transaction, so that two edits of different secrets both hold. */
export function changeScheduleSecrets(siteId: number, change: (sealed: string | null) => string): Promise<void> {
  return db().$transaction(async (tx) => {
    const { secrets } = await tx.schedule.findUniqueOrThrow({ where: { siteId }, select: { secrets: true } });
    await tx.schedule.update({ where: { siteId }, data: { secrets: change(secrets) } });
  });
}
