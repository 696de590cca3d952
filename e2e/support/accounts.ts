import { randomUUID } from "node:crypto";
import { TOTP } from "otpauth";
import { COMMAND_LINE } from "../../lib/activity/record";
import { setPassword } from "../../lib/auth/passwords";
import type { Role } from "../../lib/auth/permissions";
import { findSession, startSession } from "../../lib/auth/sessions";
import { confirmTwoFactorSetup, startTwoFactorSetup } from "../../lib/auth/two-factor";
import { addUser } from "../../lib/auth/users";

export const PASSWORD = "correct horse battery";

/** A user with a password and a session, in the current data folder. */
export async function createAccount(role: Role, siteIds: number[] = []) {
  const email = `${role}-${randomUUID().slice(0, 8)}@example.com`;
  const user = await addUser({ name: `Test ${role}`, email, role, siteIds }, COMMAND_LINE);
  await setPassword(user, PASSWORD);
  return { ...user, token: await startSession(email, PASSWORD) };
}

/** What an authenticator app shows now, or some periods of 30 seconds from now. */
export function appCode(key: string, periods = 0) {
  return new TOTP({ secret: key.replaceAll(" ", "") }).generate({ timestamp: Date.now() + periods * 30_000 });
}

/** Turns on two-factor sign-in, which spends the app's present code. */
export async function giveTwoFactor({ token }: { token: string }) {
  const session = await findSession(token);
  if (!session) throw new Error("That account is signed out.");
  const { key, ticket } = await startTwoFactorSetup(session, PASSWORD, "test");
  return { key, recoveryCodes: await confirmTwoFactorSetup(session, ticket, appCode(key)) };
}
