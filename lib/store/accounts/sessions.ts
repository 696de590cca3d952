import { prismaAdapter } from "better-auth/adapters/prisma";
import { db } from "../database/prisma";

/** How better-auth reads passwords, and creates and finds sessions. It lasts as long as the open connection. */
export function authAdapter(): ReturnType<typeof prismaAdapter> {
  return prismaAdapter(db(), { provider: "sqlite" });
}

export async function endSession(id: string): Promise<void> {
  await db().session.deleteMany({ where: { id } });
}

/** Returns how many were ended. */
export async function endSessionsOf(userId: string, exceptId?: string): Promise<number> {
  return (await db().session.deleteMany({ where: { userId, id: { not: exceptId } } })).count;
}

export function countSessions(userId: string): Promise<number> {
  return db().session.count({ where: { userId, expiresAt: { gt: new Date() } } });
}

export async function deleteExpiredSessions(): Promise<void> {
  await db().session.deleteMany({ where: { expiresAt: { lt: new Date() } } });
}
