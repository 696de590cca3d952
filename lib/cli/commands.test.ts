import { expect, onTestFinished, test } from "vitest";
import { createAccount, PASSWORD } from "@/e2e/support/accounts";
import { freshDataFolder, scratchFolder } from "@/e2e/support/data-folder";
import { startLinkedSite } from "@/e2e/support/linked-site.mjs";
import { mapwright, startProgram, until } from "@/e2e/support/program.mjs";
import { findSession, startSession } from "../auth/sessions";
import { VERSION } from "../base/version";
import { ensureSite } from "../sites/site";
import { sql } from "../store/database/sql";
import { write } from "../store/transaction";
import { parseSiteAddress } from "../urls/address";
import { siteNamed } from "./site-argument";

freshDataFolder();

const json = async (...args) => JSON.parse((await mapwright([...args, "--json"])).stdout);

async function linkedSite(size) {
  const site = await startLinkedSite(size);
  onTestFinished(site.close);
  return site;
}

async function server(...args) {
  const app = await startProgram(["--port", "0", ...args]);
  onTestFinished(() => app.signalAll("SIGKILL"));
  return app;
}

test("every command in the overview has its own help", async () => {
  const { code, stdout } = await mapwright(["--help"]);
  const names = [...stdout.matchAll(/^ {2}(\w+) /gm)].map(([, name]) => name);
  expect([code, names.length > 8]).toEqual([0, true]);
  for (const name of names) {
    expect(await mapwright([name, "--help"])).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(`^Usage: .*${name}`),
    });
  }
  expect((await mapwright(["--version"])).stdout).toBe(`${VERSION}\n`);
});

test.each([
  [[], "Usage: mapwright <command>"],
  [["constructor"], "no command called 'constructor'"],
  [["sites", "--jsn"], "Unknown option '--jsn'"],
  [["sites", "extra"], "Unexpected argument 'extra'"],
  [["sites", "--data"], "argument missing"],
  [["start", "--port", "eighty"], "a number from 0 to 65535, not 'eighty'"],
  [["start", "--port", "65536"], "a number from 0 to 65535"],
  [["backup"], "FILE is missing"],
  [["user", "remove", "a@example.com"], "no user command called 'remove'"],
])("%j is wrong usage", async (args, says) => {
  expect(await mapwright(args)).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(says) });
});

test("a site is named by its id, name or address, and never guessed", async () => {
  const add = async (address, name) => (await ensureSite(parseSiteAddress(address), { name })).id;
  const [shop] = [
    await add("https://www.shop.test/", "The Shop"),
    await add("a.test", "Twin"),
    await add("b.test", "Twin"),
  ];
  for (const typed of [String(shop), " the shop", "shop.test", "HTTP://WWW.SHOP.TEST"])
    expect((await siteNamed(typed)).id).toBe(shop);
  await expect(siteNamed("twin")).rejects.toThrow("Several sites are called 'twin'");
  for (const typed of ["99", "shop", "c.test"]) await expect(siteNamed(typed)).rejects.toThrow("No site has");
});

test("add takes a site once, and one that is down only when told to", async () => {
  const [site, down] = [await linkedSite(1), await linkedSite(1)];
  down.close();
  expect((await mapwright(["add", site.origin, "--name", "Mine\x1b[2J"])).stderr).toContain("control characters");
  expect(await json("add", site.origin, "--name", "Mine")).toMatchObject({ id: 1, created: true });
  // The first release stored such names.
  await write(() => sql("UPDATE Site SET name = ?").run("Mine\x1b[2J"));
  expect(await json("add", site.origin)).toMatchObject({ id: 1, created: false });
  expect(await mapwright(["add", down.origin])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("--even-if-down"),
  });
  expect(await json("add", `${down.origin}/blog`, "--even-if-down")).toMatchObject({ url: `${down.origin}/blog/` });
  const { stdout } = await mapwright(["sites"]);
  expect(
    stdout
      .trimEnd()
      .split("\n")
      .map((line) => line.split(/ {2,}/)),
  ).toEqual([
    ["ID", "NAME", "ADDRESS", "LISTED", "VERSION"],
    ["1", "Mine\ufffd[2J", `${site.origin}/`, "0", "none"],
    ["2", `${new URL(down.origin).host}/blog`, `${down.origin}/blog/`, "0", "none"],
  ]);
});

