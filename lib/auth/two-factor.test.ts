import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { appCode, createAccount, giveTwoFactor, PASSWORD } from "@/e2e/support/accounts";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { DAY, HOUR, MINUTE, SECOND } from "../base/clock";
import { countSessions } from "../store/accounts/sessions";
import { listUsers } from "../store/accounts/user-list";
import { db } from "../store/database/prisma";
import { installationSettings, saveInstallationSettings } from "../web/installation";
import { createInvitation, createResetLink } from "./invitations";
import { isPasswordOf } from "./passwords";
import { findSession, startSession } from "./sessions";
import { CODE_NEEDED, signInWithLink, signInWithPassword } from "./sign-in";
import {
  confirmTwoFactorSetup,
  renewRecoveryCodes,
  resetTwoFactor,
  startTwoFactorSetup,
  turnOffTwoFactor,
} from "./two-factor";
import { keyUri, passSecondFactor, timeOfCode } from "./two-factor-codes";
import { hasTwoFactor, isTwoFactorRequired } from "./two-factor-policy";

freshDataFolder();
beforeEach(() => vi.setSystemTime(Date.now()));
afterEach(() => vi.useRealTimers());

const CLIENT = { address: "here", userAgent: "" };
const later = (time) => vi.setSystemTime(Date.now() + time);
const succeeded = async (tries) =>
  (await Promise.allSettled(tries)).filter(({ status }) => status === "fulfilled").length;
const logged = async () => (await db().activity.findMany({ orderBy: { id: "asc" } })).map(({ summary }) => summary);
const wrongCode = (key) =>
  ["000000", "111111", "222222", "333333"].find((code) => ![-1, 0, 1].some((n) => appCode(key, n) === code));

async function securedAccount(role = "editor") {
  const user = await createAccount(role);
  return { user, ...(await giveTwoFactor(user)) };
}

/** "12345678901234567890" in base 32. */
const RFC_KEY = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ";

test.each([
  [59, "94287082"],
  [1111111109, "07081804"],
  [1111111111, "14050471"],
  [1234567890, "89005924"],
  [2000000000, "69279037"],
  [20000000000, "65353130"],
])("at %i the code is the last six digits of %s, for one period either way (RFC 6238 appendix B)", (time, digits) => {
  const code = digits.slice(2);
  for (const drift of [-30, 0, 30]) {
    vi.setSystemTime((time + drift) * SECOND);
    expect(timeOfCode(RFC_KEY, `${code.slice(0, 3)} ${code.slice(3)}`)).toBe((time - (time % 30)) * SECOND);
  }
  later(30 * SECOND);
  expect(() => timeOfCode(RFC_KEY, code)).toThrow("wrong-code");
});

test("the QR code's text names Mapwright, the user and the key", () => {
  expect(keyUri(RFC_KEY, "a+b@example.com")).toBe(
    `otpauth://totp/Mapwright:a%2Bb%40example.com?issuer=Mapwright&secret=${RFC_KEY}&algorithm=SHA1&digits=6&period=30`,
  );
});

test("set-up needs the password, counts only once a code confirms it, and stores nothing readable", async () => {
  const user = await createAccount("viewer");
  const [session, other] = [await findSession(user.token), await findSession(await startSession(user.email, PASSWORD))];
  await expect(startTwoFactorSetup(session, "a guess", "here")).rejects.toThrow("wrong-password");
  const expired = await startTwoFactorSetup(session, PASSWORD, "here");
  later(HOUR);
  const [first, second] = [
    await startTwoFactorSetup(session, PASSWORD, "here"),
    await startTwoFactorSetup(session, PASSWORD, "here"),
  ];
  const confirm = ({ ticket, key }, by = session) => confirmTwoFactorSetup(by, ticket, appCode(key));
  await expect(confirm(expired)).rejects.toThrow("setup-outdated");
  await expect(confirm(first, other)).rejects.toThrow("setup-outdated");
  await expect(confirmTwoFactorSetup(session, first.ticket, wrongCode(first.key))).rejects.toThrow("wrong-code");
  expect(hasTwoFactor(user.id)).toBe(false);

  const codes = await confirm(first);
  for (const tab of [first, second]) await expect(confirm(tab)).rejects.toThrow("setup-outdated");
  expect([new Set(codes).size, await countSessions(user.id)]).toEqual([10, 1]);
  expect((await listUsers({})).rows).toMatchObject([{ hasTwoFactor: true }]);
  const stored = JSON.stringify([await db().twoFactor.findMany(), await db().activity.findMany()]);
  for (const secret of [first.key, codes[0], codes[0].replaceAll("-", "")]) expect(stored).not.toContain(secret);
});

test("the password alone starts no session, and a code works once, even from two tabs", async () => {
  const { user, key } = await securedAccount();
  const signIn = (code, password = PASSWORD) => signInWithPassword({ email: user.email, password, code }, CLIENT);
  expect(await signIn(undefined)).toBe(CODE_NEEDED);
  await expect(signIn("")).rejects.toThrow("code is missing");
  await expect(signIn(appCode(key))).rejects.toThrow("used already");
  later(MINUTE);
  await expect(signIn(appCode(key), "a guess")).rejects.toThrow("wrong-password");
  expect(await countSessions(user.id)).toBe(1);

  expect(await succeeded([signIn(appCode(key)), signIn(appCode(key))])).toBe(1);
  expect(await countSessions(user.id)).toBe(2);
  await expect(passSecondFactor(user, appCode(key, -1), "here")).rejects.toThrow("used already");
});

