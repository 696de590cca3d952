import { db } from "../database/prisma";

interface Attempt {
  at: number;
  account: string;
  client: string;
}

interface Limit {
  tries: number;
  /** Which attempts count towards it. */
  where: { account?: string; client?: string };
}

/**
 * Deletes the attempts made up to `expiredUpTo`, and stores this one unless a limit is reached. In that case it returns
 * the time of the attempt that has to expire first.
 */
export function insertAttemptWithinLimits(
  attempt: Attempt,
  limits: Limit[],
  expiredUpTo: number,
): Promise<number | undefined> {
  return db().$transaction(async (tx) => {
    await tx.signInAttempt.deleteMany({ where: { at: { lte: expiredUpTo } } });
    for (const { tries, where } of limits) {
      const oldest = await tx.signInAttempt.findFirst({ where, orderBy: { at: "desc" }, skip: tries - 1 });
      if (oldest) return oldest.at;
    }
    await tx.signInAttempt.create({ data: attempt });
    return undefined;
  });
}

/** One client's or, with none, all of the account's. */
export async function deleteAttempts(account: string, client?: string): Promise<void> {
  await db().signInAttempt.deleteMany({ where: { account, client } });
}
