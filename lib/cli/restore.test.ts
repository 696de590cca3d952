import fs from "node:fs";
import Database from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { createAccount, giveTwoFactor } from "@/e2e/support/accounts";
import { freshDataFolder, scratchFolder } from "@/e2e/support/data-folder";
import { startLinkedSite } from "@/e2e/support/linked-site.mjs";
import { mapwright, startProgram, until } from "@/e2e/support/program.mjs";
import { unpackReleasedData } from "@/e2e/support/released-data";
import { storedSite } from "@/e2e/support/sites";
import { COMMAND_LINE } from "../activity/record";
import { createInvitation, invitedUser } from "../auth/invitations";
import { findSession } from "../auth/sessions";
import { createToken } from "../auth/tokens";
import { resetTwoFactor } from "../auth/two-factor";
import { passSecondFactor } from "../auth/two-factor-codes";
import { removeUsers } from "../auth/users";
import { queueCrawl } from "../pipeline/requests";
import { requestDeletion } from "../sites/delete";
import { findSite } from "../sites/site";
import { closeDatabase } from "../store/database/connection";
import { db } from "../store/database/prisma";

freshDataFolder();

const pause = async () => JSON.parse((await mapwright(["status", "--json"])).stdout).pausedAfterRestore;

/** Restores, on a new machine, a backup from before one of two administrators was removed. */
async function restoreEarlierBackup() {
  const [stays, left] = [await createAccount("administrator"), await createAccount("administrator")];
  const tokens = [
    await createToken(stays, "Deploy"),
    await createToken(stays, "Leaked"),
    await createToken(left, "Laptop"),
  ];
  const link = await createInvitation(stays.id);
  const file = `${scratchFolder()}/site.backup`;
  await mapwright(["backup", file]);
  await removeUsers([left.id], stays);
  closeDatabase();
  process.env.MAPWRIGHT_DATA = scratchFolder();
  expect(await mapwright(["restore", file])).toMatchObject({ code: 0, stdout: expect.stringContaining("is paused") });
  return { stays, left, tokens, link };
}

test("a restored backup's sessions and links are gone, and its tokens wait for a review on the command line", async () => {
  const { left, tokens, link } = await restoreEarlierBackup();
  const app = await startProgram(["--port", "0"]);
  onTestFinished(() => app.signalAll("SIGKILL"));
  const ask = (token) => fetch(`${app.url}/api/v1/sites`, { headers: { authorization: `Bearer ${token}` } });
  const statuses = () => Promise.all(tokens.map(async (token) => (await ask(token)).status));

  expect(app.printed.stdout).toContain("is paused");
  expect((await mapwright(["status"])).stdout).toContain("is paused");
  expect(await statuses()).toEqual([401, 401, 401]);
  expect(await (await ask(tokens[0])).text()).toContain("restored from a backup");
  expect([await findSession(left.token), await invitedUser(link)]).toEqual([undefined, undefined]);

  const { stdout } = await mapwright(["resume"]);
  expect(stdout).toContain(left.email);
  expect(await pause()).not.toBeNull();
  const [, leaked] = /(\d+) +Leaked/.exec(stdout);
  expect((await mapwright(["resume", "--remove-user", left.email, "--revoke-token", leaked, "--yes"])).code).toBe(0);
  expect([await pause(), await statuses(), await findSession(left.token)]).toEqual([null, [200, 401, 401], undefined]);
});

test("restoring over the same installation brings back no password or token that was since revoked", async () => {
  const [stays, left, demoted, reset] = [
    await createAccount("administrator"),
    await createAccount("administrator"),
    await createAccount("administrator"),
    await createAccount("editor"),
  ];
  for (const user of [stays, left, demoted, reset]) await createToken(user, user.email);
  const [earlier, later] = [`${scratchFolder()}/site.backup`, `${scratchFolder()}/site.backup`];
  await mapwright(["backup", earlier]);
  await removeUsers([left.id], stays);
  await db().user.update({ where: { id: demoted.id }, data: { role: "viewer" } });
  await mapwright(["user", "reset-password", reset.email]);
  const added = await createAccount("editor");
  await createToken(added, added.email);
  await mapwright(["backup", later]);
  const passwords = async () =>
    new Map((await db().account.findMany()).map(({ userId, password }) => [userId, password]));
  const before = await passwords();

  for (const _ of ["once", "twice"]) {
    closeDatabase();
    expect(await mapwright(["restore", earlier])).toMatchObject({ code: 0, stderr: "" });
    expect(await passwords()).toEqual(new Map([stays, reset].map(({ id }) => [id, before.get(id)])));
    expect(await db().apiToken.findMany()).toMatchObject([{ name: stays.email }]);
  }
  expect((await mapwright(["user", "reset-password", left.email])).code).toBe(0);
  expect([...(await passwords()).keys()]).toContain(left.id);

  // The earlier database does not know a later user, which is no removal.
  closeDatabase();
  await mapwright(["restore", later]);
  expect(await passwords()).toEqual(before);
});

