import { randomBytes } from "node:crypto";
import { DAY } from "../base/clock";
import { AppError } from "../base/errors";
import { hashBytes } from "../files/store";
import { deleteInvitation, findInvitedUserId, saveInvitation } from "../store/accounts/invitations";
import { findUser, type User } from "../store/accounts/users";
import { newPassword, setPassword } from "./passwords";
import { recordUserActivity } from "./users";

export const INVITATION_DAYS = 7;

export const SPENT_LINK = {
  message: "This link has been used, replaced or has expired.",
  remedy: "Sign in, or ask an administrator for a new one.",
};

/** The token of a link with which a user chooses a password. It replaces any earlier one. */
export async function createInvitation(userId: string): Promise<string> {
  const token = randomBytes(24).toString("base64url");
  await saveInvitation(userId, { tokenHash: hashBytes(token), expiresAt: Date.now() + INVITATION_DAYS * DAY });
  return token;
}

export async function invitedUser(token: string): Promise<User | undefined> {
  const id = await findInvitedUserId(hashBytes(token));
  return id === undefined ? undefined : findUser({ id });
}

export async function acceptInvitation(token: string, password: string): Promise<User> {
  newPassword.parse(password);
  const user = await invitedUser(token);
  if (!user || !(await deleteInvitation(hashBytes(token)))) throw new AppError("spent-link", SPENT_LINK);
  await setPassword(user, password);
  await recordUserActivity(user, "Chose a password.");
  return user;
}
