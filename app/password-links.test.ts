import { afterAll, afterEach, beforeEach, expect, test, vi } from "vitest";
import { inviteUser, makePasswordLink } from "@/app/(admin)/users/actions";
import { askForLink } from "@/app/(signed-out)/lost-password/actions";
import { createAccount, PASSWORD } from "@/e2e/support/accounts";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { startMailServer } from "@/e2e/support/mail-server";
import { COMMAND_LINE } from "@/lib/activity/record";
import { saveMailSettings } from "@/lib/alerts/mail";
import { acceptInvitation, createInvitation, invitedUser } from "@/lib/auth/invitations";
import { cookieName, findSession, startSession } from "@/lib/auth/sessions";
import { addUser, updateUser } from "@/lib/auth/users";
import { HOUR, MINUTE } from "@/lib/base/clock";
import { publicAddressSetting } from "@/lib/settings/app-settings";
import { restorePause } from "@/lib/settings/restore-pause";
import { db } from "@/lib/store/database/prisma";

const request = vi.hoisted(() => ({ token: undefined, afterwards: [] }));

vi.mock("next/cache", () => ({ refresh() {} }));
vi.mock("next/server", () => ({ after: (work) => request.afterwards.push(work) }));
vi.mock("next/headers", () => ({
  headers: async () =>
    new Headers({ host: "other.test", "x-forwarded-host": "other.test", origin: "http://other.test" }),
  cookies: async () => ({ get: (name) => (name === cookieName(false) ? { value: request.token } : undefined) }),
}));

const smtp = await startMailServer();
const GUEST = { name: "Guest", email: "guest@example.com", role: "viewer", siteIds: [] };

freshDataFolder();
let admin: Awaited<ReturnType<typeof createAccount>>;
beforeEach(async () => {
  smtp.messages.length = 0;
  smtp.rules.unknown.clear();
  smtp.rules.busy = undefined;
  await saveMailSettings(smtp.settings, "right");
  await publicAddressSetting.set("https://maps.example.com");
  admin = await createAccount("administrator");
  request.token = admin.token;
});
afterEach(() => vi.useRealTimers());
afterAll(smtp.close);

const tokenIn = (text) => /^https:\/\/maps\.example\.com\/invitation\/([\w-]+)\s*$/m.exec(text)[1];
const mailedTokens = () => smtp.messages.map(({ body }) => tokenIn(body));
const lastLogged = async () => (await db().activity.findFirst({ orderBy: { id: "desc" } })).summary;

async function ask(email) {
  const answer = await askForLink({ email });
  for (const work of request.afterwards.splice(0)) await work();
  return answer;
}

test("an invitation and a password link go by mail, and the administrator can still take one to pass on", async () => {
  const result = await inviteUser(GUEST);
  expect([result.notice, result.data]).toEqual([expect.stringContaining("mailed to guest@example.com"), undefined]);
  expect(smtp.messages).toMatchObject([
    { to: [GUEST.email], subject: "Test administrator has invited you to Mapwright" },
  ]);
  const { id: userId } = await acceptInvitation(mailedTokens()[0], PASSWORD);

  await makePasswordLink({ userId });
  expect(smtp.messages[1].subject).toBe("Choose a new Mapwright password");
  expect(await lastLogged()).toBe("Mailed a password link to Guest, at guest@example.com.");
  const { data } = await makePasswordLink({ userId, byHand: true });
  expect([smtp.messages.length, await invitedUser(mailedTokens()[1])]).toEqual([2, undefined]);
  expect(await invitedUser(tokenIn(data.url))).toMatchObject({ id: userId });
});

test.each([
  ["mail is not set up", () => saveMailSettings({ ...smtp.settings, host: "" }, ""), "No e-mail was sent."],
  ["a restored backup is paused", () => restorePause.set({ backupAt: 0 }), "No e-mail was sent."],
  ["the recipient is refused", () => smtp.rules.unknown.add(GUEST.email), "No such user"],
  ["the sign-in is refused", () => saveMailSettings(smtp.settings, "wrong"), "refused the sign-in"],
])("when %s, the administrator is told so and gets a link that works", async (_, arrange, says) => {
  await arrange();
  const { notice, data } = await inviteUser(GUEST);
  expect([notice, smtp.messages]).toEqual([expect.stringContaining(says), []]);
  expect(await invitedUser(tokenIn(data.url))).toMatchObject({ email: GUEST.email });
});

test("correcting an e-mail address voids the link that went to the wrong one", async () => {
  await inviteUser(GUEST);
  const { id } = await invitedUser(mailedTokens()[0]);
  await updateUser(id, { ...GUEST, name: "Renamed" }, admin);
  expect(await invitedUser(mailedTokens()[0])).toBeDefined();
  await updateUser(id, { ...GUEST, email: "right@example.com" }, admin);
  expect(await invitedUser(mailedTokens()[0])).toBeUndefined();
});

test("a lost password gets the same answers and limit whether or not there is an account", async () => {
  vi.setSystemTime(Date.now());
  await addUser(GUEST, COMMAND_LINE);
  const answers = [];
  for (const email of [admin.email, GUEST.email, "nobody@example.com"]) {
    const results = [await ask(email), await ask(email), await ask(email), await ask(email.toUpperCase())];
    expect(results.map(({ kind }) => kind)).toEqual([undefined, undefined, undefined, "too-many-attempts"]);
    answers.push(JSON.stringify(results).replaceAll(email, "EMAIL"));
  }
  expect(new Set(answers).size).toBe(1);
  expect(smtp.messages.flatMap(({ to }) => to)).toEqual([admin.email, admin.email, admin.email]);
  expect([(await ask("tenth@example.com")).ok, (await ask("eleventh@example.com")).ok]).toEqual([true, false]);
});

test("asking voids nothing; the link lasts an hour, and using it ends every session and other link", async () => {
  vi.setSystemTime(Date.now());
  const handedOver = await createInvitation(admin.id);
  await ask(admin.email);
  vi.setSystemTime(Date.now() + HOUR - MINUTE);
  for (let again = 0; again < 5; again++) await ask(admin.email);
  const [oldest, used, other] = mailedTokens();
  for (const token of [handedOver, oldest, used, other]) expect(await invitedUser(token)).toBeDefined();
  expect([await findSession(admin.token), await startSession(admin.email, PASSWORD)]).not.toContain(undefined);
  vi.setSystemTime(Date.now() + MINUTE);
  expect(await invitedUser(oldest)).toBeUndefined();

  await acceptInvitation(used, "a brand new password");
  for (const token of [handedOver, used, other]) expect(await invitedUser(token)).toBeUndefined();
  expect(await findSession(admin.token)).toBeUndefined();
});

test("without a public URL, a reset link still takes nothing from the request", async () => {
  await publicAddressSetting.set("");
  await ask(admin.email);
  expect(smtp.messages[0].body).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/invitation\//m);
  expect(smtp.messages[0].body).not.toContain("other.test");
});

test("a failure to send is logged but not shown to the visitor, and a paused restore mails nobody", async () => {
  const answer = await ask(admin.email);
  smtp.rules.busy = "Too busy";
  expect(await ask(admin.email)).toEqual(answer);
  expect(await lastLogged()).toMatch(/could not be mailed.*Too busy/);
  smtp.rules.busy = undefined;
  await restorePause.set({ backupAt: 0 });
  expect([(await ask(admin.email)).kind, smtp.messages.length]).toEqual(["no-mail", 1]);
});