test("nor a lost phone or a spent recovery code, and it keeps a second factor that was set up since", async () => {
  const [lost, spent, since] = [
    await createAccount("administrator"),
    await createAccount("editor"),
    await createAccount("editor"),
  ];
  await giveTwoFactor(lost);
  const { recoveryCodes } = await giveTwoFactor(spent);
  const file = `${scratchFolder()}/site.backup`;
  await mapwright(["backup", file]);
  await resetTwoFactor(lost, COMMAND_LINE);
  await passSecondFactor(spent, recoveryCodes[0], "here");
  await giveTwoFactor(since);
  const factors = () => db().twoFactor.findMany({ orderBy: { userId: "asc" } });
  const before = await factors();
  closeDatabase();
  expect(await mapwright(["restore", file])).toMatchObject({ code: 0, stderr: "" });
  expect([before.length, await factors()]).toEqual([2, before]);
});

test("work that was queued in the backup waits, and goes on after resuming", async () => {
  const web = await startLinkedSite(3);
  onTestFinished(web.close);
  const [site, other] = [
    await storedSite(web.origin, { allowPrivate: true }),
    await storedSite(`${web.origin}/other/`),
  ];
  await queueCrawl(site.id, COMMAND_LINE);
  // Queued later and not paused, so its end shows that the worker has passed over the crawl.
  await requestDeletion(other, COMMAND_LINE);
  const file = `${scratchFolder()}/site.backup`;
  await mapwright(["backup", file]);
  closeDatabase();
  await mapwright(["restore", file]);
  const app = await startProgram(["--port", "0"]);
  onTestFinished(() => app.signalAll("SIGKILL"));
  const status = async () => JSON.parse((await mapwright(["status", "--json"])).stdout).sites[0];

  await until("the deletion", () => !findSite(other.id));
  expect(await status()).toMatchObject({ crawl: null, jobs: [{ kind: "crawl", state: "queued" }] });
  await mapwright(["resume", "--yes"]);
  await until("the crawl", async () => (await status()).crawl?.state === "finished");
  expect((await status()).urls.listed).toBe(3);
});

test("a mistyped user or token, or the removal of every administrator, changes nothing and does not resume", async () => {
  const { stays, left } = await restoreEarlierBackup();
  const before = (await mapwright(["resume"])).stdout;
  for (const [args, code, says] of [
    [["--remove-user", "nobody@example.com"], 2, "no user 'nobody@example.com'"],
    [["--revoke-token", "99"], 2, "no API token '99'"],
    [["--remove-user", stays.email], 1, "no administrator"],
  ]) {
    const result = await mapwright(["resume", "--yes", "--remove-user", left.email, ...args]);
    expect(result).toMatchObject({ code, stderr: expect.stringContaining(says) });
  }
  expect((await mapwright(["resume"])).stdout).toBe(before);
});

test("a backup made by 1.0 starts paused too, dated by its newest record and not by the file", async () => {
  const folder = scratchFolder();
  unpackReleasedData(folder);
  const backup = new Database(`${folder}/mapwright.db`);
  backup.exec("CREATE TABLE _file (name TEXT PRIMARY KEY, bytes BLOB NOT NULL)");
  for (const name of ["secret.key", ...fs.readdirSync(`${folder}/files`).map((hash) => `files/${hash}`)]) {
    backup.prepare("INSERT INTO _file VALUES (?, ?)").run(name, fs.readFileSync(`${folder}/${name}`));
  }
  backup.prepare("UPDATE Activity SET at = ? WHERE id = 1").run(Date.UTC(2031, 4, 6, 7, 8));
  backup.close();

  const restored = await mapwright(["restore", `${folder}/mapwright.db`]);
  expect(restored).toEqual({ code: 0, stdout: expect.stringContaining("2031-05-06 07:08 UTC"), stderr: "" });
  expect(await pause()).toEqual({ backupAt: "2031-05-06T07:08:00Z" });
  expect((await mapwright(["resume"])).stdout).toContain("admin@example.com");
});
