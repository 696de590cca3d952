import { expect, onTestFinished, test } from "vitest";
import { createAccount, giveTwoFactor } from "@/e2e/support/accounts";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { mapwright, startProgram } from "@/e2e/support/program.mjs";
import { acceptInvitation, createInvitation } from "../auth/invitations";
import { findSession } from "../auth/sessions";
import { createToken } from "../auth/tokens";
import { hasTwoFactor } from "../auth/two-factor-policy";

freshDataFolder();

test("a password reset, by command or by link, ends that user's sessions and API tokens, and nobody else's", async () => {
  const app = await startProgram(["--port", "0"]);
  onTestFinished(() => app.signalAll("SIGKILL"));
  const users = [await createAccount("administrator"), await createAccount("editor"), await createAccount("viewer")];
  const tokens = await Promise.all(users.map((user) => createToken(user, "Deploy script")));
  const ask = async (token) =>
    (await fetch(`${app.url}/api/v1/sites`, { headers: { authorization: `Bearer ${token}` } })).status;
  expect(await Promise.all(tokens.map(ask))).toEqual([200, 200, 200]);

  expect((await mapwright(["user", "reset-password", users[0].email])).code).toBe(0);
  await acceptInvitation(await createInvitation(users[1].id), "a brand new password");
  expect(await Promise.all(tokens.map(ask))).toEqual([401, 401, 200]);
  expect(await Promise.all(users.map(async ({ token }) => Boolean(await findSession(token))))).toEqual([
    false,
    false,
    true,
  ]);
});

test("a new password leaves two-factor sign-in on, and reset-two-factor turns off that user's alone", async () => {
  const users = [await createAccount("administrator"), await createAccount("editor")];
  for (const user of users) await giveTwoFactor(user);
  const [{ email }] = users;
  expect((await mapwright(["user", "reset-password", email])).stdout).toContain("reset-two-factor");
  expect((await mapwright(["user", "reset-two-factor", email.toUpperCase()])).code).toBe(0);
  expect(users.map(({ id }) => hasTwoFactor(id))).toEqual([false, true]);
  expect(await mapwright(["user", "reset-two-factor", email])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("does not use"),
  });
});
