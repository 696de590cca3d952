import { randomUUID } from "node:crypto";
import type { Prisma } from "../../generated/prisma/client";
import { db } from "../database/prisma";

/** The row in which better-auth looks for a user's password. */
export function credentialRow(userId: string, passwordHash: string): Prisma.AccountCreateManyInput {
  return { id: randomUUID(), userId, accountId: userId, providerId: "credential", password: passwordHash };
}

export async function passwordHashOf(userId: string): Promise<string | undefined> {
  return (await db().account.findFirst({ where: { userId } }))?.password ?? undefined;
}

/** Also deletes the user's API tokens, password links and sessions, but for the one to keep. */
export function replacePassword(userId: string, passwordHash: string, keepSession?: string): Promise<void> {
  return db().$transaction(async (tx) => {
    await tx.account.deleteMany({ where: { userId } });
    await tx.account.create({ data: credentialRow(userId, passwordHash) });
    await tx.apiToken.deleteMany({ where: { userId } });
    await tx.invitation.deleteMany({ where: { userId } });
    await tx.session.deleteMany({ where: { userId, id: { not: keepSession } } });
  });
}
