import { db } from "../database/prisma";
import { repeatUntilDone } from "../database/repeat";

/** What Google's index holds for one page. Any part may be missing. */
export interface IndexStatus {
  verdict?: string;
  coverageState?: string;
  robotsTxtState?: string;
  indexingState?: string;
  pageFetchState?: string;
  lastCrawlTime?: string;
  googleCanonical?: string;
  userCanonical?: string;
}

/** A property may have `most` inspections in any `period` of milliseconds. */
export interface Quota {
  most: number;
  period: number;
}

function within(property: string, period: number): { where: { property: string; at: { gt: number } } } {
  return { where: { property, at: { gt: Date.now() - period } } };
}

export function countInspections(property: string, period: number): Promise<number> {
  return db().inspection.count(within(property, period));
}

/** Counts and inserts in one transaction, so that two people asking at once cannot overdraw a quota. */
export function reserveInspection<Limit extends Quota>(
  property: string,
  pageId: number,
  quotas: Limit[],
): Promise<{ id: number } | { exceeded: Limit }> {
  return db().$transaction(async (tx) => {
    for (const quota of quotas) {
      if ((await tx.inspection.count(within(property, quota.period))) >= quota.most) return { exceeded: quota };
    }
    return tx.inspection.create({ data: { property, pageId, at: Date.now() }, select: { id: true } });
  });
}

export async function saveInspectionResult(id: number, status: IndexStatus): Promise<void> {
  await db().inspection.updateMany({ where: { id }, data: { status: JSON.stringify(status) } });
}

export async function lastInspection(
  property: string,
  pageId: number,
): Promise<{ at: number; status: IndexStatus } | undefined> {
  const where = { property, pageId, status: { not: null } };
  const row = await db().inspection.findFirst({ where, orderBy: { id: "desc" } });
  return row?.status ? { at: row.at, status: JSON.parse(row.status) as IndexStatus } : undefined;
}

export async function pauseInspections(engineId: number, until: number): Promise<void> {
  await db().engine.updateMany({ where: { id: engineId }, data: { inspectAfter: until } });
}

export function deleteInspectionsBefore(time: number): Promise<void> {
  return repeatUntilDone(
    "DELETE FROM Inspection WHERE id IN (SELECT id FROM Inspection WHERE at < ? LIMIT 2000)",
    time,
  );
}
