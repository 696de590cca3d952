import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { createAccount } from "@/e2e/support/accounts";
import { freshDataFolder, scratchFolder } from "@/e2e/support/data-folder";
import { startLinkedSite } from "@/e2e/support/linked-site.mjs";
import { mapwright, startProgram, until } from "@/e2e/support/program.mjs";
import { cookieName } from "../auth/sessions";
import { createToken } from "../auth/tokens";
import { dataFolder } from "../base/folders";
import { sitemapUrls } from "../deliver/live-files";
import { cancelJobs } from "../jobs/queue";
import { getSite } from "../sites/site";
import { closeDatabase } from "../store/database/connection";

freshDataFolder();

const OWN_MOUNTS = ["unshare", "--map-root-user", "--mount"];
const canMount = spawnSync(OWN_MOUNTS[0], [...OWN_MOUNTS.slice(1), "true"]).status === 0;

/** Runs a command with a copy of the data folder on a small file system that only it can see. */
function onSmallDisk(bytes) {
  const disk = scratchFolder();
  const script = `mount -t tmpfs -o size=${bytes} none "$0" && cp -a "${dataFolder()}/." "$0" && exec "$@"`;
  return { disk, options: { through: [...OWN_MOUNTS, "sh", "-c", script, disk], env: { MAPWRIGHT_DATA: disk } } };
}

/** Publishes a site, and gives the function that starts a server on it. */
async function install(web) {
  onTestFinished(web.close);
  await mapwright(["add", web.origin]);
  await cancelJobs(1);
  await mapwright(["run", "1", "--force"]);
  const user = await createAccount("administrator");
  const headers = {
    cookie: `${cookieName(false)}=${encodeURIComponent(user.token)}`,
    authorization: `Bearer ${await createToken(user, "Test")}`,
  };
  const sitemap = new URL(sitemapUrls(getSite(1))[0]).pathname;
  closeDatabase();
  return async (options) => {
    const app = await startProgram(["--port", "0"], options);
    onTestFinished(() => app.signalAll("SIGKILL"));
    const ask = (path, init) => fetch(app.url + path, { headers, ...init });
    const read = async (path, init) => (await ask(path, init)).text();
    return { ...app, ask, read, sitemap };
  };
}

async function expectFullButServing(app) {
  const dashboard = await app.read("/");
  expect(dashboard).toContain("disk is full");
  expect(dashboard).not.toContain("All clear");
  expect(await app.read("/sign-in", { headers: {} })).toContain("disk is full");
  expect(await app.read(app.sitemap)).toContain("<sitemapindex");
}

test.skipIf(!canMount)(
  "a disk that fills during a crawl is named, files are served, and the crawl goes on",
  async () => {
    const web = await startLinkedSite(20, { delay: 50 });
    const start = await install(web);
    const { disk, options } = onSmallDisk(16e6);
    const app = await start(options);
    const filler = `/proc/${app.pidOf("launcher")}/root${disk}/filler`;
    expect(await app.read("/")).not.toContain("disk is full");

    const job = await (await app.ask("/api/v1/sites/1/crawl", { method: "POST" })).json();
    const state = async () => (await (await app.ask(`/api/v1/sites/1/jobs/${job.id}`)).json()).state;
    await until("the crawl to begin", async () => (await state()) === "running");
    expect(() => fs.writeFileSync(filler, Buffer.alloc(16e6))).toThrow("ENOSPC");
    await until("the crawl to fail", () => /"job.failed".*"kind":"crawl"/.test(app.printed.stderr));
    await expectFullButServing(app);

    fs.rmSync(filler);
    await until("the crawl to end", async () => (await state()) === "done");
    expect(await app.read("/")).not.toContain("disk is full");
    expect(app.printed.stderr).not.toContain("process.restarted");
  },
);

test("with a limit on the size of files, the server still starts, says so and serves", async () => {
  const start = await install(await startLinkedSite(3));
  // Room for SQLite's index of its log, and for no more than a few writes.
  await expectFullButServing(await start({ through: ["prlimit", "--fsize=32768"] }));
});

test.skipIf(!canMount)("a daily backup is not what fills the disk", async () => {
  await createAccount("administrator");
  closeDatabase();
  const { options } = onSmallDisk(2.5 * fs.statSync(dataFolder("mapwright.db")).size);
  const result = await mapwright(["backup", "--daily"], options);
  expect(result).toMatchObject({ code: 1, stderr: expect.stringMatching(/A backup needs .* of free space/) });
});
