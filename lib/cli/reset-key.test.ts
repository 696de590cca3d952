import fs from "node:fs";
import { expect, test } from "vitest";
import { appCode, createAccount, giveTwoFactor, PASSWORD } from "@/e2e/support/accounts";
import { contentsOf } from "@/e2e/support/damage";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { mapwright } from "@/e2e/support/program.mjs";
import { unpackReleasedData } from "@/e2e/support/released-data";
import { COMMAND_LINE } from "../activity/record";
import { readMailSettings, saveMailSettings } from "../alerts/mail";
import { readScheduleSecrets, updateScheduleSecrets } from "../alerts/webhooks";
import { startSession } from "../auth/sessions";
import { CODE_NEEDED, signInWithPassword } from "../auth/sign-in";
import { dataFolder } from "../base/folders";
import { readSecretKey } from "../files/secret-key";
import { outboundProxy, setOutboundProxy } from "../settings/proxy";
import { deriveKey, seal } from "../settings/secrets";
import { readAccess } from "../sites/access";
import { getSite } from "../sites/site";
import { closeDatabase, connection } from "../store/database/connection";
import { db } from "../store/database/prisma";
import { storedSecrets } from "../store/secrets";
import { addCredential } from "../submit/accounts/credentials";
import { checkData } from "./data-check";

freshDataFolder();

const PROXY = "http://user:secret@127.0.0.1:9/";
const keyFile = () => dataFolder("secret.key");

/** Returns the id of the engine whose address holds a key. */
async function installWithEverySecret() {
  unpackReleasedData(dataFolder());
  await setOutboundProxy(PROXY);
  await saveMailSettings({ ...readMailSettings(), host: "mail.test", user: "me" }, "hunter2");
  await updateScheduleSecrets(1, { hookSecret: "hook" });
  await addCredential({ kind: "bing", name: "Our Bing", secret: "0123456789abcdef0123456789abcdef" }, COMMAND_LINE);
  const secret = seal({ password: "upload" });
  await db().delivery.upsert({ where: { siteId: 1 }, create: { siteId: 1, method: "{}", secret }, update: { secret } });
  const { id } = await db().engine.create({ data: { siteId: 1, kind: "ping", secretAddress: seal(PROXY) } });
  closeDatabase();
  return id;
}

test("with a lost key, it lists what must be entered again, and with --yes clears just that", async () => {
  const engineId = await installWithEverySecret();
  const key = fs.readFileSync(keyFile());
  fs.writeFileSync(keyFile(), "garbled");
  const before = contentsOf(dataFolder());
  const { stdout } = await mapwright(["reset-key"]);
  const listed = stdout.match(/^ {2}.*/gm);
  for (const what of ["password or headers", "delivery's", "hook's", "engine's", "Our Bing", "mail.test", "proxy"])
    expect(stdout).toContain(what);
  expect(contentsOf(dataFolder())).toEqual(before);

  const done = await mapwright(["reset-key", "--yes"]);
  expect([done.code, done.stdout.match(/^ {2}.*/gm)]).toEqual([0, listed]);
  checkData();
  expect([storedSecrets(), outboundProxy(), readScheduleSecrets(1)]).toEqual([[], undefined, {}]);
  expect(readMailSettings()).toMatchObject({ host: "mail.test", hasPassword: false });
  expect(await db().engine.findMany({ where: { enabled: false } })).toMatchObject([{ id: engineId }]);
  expect(await db().activity.count({ where: { summary: { startsWith: "Lost with" } } })).toBe(listed.length);
  expect(await startSession("admin@example.com", "only for screenshots")).toEqual(expect.any(String));

  // The old key turns up after all.
  closeDatabase();
  fs.writeFileSync(keyFile(), key);
  expect((await mapwright(["restore", /is in (\S+)\.\n/.exec(done.stdout)[1]])).code).toBe(0);
  expect(outboundProxy()).toBe(PROXY);
});

test("with a sound key it loses nothing, and it waits until Mapwright has stopped", async () => {
  await installWithEverySecret();
  const [key, { length }] = [readSecretKey(), storedSecrets()];
  expect(await mapwright(["reset-key", "--yes"])).toMatchObject({ code: 1, stderr: expect.stringContaining("Stop") });
  closeDatabase();
  expect((await mapwright(["reset-key", "--yes"])).stdout).toContain("Nothing has to be entered again.");
  expect(readSecretKey()).not.toEqual(key);
  expect([storedSecrets().length, outboundProxy(), readScheduleSecrets(1)]).toEqual([
    length,
    PROXY,
    { hookSecret: "hook" },
  ]);
});

test("two-factor sign-in outlasts a new key; with a lost one it is listed, and the password alone signs in", async () => {
  const user = await createAccount("administrator");
  const { key } = await giveTwoFactor(user);
  const signIn = (code) => signInWithPassword({ ...user, password: PASSWORD, code }, { address: "", userAgent: "" });
  closeDatabase();
  await mapwright(["reset-key", "--yes"]);
  expect([await signIn(), await signIn(appCode(key, 1))]).toMatchObject([CODE_NEEDED, { token: expect.any(String) }]);
  closeDatabase();
  fs.rmSync(keyFile());
  expect((await mapwright(["reset-key", "--yes"])).stdout).toContain(`${user.email}: two-factor sign-in`);
  expect(await signIn()).toMatchObject({ token: expect.any(String) });
});

test("what version 1.0 sealed under an empty key is kept", async () => {
  unpackReleasedData(dataFolder());
  const access = { basicAuth: { user: "baker", password: "rye" }, headers: [] };
  await db().site.updateMany({ data: { access: seal(access, deriveKey("secrets", Buffer.alloc(0))) } });
  closeDatabase();
  fs.truncateSync(keyFile());
  await mapwright(["reset-key", "--yes"]);
  expect(readAccess(getSite(1))).toEqual(access);
});

test("a key that goes missing under a running server is not replaced", () => {
  unpackReleasedData(dataFolder());
  connection();
  fs.rmSync(keyFile());
  expect(() => seal("new")).toThrow("secret.key is missing");
  expect(fs.existsSync(keyFile())).toBe(false);
});

test.each(["", "garbled"])("while no secret is stored, a key of '%s' is set aside for a real one", (text) => {
  connection();
  fs.writeFileSync(keyFile(), text);
  expect(readSecretKey()).toHaveLength(32);
  expect(fs.readdirSync(dataFolder("backups"))).toEqual([expect.stringMatching(/^secret-\d+\.key$/)]);
});
