import fs from "node:fs";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { EDITOR, website } from "@/e2e/engines/website";
import { createAccount } from "@/e2e/support/accounts";
import { freshDataFolder, scratchFolder } from "@/e2e/support/data-folder";
import { serve } from "@/e2e/support/loopback";
import { startMailServer } from "@/e2e/support/mail-server";
import { work } from "@/e2e/support/sample-cycle";
import { freePort } from "@/e2e/support/servers/program";
import { deliverBy } from "@/e2e/support/versions";
import { COMMAND_LINE } from "../activity/record";
import { saveMailSettings } from "../alerts/mail";
import { updateScheduleSecrets } from "../alerts/webhooks";
import { DAY, HOUR } from "../base/clock";
import { beginCrawl } from "../crawl/crawls";
import { deliveryState } from "../deliver/state";
import { sendAllAlerts } from "../pipeline/alerts";
import { interruptCrawl } from "../pipeline/crawling";
import { receiveHook, renewHook } from "../pipeline/hook";
import { requestCrawl, requestDelivery, requestLiveCheck, requestPublish, requestRestore } from "../pipeline/requests";
import { runPipeline } from "../pipeline/run";
import { runSchedules } from "../pipeline/schedule";
import { adoptSite } from "../sites/register";
import { updateSettings } from "../sites/site";
import { heldPublication } from "../store/publish/holds";
import { removeCredential } from "../submit/accounts/credentials";
import { removeEngine, switchEngine } from "../submit/engines/manage";
import { submitState } from "../submit/engines/state";
import { needsAttention } from "./attention";
import { listSites } from "./site-list";
import { siteStatuses } from "./statuses";

freshDataFolder();

const PAGES = Object.fromEntries(["a", "b", "c", "d"].map((name) => [`/${name}`, `The page called ${name}`]));
let web: Awaited<ReturnType<typeof website>>;
let failing: (path: string) => boolean;
let mail: Awaited<ReturnType<typeof startMailServer>>;

beforeEach(async () => {
  mail = await startMailServer();
  onTestFinished(mail.close);
  await saveMailSettings(mail.settings, "right");
  failing = () => false;
  const serveOrFail = (answer) =>
    serve((request, response) => (failing(request.url) ? response.writeHead(500).end() : answer(request, response)));
  web = await website(serveOrFail, { pages: PAGES });
  await adoptSite(web.id);
  // No incident opens, so that the other alerts are seen by themselves. lib/monitor tests them together.
  const monitoring = { incidentPages: 1000, incidentPercent: 100, keyPages: ["/"] };
  await updateSettings(web.id, { monitoring, schedule: { recipients: ["team@example.test"] } });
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
  expect(await alertsAfter(requestDelivery)).toEqual(["The sitemaps are not live"]);
  fs.rmSync(folder, { recursive: true });
  expect(await alertsAfter(requestDelivery)).toEqual(["The delivery failed"]);
  fs.mkdirSync(folder);
  web.overrides.clear();
  expect(await alertsAfter(requestDelivery)).toEqual(["The live sitemaps are right again", "Delivery works again"]);
});

test("an engine's refusal is told, but not a fault that will be tried again", async () => {
  const ping = await web.on.ping();
  const alertsAfterAnswer = async (status) => {
    if (status) ping.failNext({ status });
    await web.submit();
    return alerts();
  };
  expect(await alertsAfterAnswer(503)).toEqual([]);
  expect(await alertsAfterAnswer(410)).toEqual(["Submitting to a search engine fails"]);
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
  expect(await alertsWithKeyFile(false)).toEqual(["Submitting to a search engine fails"]);
});

test("an account that is removed from under a site is told", async () => {
  const bing = await web.on.bing();
  await web.submit();
  await removeCredential(bing.credentialId, EDITOR);
  expect(await alerts()).toEqual(["Submitting to a search engine fails"]);
});

test("a crawl that fails under the system's cron is told like any other", async () => {
  web.overrides.set("/", null);
  await expect(runPipeline(web.site(), { actor: COMMAND_LINE })).rejects.toThrow();
  expect(await alerts()).toEqual(["The crawl failed"]);
  web.overrides.clear();
  await runPipeline(web.site(), { actor: COMMAND_LINE });
  expect(await alerts()).toEqual(["Crawling works again"]);
});

