import { db } from "../database/prisma";

interface PasswordLink {
  userId: string;
  tokenHash: string;
  expiresAt: number;
  /** It was asked for on the sign-in screen, by anybody, and so replaces no other link. */
  requested: boolean;
}

export function saveInvitation(link: PasswordLink): Promise<void> {
  const replaced = link.requested ? { requested: true, expiresAt: { lte: Date.now() } } : {};
  return db().$transaction(async (tx) => {
    await tx.invitation.deleteMany({ where: { userId: link.userId, ...replaced } });
    await tx.invitation.create({ data: link });
  });
}

export async function findInvitedUserId(tokenHash: string): Promise<string | undefined> {
  return (await db().invitation.findFirst({ where: { tokenHash, expiresAt: { gt: Date.now() } } }))?.userId;
}

/** Whether it was there. Of two calls at once, only one is told so. */
export async function deleteInvitation(tokenHash: string): Promise<boolean> {
  return (await db().invitation.deleteMany({ where: { tokenHash } })).count > 0;
}