test("run does whole cycles beside a server, and a backup taken meanwhile serves the same files", async () => {
  const [site, app] = [await linkedSite(30), await server()];
  await mapwright(["add", site.origin]);
  await until("the first crawl", async () => (await json("status")).sites[0].jobs.length === 0);
  expect((await mapwright(["status"])).stdout).toMatch(/Not known +Publishing, Live sitemaps\n?/);
  expect((await mapwright(["run", "1", "--quiet"])).stdout).toContain("waits for an editor");
  expect(await json("run", "1", "--force")).toMatchObject({
    crawl: { listed: 30 },
    publication: { outcome: "published", version: 1 },
    delivery: { status: "live" },
    incidents: [],
  });
  expect(await mapwright(["run", site.origin, "--quiet"])).toEqual({ code: 0, stdout: "", stderr: "" });
  site.edits.set(3, { text: "Changed." });
  site.gone.add(29);
  expect((await mapwright(["run", "1"])).stdout).toContain(
    "Published version 2: 0 added, 1 lastmod updated, 1 removed.",
  );

  const {
    worker,
    sites: [status],
  } = await json("status", "1");
  expect({ worker, ...status }).toMatchObject({ worker: true, urls: { listed: 29 }, published: { version: 2 } });
  const observed = { state: "good", off: false, observedAt: expect.stringMatching(/^\d{4}-.*Z$/) };
  for (const subject of ["crawl", "publish", "live"])
    expect(status.statuses.find((one) => one.subject === subject)).toMatchObject(observed);
  expect(status.sitemap).toMatch(`${app.url}/s/`);
  const pagesAt = async ({ url }) =>
    (await fetch(new URL("sitemap.txt", url + new URL(status.sitemap).pathname))).text();
  const [backup, elsewhere] = [`${scratchFolder()}/backup`, scratchFolder()];
  expect((await mapwright(["backup", backup])).stdout).toContain("Backed up 1 site");
  expect(await mapwright(["restore", backup])).toMatchObject({ code: 1, stderr: expect.stringContaining("Stop it") });
  expect((await mapwright(["restore", backup, "--data", elsewhere])).code).toBe(0);
  expect((await pagesAt(await server("--data", elsewhere))).trim().split("\n").sort()).toEqual(
    site.urls.slice(0, 29).sort(),
  );

  // Too few for the guard.
  for (let n = 24; n < 29; n++) site.gone.add(n);
  expect(await mapwright(["run", "1", "--quiet"])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Incident: 5 pages went missing."),
  });

  for (let n = 4; n < 30; n++) site.gone.add(n);
  expect(await mapwright(["run", "1", "--quiet"])).toMatchObject({
    code: 3,
    stdout: expect.stringContaining("not-found"),
  });
  expect((await mapwright(["status"])).stdout).toMatch(/Problem +A publication is held/);
  site.close();
  expect(await mapwright(["run", "1"])).toMatchObject({ code: 1, stderr: expect.stringContaining("refused") });
  expect((await json("status")).sites[0].statuses[0]).toMatchObject({ subject: "crawl", state: "bad" });
  expect(await pagesAt(app)).toContain(site.urls[20]);
});

test("reset-password replaces the password and ends the sessions", async () => {
  const { email, token } = await createAccount("administrator");
  const { stdout } = await mapwright(["user", "reset-password", email.toUpperCase()]);
  expect([await findSession(token), await startSession(email, PASSWORD)]).toEqual([undefined, undefined]);
  expect(await startSession(email, stdout.trim().split(" ").at(-1))).toBeDefined();

  const reset = (input, address = email) => mapwright(["user", "reset-password", address, "--stdin"], { input });
  expect(await reset("short\n")).toMatchObject({ code: 1, stderr: expect.stringContaining("at least") });
  expect(await reset(PASSWORD, "nobody@example.com")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(email),
  });
  expect((await reset("a password of my own\r\n")).stdout).not.toContain("of my own");
  expect(await startSession(email, "a password of my own")).toBeDefined();
});
