import { db } from "../database/prisma";

export type AttemptKind = "password" | "code" | "recovery-code" | "reset-link";

interface Attempt {
  kind: AttemptKind;
  at: number;
  account: string;
  client: string;
}

export interface AttemptLimit {
  tries: number;
  within: number;
  /** What an earlier attempt of the same kind must share with this one, to count towards it. */
  same: ("account" | "client")[];
}

/** Stores the attempt unless a limit is reached. In that case it returns the time at which the next one is allowed. */
export function insertAttemptWithinLimits(attempt: Attempt, limits: AttemptLimit[]): Promise<number | undefined> {
  const { kind, at } = attempt;
  const longest = Math.max(...limits.map(({ within }) => within));
  return db().$transaction(async (tx) => {
    await tx.signInAttempt.deleteMany({ where: { kind, at: { lte: at - longest } } });
    const allowedAt: number[] = [];
    for (const { tries, within, same } of limits) {
      const where = { kind, at: { gt: at - within }, ...Object.fromEntries(same.map((key) => [key, attempt[key]])) };
      const oldest = await tx.signInAttempt.findFirst({ where, orderBy: { at: "desc" }, skip: tries - 1 });
      if (oldest) allowedAt.push(oldest.at + within);
    }
    if (allowedAt.length > 0) return Math.max(...allowedAt);
    await tx.signInAttempt.create({ data: attempt });
    return undefined;
  });
}

/** Those of an account that match whatever else is given. */
export async function deleteAttempts(where: Pick<Attempt, "account"> & Partial<Attempt>): Promise<void> {
  await db().signInAttempt.deleteMany({ where });
}
