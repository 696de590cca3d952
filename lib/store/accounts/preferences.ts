import { db } from "../database/prisma";

export async function findPreferences(userId: string, screen: string): Promise<unknown> {
  const row = await db().preference.findUnique({ where: { userId_screen: { userId, screen } } });
  return row && JSON.parse(row.value);
}

/** Keys that the patch lacks, or holds as undefined, keep their values. */
export function mergePreferences(userId: string, screen: string, patch: object): Promise<void> {
  const where = { userId_screen: { userId, screen } };
  const changed = Object.fromEntries(Object.entries(patch).filter(([, value]) => value !== undefined));
  return db().$transaction(async (tx) => {
    const before = await tx.preference.findUnique({ where });
    const value = JSON.stringify({ ...JSON.parse(before?.value ?? "{}"), ...changed });
    await tx.preference.upsert({ where, create: { userId, screen, value }, update: { value } });
  });
}
