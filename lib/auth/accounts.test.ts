import { afterEach, expect, test, vi } from "vitest";
import { createAccount, PASSWORD } from "@/e2e/support/accounts";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { COMMAND_LINE } from "../activity/record";
import { DAY, MINUTE } from "../base/clock";
import { acceptInvitation, createInvitation, invitedUser } from "./invitations";
import { resetPassword } from "./passwords";
import { findSession, startSession } from "./sessions";
import { isSetupToken, needsSetup, setupToken } from "./setup-token";
import { countAttempt, forgetAttempts } from "./throttle";
import { addUser, createFirstAdministrator, getUser, removeUsers, updateUser } from "./users";

freshDataFolder();
afterEach(() => vi.useRealTimers());

const later = (time) => vi.setSystemTime(Date.now() + time);
const invite = (role) => addUser({ name: "Guest", email: "guest@example.com", role, siteIds: [] }, COMMAND_LINE);
const succeeded = async (tries) =>
  (await Promise.allSettled(tries)).filter(({ status }) => status === "fulfilled").length;

test("of two set-ups at once only one makes an administrator, and there is no later one", async () => {
  const token = setupToken();
  expect([isSetupToken(` ${token} `), isSetupToken("é".repeat(24))]).toEqual([true, false]);
  const setUp = (name) =>
    createFirstAdministrator({ name, email: `${name}@example.com`, password: PASSWORD, timeZone: "UTC" });
  expect(await succeeded([setUp("a"), setUp("b")])).toBe(1);
  expect([needsSetup(), isSetupToken("")]).toEqual([false, false]);
  await expect(setUp("c")).rejects.toThrow("already-set-up");
});

test("the last administrator who can sign in is neither removed nor demoted", async () => {
  const first = await createAccount("administrator");
  await invite("administrator");
  await expect(removeUsers([first.id], first)).rejects.toThrow("last-administrator");
  await expect(updateUser(first.id, { ...first, role: "editor", siteIds: [] }, first)).rejects.toThrow(
    "last-administrator",
  );
  expect((await getUser(first.id)).role).toBe("administrator");

  const second = await createAccount("administrator");
  expect(await succeeded([removeUsers([first.id], second), removeUsers([second.id], first)])).toBe(1);
});

test("an address belongs to one user", async () => {
  await invite("viewer");
  await expect(invite("editor")).rejects.toMatchObject({ problem: { field: "email" } });
});

test("a link works once, for seven days, until another is made", async () => {
  const { id, email } = await invite("editor");
  const replaced = await createInvitation(id);
  const expired = await createInvitation(id);
  expect(await invitedUser(replaced)).toBeUndefined();
  later(7 * DAY - MINUTE);
  expect(await invitedUser(expired)).toMatchObject({ id });
  later(MINUTE);
  await expect(acceptInvitation(expired, PASSWORD)).rejects.toThrow("spent-link");

  const token = await createInvitation(id);
  await expect(acceptInvitation(token, "short")).rejects.toThrow("at least 10");
  expect(await startSession(email, PASSWORD)).toBeUndefined();
  expect(await succeeded([acceptInvitation(token, PASSWORD), acceptInvitation(token, PASSWORD)])).toBe(1);
  expect(await findSession(await startSession(email, PASSWORD))).toMatchObject({ user: { id, role: "editor" } });
});

test("a session ends with a reset password, and after 14 days; a forged one never begins", async () => {
  const { email, token } = await createAccount("administrator");
  expect(await findSession(token.split(".")[0])).toBeUndefined();
  await expect(resetPassword("nobody@example.com", PASSWORD)).rejects.toMatchObject({
    problem: { remedy: expect.stringContaining(email) },
  });
  await resetPassword(email.toUpperCase(), "another password");
  expect([await findSession(token), await startSession(email, PASSWORD)]).toEqual([undefined, undefined]);

  const fresh = await startSession(email, "another password");
  later(14 * DAY - MINUTE);
  expect(await findSession(fresh)).toBeDefined();
  later(2 * MINUTE);
  expect(await findSession(fresh)).toBeUndefined();
});

test.each([
  { limit: 5, of: "one account from one client", attempt: () => countAttempt("a", "x") },
  { limit: 25, of: "many accounts from one client", attempt: (n) => countAttempt(`a${n}`, "x") },
  { limit: 50, of: "one account from many clients", attempt: (n) => countAttempt("a", `x${n}`) },
])("$limit tries at $of are allowed in 15 minutes, even when made at once", async ({ limit, attempt }) => {
  later(0);
  expect(await succeeded(Array.from({ length: 60 }, (_, n) => attempt(n)))).toBe(limit);
  await countAttempt("someone else", "elsewhere");
  later(14 * MINUTE);
  await expect(attempt(60)).rejects.toMatchObject({ problem: { remedy: "Try again in 1 minute." } });
  later(MINUTE);
  await attempt(61);
});

test("the owner's signing in does not give a guesser more tries", async () => {
  for (let n = 0; n < 5; n++) await countAttempt("a", "guesser");
  await countAttempt("a", "owner");
  await forgetAttempts("a", "owner");
  await expect(countAttempt("a", "guesser")).rejects.toThrow("too-many-attempts");
});