const stateOf = (name) => siteStatuses(web.site()).find(({ subject }) => subject === name)?.state;
const subjects = () => needsAttention(web.site()).map(({ subject }) => subject);

function useClock() {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
}

describe("only a success of the same thing ends a problem", () => {
  test.each(["stop", "pause"])("not a crawl that is told to %s while the site is still down", async (request) => {
    web.overrides.set("/", null);
    expect(await alertsAfter(requestCrawl)).toEqual(["The crawl failed"]);
    await beginCrawl(web.site(), { kind: "full" });
    await requestCrawl(web.id, EDITOR);
    await interruptCrawl(web.site(), request, EDITOR);
    await work();
    expect([await alerts(), stateOf("crawl")]).toEqual([[], "bad"]);
    web.overrides.clear();
    expect(await alertsAfter(requestCrawl)).toEqual(["Crawling works again"]);
  });

  test("not a crawl in which all but the home page answer 500", async () => {
    web.overrides.set("/", null);
    await alertsAfter(requestCrawl);
    web.overrides.clear();
    failing = (path) => path in PAGES;
    expect(await alertsAfter(requestCrawl)).not.toContain("Crawling works again");
    expect(needsAttention(web.site())[0]).toMatchObject({
      subject: "crawl",
      message: "4 of 5 URLs could not be fetched.",
    });
  });

  test("not an engine's 500, its silence, or turning it off and on", async () => {
    const ping = await web.on.ping();
    ping.failNext({ status: 403 });
    await web.submit();
    expect(await alerts()).toEqual(["Submitting to a search engine fails"]);
    for (const fault of [{ status: 500 }, "reset"]) {
      ping.failNext(fault);
      await web.submit();
      expect([await alerts(), subjects(), (await submitState(web.site())).state]).toEqual([[], ["engine"], "trouble"]);
    }
    await switchEngine(web.id, ping.id, false, EDITOR);
    expect([await alerts(), subjects(), stateOf("engine")]).toEqual([[], [], "bad"]);
    await switchEngine(web.id, ping.id, true, EDITOR);
    expect([await alerts(), subjects(), (await submitState(web.site())).state]).toEqual([[], ["engine"], "trouble"]);
    await web.submit();
    expect(await alerts()).toEqual(["A search engine accepts submissions again"]);
  });

  test("not IndexNow's taking a list before it has checked the key that it refused, nor its removal", async () => {
    const indexNow = await web.on.indexnow();
    for (const status of [403, 202]) {
      indexNow.failNext({ status });
      await web.submit();
      expect(await alerts()).toEqual(status === 403 ? ["Submitting to a search engine fails"] : []);
    }
    expect(stateOf("engine")).toBe("bad");
    await removeEngine(web.id, indexNow.id, EDITOR);
    expect([await alerts(), stateOf("engine")]).toEqual([[], undefined]);
  });

  test("not another schedule, no schedule, or publishing what an old crawl saw", async () => {
    useClock();
    web.overrides.set("/", null);
    await runSchedules();
    for (const _day of [1, 2]) {
      vi.advanceTimersByTime(DAY);
      await runSchedules();
      await work();
    }
    expect(await alerts()).toEqual(["The crawl failed", "Scheduled publications were missed"]);
    for (const frequency of ["weekly", "off", "daily"]) {
      await updateSettings(web.id, { schedule: { frequency } });
      await runSchedules();
      expect([await alertsAfter(requestPublish), stateOf("schedule")]).toEqual([[], "bad"]);
    }
    web.overrides.clear();
    expect(await alertsAfter(requestCrawl)).toEqual([
      "Crawling works again",
      "Scheduled publications are back on time",
    ]);
  });
});

