import { randomUUID } from "node:crypto";
import { hashPassword, verifyPassword } from "better-auth/crypto";
import * as z from "zod";
import { COMMAND_LINE, recordActivity } from "../activity/record";
import { AppError } from "../base/errors";
import type { Prisma } from "../generated/prisma/client";
import { db } from "../store/database/prisma";
import type { User } from "./access";
import { countAttempt, forgetAttempts } from "./throttle";

const SHORTEST_PASSWORD = 10;
export const PASSWORD_ADVICE = `${SHORTEST_PASSWORD} characters or more. A few unrelated words make a good one.`;

export const newPassword = z
  .string()
  .min(SHORTEST_PASSWORD, `That is too short: use at least ${SHORTEST_PASSWORD} characters.`)
  .max(128, "Use at most 128 characters.");

/** The row in which better-auth looks for a user's password. */
export async function credential(userId: string, password: string): Promise<Prisma.AccountCreateManyInput> {
  const checked = newPassword.safeParse(password);
  if (!checked.success) {
    const remedy = checked.error.issues[0]?.message ?? "";
    throw new AppError("weak-password", { message: "That password will not do.", remedy, field: "password" });
  }
  return {
    id: randomUUID(),
    userId,
    accountId: userId,
    providerId: "credential",
    password: await hashPassword(password),
  };
}

/** Whatever else could open the account stops working: its other sessions, its API tokens and any link. */
export async function setPassword(
  user: Pick<User, "id" | "email">,
  password: string,
  keepSession?: string,
): Promise<void> {
  const userId = user.id;
  const data = await credential(userId, password);
  await db().$transaction(async (tx) => {
    await tx.account.deleteMany({ where: { userId } });
    await tx.account.create({ data });
    await tx.apiToken.deleteMany({ where: { userId } });
    await tx.invitation.deleteMany({ where: { userId } });
    await tx.session.deleteMany({ where: { userId, id: { not: keepSession } } });
  });
  await forgetAttempts(user.email);
}

/** Throws unless it is the user's password. Wrong ones count as failed sign-ins. */
export async function confirmPassword(user: User, password: string, client: string): Promise<void> {
  await countAttempt(user.email, client);
  const hash = (await db().account.findFirst({ where: { userId: user.id } }))?.password;
  if (!hash || !(await verifyPassword({ hash, password }))) {
    const problem = { message: "That is not your current password.", remedy: "Type it again.", field: "current" };
    throw new AppError("wrong-password", problem);
  }
  await forgetAttempts(user.email, client);
}

/** For whoever runs the server, when nobody can sign in. */
export async function resetPassword(email: string, password: string): Promise<void> {
  const user = await db().user.findUnique({ where: { email: email.trim().toLowerCase() } });
  if (!user) {
    const administrators = await db().user.findMany({ where: { role: "administrator" } });
    const remedy = administrators.length
      ? `The administrators are: ${administrators.map((one) => one.email).join(", ")}.`
      : "Start Mapwright and open it in a browser to create the first account.";
    throw new AppError("no-such-user", { message: `No user has the address ${email}.`, remedy });
  }
  await setPassword(user, password);
  await recordActivity({
    siteId: null,
    actor: COMMAND_LINE,
    kind: "user",
    summary: `Reset the password of ${user.name}.`,
  });
}
