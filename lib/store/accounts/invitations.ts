import { db } from "../database/prisma";

/** Replaces the user's earlier one. */
export async function saveInvitation(userId: string, link: { tokenHash: string; expiresAt: number }): Promise<void> {
  await db().invitation.upsert({ where: { userId }, create: { userId, ...link }, update: link });
}

export async function findInvitedUserId(tokenHash: string): Promise<string | undefined> {
  return (await db().invitation.findFirst({ where: { tokenHash, expiresAt: { gt: Date.now() } } }))?.userId;
}

/** Whether it was there. Of two calls at once, only one is told so. */
export async function deleteInvitation(tokenHash: string): Promise<boolean> {
  return (await db().invitation.deleteMany({ where: { tokenHash } })).count > 0;
}