test("a crawl that is stopped leaves it unknown whether crawling works", async () => {
  const user = await createAccount("administrator");
  const row = async () => (await listSites(user, { s: "" })).rows[0];
  await alertsAfter(requestCrawl);
  await alertsAfter(requestDelivery);
  expect(await row()).toMatchObject({ unchecked: false, crawlPaused: false });
  await requestCrawl(web.id, EDITOR);
  await beginCrawl(web.site(), { kind: "full" });
  await interruptCrawl(web.site(), "pause", EDITOR);
  await work();
  expect(await row()).toMatchObject({ crawlPaused: true });
  await interruptCrawl(web.site(), "stop", EDITOR);
  await work();
  expect([await alerts(), stateOf("crawl")]).toEqual([[], "unknown"]);
  expect(await row()).toMatchObject({ unchecked: true, crawlPaused: false, problems: [] });
});

test("good evidence lapses with age or with another version, and a problem never does", async () => {
  useClock();
  await alertsAfter(requestDelivery);
  expect([stateOf("live"), deliveryState(web.site()).status]).toEqual(["good", "live"]);
  vi.advanceTimersByTime(4 * DAY);
  expect([stateOf("live"), deliveryState(web.site()).status]).toEqual(["unknown", "unchecked"]);
  await alertsAfter(requestDelivery);
  web.texts["/e"] = "One more page";
  await web.republish();
  expect(stateOf("live")).toBe("unknown");
  web.overrides.set("/sitemap.xml", null);
  await alertsAfter(requestDelivery);
  vi.advanceTimersByTime(400 * DAY);
  expect([await alerts(), stateOf("live")]).toEqual([[], "bad"]);
});

test("a hook's check that fails is told, and so is the next that works", async () => {
  useClock();
  const token = new URL((await renewHook(web.site())).signedAddress).searchParams.get("token");
  async function callHook() {
    await receiveHook({ publicId: web.site().publicId, token, body: Buffer.from('{"urls": ["/a"]}') });
    vi.advanceTimersByTime(HOUR);
    await work();
    return alerts();
  }
  failing = (path) => path === "/a";
  expect(await callHook()).toEqual(["A check of changed URLs failed"]);
  failing = () => false;
  expect(await callHook()).toEqual(["Changed URLs have been checked again"]);
});

test("with SFTP down, a file that has gone shows at the first attempt, and is alerted after the last", async () => {
  useClock();
  const sftp = { kind: "sftp", host: "127.0.0.1", port: await freePort(), user: "editor" };
  await deliverBy(web.site(), sftp, { secret: { password: "unused" } });
  await alertsAfter(requestLiveCheck);
  expect([deliveryState(web.site()).status, subjects()]).toEqual(["live", []]);
  web.overrides.set("/sitemap-pages-1.xml", null);
  expect(await alertsAfter(requestDelivery)).toEqual([]);
  expect([deliveryState(web.site()).status, subjects()]).toEqual(["failed", ["delivery", "live"]]);
  for (let attempt = 2; attempt <= 7; attempt++) {
    vi.advanceTimersByTime(HOUR);
    await work();
  }
  expect(await alerts()).toEqual(["The delivery failed"]);
  await deliverBy(web.site(), { kind: "zip" });
  expect([await alerts(), subjects()]).toEqual([[], ["live"]]);
});

test("restoring a version gives up a held publication, with no all-clear", async () => {
  losePages();
  await alertsAfter(requestCrawl);
  expect(await alertsAfter((id, actor) => requestRestore(id, 1, actor))).toEqual([]);
  expect([heldPublication(web.id), subjects()]).toEqual([undefined, []]);
});

test("the heartbeat is called only after a run that ends well, and its own failure is shown", async () => {
  const monitor = { status: 200, calls: 0 };
  const url = await serve((_request, response) => response.writeHead(monitor.status).end(String(monitor.calls++)));
  await updateScheduleSecrets(web.id, { heartbeat: { url, allowPrivate: true } });
  const callsAfterRun = () => runPipeline(web.site(), { actor: COMMAND_LINE }).then(() => monitor.calls);
  web.overrides.set("/sitemap.xml", null);
  expect(await callsAfterRun()).toBe(0);
  web.overrides.clear();
  monitor.status = 404;
  expect([await callsAfterRun(), subjects()]).toEqual([1, ["heartbeat"]]);
  losePages();
  expect(await callsAfterRun()).toBe(1);
});
