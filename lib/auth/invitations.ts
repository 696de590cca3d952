import { randomBytes } from "node:crypto";
import { DAY } from "../base/clock";
import { AppError } from "../base/errors";
import { hashBytes } from "../files/store";
import { db } from "../store/database/prisma";
import { findUser, type User } from "./access";
import { newPassword, setPassword } from "./passwords";
import { recordUserActivity } from "./users";

export const INVITATION_DAYS = 7;

export const SPENT_LINK = {
  message: "This link has been used, replaced or has expired.",
  remedy: "Sign in, or ask an administrator for a new one.",
};

/** The token of a link with which a user, new or forgetful, chooses a password. It replaces any earlier one. */
export async function createInvitation(userId: string): Promise<string> {
  const token = randomBytes(24).toString("base64url");
  const link = { tokenHash: hashBytes(token), expiresAt: Date.now() + INVITATION_DAYS * DAY };
  await db().invitation.upsert({ where: { userId }, create: { userId, ...link }, update: link });
  return token;
}

export async function invitedUser(token: string): Promise<User | undefined> {
  const found = await db().invitation.findFirst({
    where: { tokenHash: hashBytes(token), expiresAt: { gt: Date.now() } },
  });
  return found ? findUser(found.userId) : undefined;
}

export async function acceptInvitation(token: string, password: string): Promise<User> {
  newPassword.parse(password);
  const user = await invitedUser(token);
  // Only one of two uses at once gets to delete it.
  if (!user || (await db().invitation.deleteMany({ where: { tokenHash: hashBytes(token) } })).count === 0) {
    throw new AppError("spent-link", SPENT_LINK);
  }
  await setPassword(user, password);
  await recordUserActivity(user, "Chose a password.");
  return user;
}