test("a recovery code works once, however it is typed, and only until new ones are made", async () => {
  const { user, recoveryCodes } = await securedAccount();
  const use = (code) => passSecondFactor(user, code, "here");
  expect(await use(` ${recoveryCodes[0].toUpperCase().replaceAll("-", " ")}`)).toContain("9 recovery codes left");
  expect(await succeeded([0, 1, 1, 2].map((index) => use(recoveryCodes[index])))).toBe(2);
  await expect(renewRecoveryCodes(user, "a guess", "here")).rejects.toThrow("wrong-password");
  const [renewed] = await renewRecoveryCodes(user, PASSWORD, "here");
  await expect(use(recoveryCodes[3])).rejects.toThrow("wrong-code");
  await use(renewed);
  expect((await logged()).slice(-2)).toEqual([
    "Made new recovery codes.",
    "Used a recovery code, and has 9 recovery codes left.",
  ]);
});

test("an account gets 5 guesses in 15 minutes and 20 a day from anywhere, and its recovery codes still work", async () => {
  const { user, key, recoveryCodes } = await securedAccount();
  for (let round = 0; round < 4; round++) {
    const guesses = Array.from({ length: 8 }, (_, n) => passSecondFactor(user, wrongCode(key), `${round}.${n}`));
    const kinds = (await Promise.allSettled(guesses)).map(({ reason }) => reason.problem.kind);
    expect(kinds.filter((kind) => kind === "wrong-code")).toHaveLength(5);
    later(15 * MINUTE);
  }
  // The right password does not bring the guesses back.
  await expect(signInWithPassword({ ...user, password: PASSWORD, code: appCode(key) }, CLIENT)).rejects.toMatchObject({
    problem: { remedy: "Try again in 23 hours, or use a recovery code." },
  });
  await passSecondFactor(user, recoveryCodes[0], "here");
  later(DAY);
  await passSecondFactor(user, appCode(key), "here");
});

test.each([createInvitation, createResetLink])("a link from %o changes nothing without a code", async (createLink) => {
  const { user, key } = await securedAccount();
  const link = { token: await createLink(user.id), password: "a brand new password" };
  for (const code of [undefined, wrongCode(key)])
    await expect(signInWithLink({ ...link, code }, CLIENT)).rejects.toThrow("wrong-code");
  expect([await isPasswordOf(user.id, PASSWORD), await countSessions(user.id)]).toEqual([true, 1]);

  const { token } = await signInWithLink({ ...link, code: appCode(key, 1) }, CLIENT);
  expect([(await findSession(token)).user.id, await findSession(user.token)]).toEqual([user.id, undefined]);
  expect(hasTwoFactor(user.id)).toBe(true);
});

test("the old phone works until the new one is confirmed, and turning it off needs the password", async () => {
  const { user, key, recoveryCodes } = await securedAccount();
  await startTwoFactorSetup(await findSession(user.token), PASSWORD, "here");
  await passSecondFactor(user, appCode(key, 1), "here");
  const moved = await giveTwoFactor(user);
  later(MINUTE);
  for (const old of [appCode(key), recoveryCodes[0]])
    await expect(passSecondFactor(user, old, "here")).rejects.toThrow("wrong-code");
  await passSecondFactor(user, appCode(moved.key), "here");

  await expect(turnOffTwoFactor(user, "a guess", "here")).rejects.toThrow("wrong-password");
  await turnOffTwoFactor(user, PASSWORD, "here");
  expect([hasTwoFactor(user.id), ...(await logged()).slice(-3)]).toEqual([
    false,
    "Turned on two-factor sign-in.",
    "Moved two-factor sign-in to another app.",
    "Turned off two-factor sign-in.",
  ]);
});

test("an administrator requires it only after setting up their own, and resets anybody's but their own", async () => {
  const administrator = await createAccount("administrator");
  const typed = installationSettings.parse({ proxyAddress: "", requireTwoFactor: true });
  await expect(saveInstallationSettings(typed, administrator)).rejects.toThrow("own-two-factor-first");
  expect(isTwoFactorRequired()).toBe(false);
  await giveTwoFactor(administrator);
  await saveInstallationSettings(typed, administrator);
  expect(JSON.stringify(await db().activity.findMany())).toContain("Two-factor sign-in required");
  await expect(turnOffTwoFactor(administrator, PASSWORD, "here")).rejects.toThrow("two-factor-required");
  await expect(resetTwoFactor(administrator, administrator)).rejects.toThrow("own-account");

  const { user } = await securedAccount();
  await resetTwoFactor(user, administrator);
  expect([hasTwoFactor(user.id), await findSession(user.token)]).toEqual([false, undefined]);
  expect((await logged()).at(-1)).toBe("Reset the two-factor sign-in of Test editor.");
});
