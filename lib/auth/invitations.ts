import { randomBytes } from "node:crypto";
import { DAY } from "../base/clock";
import { AppError } from "../base/errors";
import { hashBytes } from "../files/store";
import { deleteInvitation, findInvitedUserId, saveInvitation } from "../store/accounts/invitations";
import { findUser, type User } from "../store/accounts/users";
import { newPassword, setPassword } from "./passwords";
import { RESET_LINK_LIFE } from "./throttle";
import { recordUserActivity } from "./users";

export const INVITATION_DAYS = 7;

export const SPENT_LINK = {
  message: "This link has been used, replaced or has expired.",
  remedy: "Sign in, or ask for a new one.",
};

async function createLink(userId: string, life: number, requested: boolean): Promise<string> {
  const token = randomBytes(24).toString("base64url");
  await saveInvitation({ userId, tokenHash: hashBytes(token), expiresAt: Date.now() + life, requested });
  return token;
}

/** The token of an administrator's link with which a user chooses a password. It replaces any earlier one. */
export function createInvitation(userId: string): Promise<string> {
  return createLink(userId, INVITATION_DAYS * DAY, false);
}

/** The same for "Lost your password?". Anybody can ask for one, so it voids nothing. */
export function createResetLink(userId: string): Promise<string> {
  return createLink(userId, RESET_LINK_LIFE, true);
}

export async function invitedUser(token: string): Promise<User | undefined> {
  const id = await findInvitedUserId(hashBytes(token));
  return id === undefined ? undefined : findUser({ id });
}

/** It asks for no second factor: a visitor comes through `signInWithLink`. */
export async function acceptInvitation(token: string, password: string): Promise<User> {
  newPassword.parse(password);
  const user = await invitedUser(token);
  if (!user || !(await deleteInvitation(hashBytes(token)))) throw new AppError("spent-link", SPENT_LINK);
  await setPassword(user, password);
  await recordUserActivity(user, "Chose a password.");
  return user;
}
