import { hashPassword, verifyPassword } from "better-auth/crypto";
import * as z from "zod";
import { COMMAND_LINE, recordActivity } from "../activity/record";
import { AppError } from "../base/errors";
import { passwordHashOf, replacePassword } from "../store/accounts/passwords";
import { findUser, type User, usersWithPassword } from "../store/accounts/users";
import { countAttempt, forgetAllAttempts, forgetAttempts } from "./throttle";

const SHORTEST_PASSWORD = 10;
export const PASSWORD_ADVICE = `${SHORTEST_PASSWORD} characters or more. A few unrelated words make a good one.`;

export const newPassword = z
  .string()
  .min(SHORTEST_PASSWORD, `That is too short: use at least ${SHORTEST_PASSWORD} characters.`)
  .max(128, "Use at most 128 characters.");

export const typedPassword = z.string().min(1).max(1000);

export async function hashNewPassword(password: string): Promise<string> {
  const checked = newPassword.safeParse(password);
  if (!checked.success) {
    const remedy = checked.error.issues[0]?.message ?? "";
    throw new AppError("weak-password", { message: "That password will not do.", remedy, field: "password" });
  }
  return hashPassword(password);
}

/** Whatever else could open the account stops working: its other sessions, its API tokens and any link. */
export async function setPassword(
  user: Pick<User, "id" | "email">,
  password: string,
  keepSession?: string,
): Promise<void> {
  await replacePassword(user.id, await hashNewPassword(password), keepSession);
  await forgetAllAttempts(user.email);
}

export async function isPasswordOf(userId: string, password: string): Promise<boolean> {
  const hash = await passwordHashOf(userId);
  return hash !== undefined && verifyPassword({ hash, password });
}

/** Throws unless it is the user's password. Wrong ones count as failed sign-ins. */
export async function confirmPassword(user: User, password: string, client: string): Promise<void> {
  await countAttempt(user.email, client);
  if (!(await isPasswordOf(user.id, password))) {
    const problem = { message: "That is not your current password.", remedy: "Type it again.", field: "current" };
    throw new AppError("wrong-password", problem);
  }
  await forgetAttempts(user.email, client);
}

/** For the command line alone, since its error lists the administrators. */
export async function namedUser(email: string): Promise<User> {
  const user = await findUser({ email: email.trim().toLowerCase() });
  if (user) return user;
  const administrators = (await usersWithPassword()).filter(({ role }) => role === "administrator");
  const remedy = administrators.length
    ? `The administrators are: ${administrators.map((one) => one.email).join(", ")}.`
    : "Start Mapwright, and open the link that it prints to create the first account.";
  throw new AppError("no-such-user", { message: `No user has the address ${email}.`, remedy });
}

/** For whoever runs the server, when nobody can sign in. */
export async function resetPassword(email: string, password: string): Promise<void> {
  const user = await namedUser(email);
  await setPassword(user, password);
  await recordActivity({
    siteId: null,
    actor: COMMAND_LINE,
    kind: "user",
    summary: `Reset the password of ${user.name}.`,
  });
}
