import fs from "node:fs";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { EDITOR, website } from "@/e2e/engines/website";
import { freshDataFolder, scratchFolder } from "@/e2e/support/data-folder";
import { serve } from "@/e2e/support/loopback";
import { startMailServer } from "@/e2e/support/mail-server";
import { work } from "@/e2e/support/sample-cycle";
import { deliverBy } from "@/e2e/support/versions";
import { COMMAND_LINE } from "../activity/record";
import { saveMailSettings } from "../alerts/mail";
import { sendAllAlerts } from "../pipeline/alerts";
import { requestCrawl, requestDelivery, requestPublish } from "../pipeline/requests";
import { runPipeline } from "../pipeline/run";
import { adoptSite } from "../sites/register";
import { updateSettings } from "../sites/site";
import { removeCredential } from "../submit/accounts/credentials";

freshDataFolder();

const PAGES = Object.fromEntries(["a", "b", "c", "d"].map((name) => [`/${name}`, `The page called ${name}`]));
let web: Awaited<ReturnType<typeof website>>;
let mail: Awaited<ReturnType<typeof startMailServer>>;

beforeEach(async () => {
  mail = await startMailServer();
  onTestFinished(mail.close);
  await saveMailSettings(mail.settings, "right");
  web = await website(serve, { pages: PAGES });
  await adoptSite(web.id);
  await updateSettings(web.id, { schedule: { recipients: ["team@example.test"] } });
});

/** The headlines that went out since it was last asked. It looks twice, so that a repeat would show. */
async function alerts() {
  await sendAllAlerts();
  await sendAllAlerts();
  return mail.messages.splice(0).map(({ subject }) => subject.replace(/.*\] /, ""));
}

async function alertsAfter(request) {
  await request(web.id, EDITOR);
  await work();
  return alerts();
}

function losePages() {
  for (const path of Object.keys(PAGES)) web.overrides.set(path, null);
}

test("a held publication is told once, and once more when the site is mended", async () => {
  losePages();
  expect(await alertsAfter(requestCrawl)).toEqual(["A publication is held"]);
  expect(await alertsAfter(requestCrawl)).toEqual([]);
  web.overrides.clear();
  expect(await alertsAfter(requestCrawl)).toEqual(["The publication is no longer held"]);
});

test("changes that await approval are not said to be dealt with when the guard holds them", async () => {
  await updateSettings(web.id, { schedule: { publishing: "editor" } });
  losePages();
  expect(await alertsAfter(requestCrawl)).toEqual(["Changes await approval"]);
  expect(await alertsAfter(requestPublish)).toEqual(["A publication is held"]);
  expect(await alertsAfter((id, actor) => requestPublish(id, actor, { force: true }))).toEqual([
    "Nothing awaits approval any more",
    "The publication is no longer held",
  ]);
});

test("files that differ are not said to be right again when their delivery fails as well", async () => {
  const folder = scratchFolder();
  await deliverBy(web.site(), { kind: "folder", path: folder });
  web.overrides.set("/sitemap-pages-1.xml", null);
  expect(await alertsAfter(requestDelivery)).toEqual(["The live files differ"]);
  fs.rmSync(folder, { recursive: true });
  expect(await alertsAfter(requestDelivery)).toEqual(["The delivery failed"]);
  fs.mkdirSync(folder);
  web.overrides.clear();
  expect(await alertsAfter(requestDelivery)).toEqual(["The live files are right again", "Delivery works again"]);
});

test("an engine's refusal is told, but not a fault that will be tried again", async () => {
  const ping = await web.on.ping();
  const alertsAfterAnswer = async (status) => {
    if (status) ping.failNext({ status });
    await web.submit();
    return alerts();
  };
  expect(await alertsAfterAnswer(503)).toEqual([]);
  expect(await alertsAfterAnswer(410)).toEqual(["A search engine needs attention"]);
  expect(await alertsAfterAnswer()).toEqual(["A search engine accepts submissions again"]);
});

test("a missing key file is part of setting up at first, and an alert once IndexNow has worked", async () => {
  await web.on.indexnow();
  const alertsWithKeyFile = async (present) => {
    if (present) web.overrides.clear();
    else web.overrides.set(`/${web.site().indexNowKey}.txt`, null);
    await web.submit();
    return alerts();
  };
  expect(await alertsWithKeyFile(false)).toEqual([]);
  expect(await alertsWithKeyFile(true)).toEqual([]);
  expect(await alertsWithKeyFile(false)).toEqual(["A search engine needs attention"]);
});

test("an account that is removed from under a site is told", async () => {
  const bing = await web.on.bing();
  await web.submit();
  await removeCredential(bing.credentialId, EDITOR);
  expect(await alerts()).toEqual(["A search engine needs attention"]);
});

test("a crawl that fails under the system's cron is told like any other", async () => {
  web.overrides.set("/", null);
  await expect(runPipeline(web.site(), { actor: COMMAND_LINE })).rejects.toThrow();
  expect(await alerts()).toEqual(["The crawl failed"]);
  web.overrides.clear();
  await runPipeline(web.site(), { actor: COMMAND_LINE });
  expect(await alerts()).toEqual(["Crawling works again"]);
});
