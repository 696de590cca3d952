import { randomUUID } from "node:crypto";
import { COMMAND_LINE } from "../../lib/activity/record";
import { setPassword } from "../../lib/auth/passwords";
import type { Role } from "../../lib/auth/permissions";
import { startSession } from "../../lib/auth/sessions";
import { addUser } from "../../lib/auth/users";

export const PASSWORD = "correct horse battery";

/** A user with a password and a session, in the current data folder. */
export async function createAccount(role: Role, siteIds: number[] = []) {
  const email = `${role}-${randomUUID().slice(0, 8)}@example.com`;
  const user = await addUser({ name: `Test ${role}`, email, role, siteIds }, COMMAND_LINE);
  await setPassword(user, PASSWORD);
  return { ...user, token: await startSession(email, PASSWORD) };
}
