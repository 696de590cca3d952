import Database from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { startLinkedSite } from "@/e2e/support/linked-site.mjs";
import { mapwright, startProgram, until } from "@/e2e/support/program.mjs";
import { unpackReleasedData } from "@/e2e/support/released-data";
import { dataFolder } from "../base/folders";
import { appAddress, configuredAddress } from "../settings/app-settings";

freshDataFolder();

async function start(env = {}) {
  const app = await startProgram(["--port", "0"], { env });
  onTestFinished(() => app.signalAll("SIGKILL"));
  return app;
}

const status = async () => JSON.parse((await mapwright(["status", "--json"])).stdout).sites[0];

test("a start without MAPWRIGHT_PUBLIC_URL changes no published file, and other commands use the stored address", async () => {
  const site = await startLinkedSite(5);
  onTestFinished(site.close);
  // Not the address that the server listens on, and on loopback because it is fetched to verify the files.
  const address = site.origin.replace("127.0.0.1", "localhost");
  const first = await start({ MAPWRIGHT_PUBLIC_URL: `${address}/` });
  expect(first.printed.stdout).toContain(`${address}/setup?token=`);
  await first.signalAll("SIGTERM");
  await mapwright(["add", site.origin]);
  const run = await mapwright(["run", "1", "--force"]);
  const before = await status();
  expect(before.published, run.stdout + run.stderr).not.toBeNull();
  expect(before.sitemap).toMatch(`${address}/s/`);

  const second = await start();
  await until("the start-up work", async () => !(await status()).jobs.some(({ kind }) => kind === "readdress"));
  expect(await status()).toMatchObject({ sitemap: before.sitemap, published: before.published });
  const index = await (await fetch(second.url + new URL(before.sitemap).pathname)).text();
  expect(index).toContain(`<loc>${address}/s/`);
  expect(index).not.toContain(second.url);
});

test.each([
  {
    from: "the last start's variable",
    variable: "https://a.test/",
    setting: "https://b.test",
    stored: "https://a.test",
  },
  { from: "the setting", setting: "https://b.test", live: "https://c.test", stored: "https://b.test" },
  { from: "the live version", setting: "", live: "https://c.test", stored: "https://c.test" },
  { from: "nowhere, if files name where it listened", live: "http://192.0.2.1:3000", stored: "" },
  { from: "nowhere, if files name this machine", live: "http://127.0.0.1:4000", stored: "" },
])("an upgrade from 1.0 takes the public address from $from", ({ variable = "", setting, live, stored }) => {
  unpackReleasedData(dataFolder());
  const old = new Database(dataFolder("mapwright.db"));
  const set = (key, value) =>
    old.prepare("INSERT OR REPLACE INTO Setting VALUES (?, ?)").run(key, JSON.stringify(value));
  set("last-server", { listenUrl: "http://192.0.2.1:3000", publicUrl: variable });
  if (setting !== undefined) set("public-address", setting);
  const base = `${live}/s/${old.prepare("SELECT publicId FROM Site").pluck().get()}/`;
  if (live) old.prepare("UPDATE Version SET layout = json_set(layout, '$.addressing.base', ?)").run(base);
  old.close();
  expect([configuredAddress(), appAddress()]).toEqual([stored, stored || "http://192.0.2.1:3000"]);
});
