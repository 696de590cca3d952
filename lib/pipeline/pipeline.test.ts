import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createAccount } from "@/e2e/support/accounts";
import { serve } from "@/e2e/support/loopback";
import { startMailServer } from "@/e2e/support/mail-server";
import { crawledSample, EDITOR, work } from "@/e2e/support/sample-cycle";
import { COMMAND_LINE } from "../activity/record";
import { saveMailSettings } from "../alerts/mail";
import { updateScheduleSecrets } from "../alerts/webhooks";
import { setWantsDigest } from "../auth/preferences";
import { DAY, MINUTE, SECOND } from "../base/clock";
import { deliveryState } from "../deliver/state";
import { readStored } from "../files/store";
import { withLock } from "../jobs/lock";
import { chooseUrls } from "../pages/choices/choices";
import { versionFiles } from "../publish/versions/versions";
import { writeSamplePage } from "../sample/pages";
import { serveSample, stopServingSample } from "../sample/sample";
import { crawlLock } from "../sites/delete";
import { saveAccess, setAllowPrivate, setPaused } from "../sites/edit";
import { updateSettings } from "../sites/site";
import { needsAttention } from "../status/attention";
import { sendDueDigests } from "../status/digest";
import { siteProgress } from "../status/progress";
import { siteWork } from "../status/work";
import { latestCrawl } from "../store/crawl/crawls";
import { sql } from "../store/database/sql";
import { sendAllAlerts } from "./alerts";
import { interruptCrawl } from "./crawling";
import { receiveHook, renewHook } from "./hook";
import { checkAllLiveFiles } from "./live-files";
import { moveAndCrawl } from "./move-site";
import { requestCrawl, requestPublish, requestSubmit } from "./requests";
import { runPipeline } from "./run";
import { runSchedules } from "./schedule";

const { site, read, received } = crawledSample();

const editRye = () => writeSamplePage(site(), { path: "/breads/rye/", title: "Black rye", text: "Now £4.30." });
const pushed = async () => (await received()).indexNow.flatMap(({ urls }) => urls.map((url) => new URL(url).pathname));
const topics = () => needsAttention(site()).map(({ topic }) => topic);
const next = async () => {
  const progress = await siteProgress(site(), siteWork(site().id));
  const step = Object.values(progress).find(({ state, next }) => state !== "done" && next)?.next;
  return (step?.button ?? step?.link)?.label;
};

async function press(request) {
  await request(site().id, EDITOR);
  await work();
}

async function wait(time) {
  await runSchedules();
  vi.advanceTimersByTime(time);
  await runSchedules();
  await work();
}

async function goLive() {
  await press(requestPublish);
  await press(requestSubmit);
}

async function mailServer() {
  const mail = await startMailServer();
  onTestFinished(mail.close);
  await saveMailSettings(mail.settings, "right");
  await updateSettings(site().id, { schedule: { recipients: ["team@example.test"] } });
  return mail.messages;
}

test("the overview leads an editor round the loop, and no engine hears anything before Submit", async () => {
  expect(await next()).toBe("Preview & Publish");
  await press(requestPublish);
  expect([await next(), await pushed()]).toEqual(["Submit", []]);
  await press(requestSubmit);
  expect([await next(), await pushed()]).toEqual([undefined, ["/"]]);
  await editRye();
  await press(requestCrawl);
  expect([site().liveVersion, await next(), await pushed()]).toEqual([2, "Submit", ["/"]]);
});

test("the schedule never makes the first publication", async () => {
  await wait(DAY);
  expect([site().liveVersion, topics()]).toEqual([null, ["approval"]]);
  expect(latestCrawl(site().id).startedAt).toBe(Date.now());
});

test("a scheduled run takes a change all the way to the engines, then calls the heartbeat", async () => {
  await goLive();
  const beats: string[] = [];
  const url = await serve((request, response) => response.end(String(beats.push(request.url))));
  await updateScheduleSecrets(site().id, { heartbeat: { url: `${url}/ping/1`, allowPrivate: true } });
  await editRye();
  await wait(DAY);
  expect((await pushed()).sort()).toEqual(["/", "/breads/", "/breads/rye/"]);
  expect([beats, topics()]).toEqual([["/ping/1"], []]);
});

test("a page that a hook names is in the feeds and at the engines seconds later", async () => {
  await goLive();
  vi.advanceTimersByTime(MINUTE);
  await editRye();
  const token = new URL((await renewHook(site())).signedAddress).searchParams.get("token");
  await receiveHook({ publicId: site().publicId, token, body: Buffer.from('{"urls": ["/breads/rye/"]}') });
  await wait(5 * SECOND);
  expect(await read("/rss.xml")).toContain("Black rye");
  expect(await pushed()).toEqual(["/", "/breads/rye/"]);
});

test("the news check finds an article that the home page links to, without a full crawl", async () => {
  await goLive();
  const { id } = latestCrawl(site().id);
  const path = await writeSamplePage(site(), { section: "/news/", title: "Flood warning", text: "We close early." });
  await wait(15 * MINUTE);
  expect(await read("/sitemap-news-1.xml")).toContain("Flood warning");
  expect(await pushed()).toContain(path);
  expect(latestCrawl(site().id).id).toBe(id);
});

test("a site that waits for an editor gets its exclusions, but nothing that a crawl saw", async () => {
  await goLive();
  await updateSettings(site().id, { schedule: { publishing: "editor" } });
  await wait(MINUTE);
  await press(requestCrawl);
  expect(topics()).toEqual([]);
  await editRye();
  await chooseUrls(site(), { paths: ["/gallery/"] }, { kind: "exclude" }, EDITOR);
  await wait(DAY);
  expect(await read("/sitemap.html")).not.toMatch(/Black rye|gallery/);
  expect(topics()).toEqual(["approval"]);
  await press(requestPublish);
  expect(await read("/sitemap.html")).toContain("Black rye");
  expect(topics()).toEqual([]);
});

test("a scheduled crawl that meets a passing fault is tried again, and nobody is alerted", async () => {
  await goLive();
  const messages = await mailServer();
  stopServingSample();
  await wait(DAY);
  await sendAllAlerts();
  expect(topics()).toEqual(["crawl"]);
  await serveSample();
  await wait(5 * SECOND);
  await sendAllAlerts();
  expect([topics(), messages]).toEqual([[], []]);
});

test("a lasting fault is alerted once, chased daily, and cleared when it is mended", async () => {
  await goLive();
  const messages = await mailServer();
  const day = async () => {
    await wait(DAY);
    await sendAllAlerts();
    await sendAllAlerts();
    return messages.splice(0).map(({ subject }) => subject.replace(/.*\] /, ""));
  };
  await setAllowPrivate(site(), false);
  expect(await day()).toEqual(["The crawl failed"]);
  expect(await day()).toEqual(["Scheduled publications were missed"]);
  expect(await day()).toEqual(["Scheduled publications were missed"]);
  expect(site().liveVersion).toBe(1);
  await setAllowPrivate(site(), true);
  expect(await day()).toEqual(["Crawling works again", "Scheduled publications are back on time"]);
});

test("files that are not live are looked at again, and live ones daily", async () => {
  stopServingSample();
  await press(requestPublish);
  expect(deliveryState(site()).status).not.toBe("live");
  await serveSample();
  await updateSettings(site().id, { schedule: { frequency: "off" } });
  await wait(15 * SECOND);
  expect(deliveryState(site()).status).toBe("live");
  vi.advanceTimersByTime(DAY);
  await checkAllLiveFiles();
  await work();
  expect(deliveryState(site()).checkedAt).toBe(Date.now());
});

describe("a full crawl", () => {
  const fullCrawls = () => sql("SELECT count(*) FROM Crawl WHERE kind = 'full'").pluck().get();

  test("waits for one that the command line is running", async () => {
    await withLock(crawlLock(site().id), () => press(requestCrawl));
    expect([fullCrawls(), siteWork(site().id).crawl.state]).toEqual([1, "later"]);
    await wait(10 * SECOND);
    expect(fullCrawls()).toBe(2);
  });

  test("sits out the quiet hours and goes on by itself", async () => {
    await updateSettings(site().id, { speed: { quietHours: { from: "11:00", to: "12:30" } } });
    await press(requestCrawl);
    expect(siteWork(site().id).crawl).toMatchObject({ state: "later", runAt: Date.parse("2027-01-04T12:30Z") });
    await wait(30 * MINUTE);
    expect([fullCrawls(), latestCrawl(site().id).complete]).toEqual([2, true]);
  });

  test("that waits can be paused for good, or stopped, which publishes nothing", async () => {
    await goLive();
    await editRye();
    await updateSettings(site().id, {
      schedule: { newsMinutes: 0 },
      speed: { quietHours: { from: "11:00", to: "12:30" } },
    });
    await press(requestCrawl);
    await interruptCrawl(site(), "pause", EDITOR);
    await wait(30 * MINUTE);
    expect([latestCrawl(site().id).state, await next()]).toEqual(["paused", "Resume Crawl"]);
    await interruptCrawl(site(), "stop", EDITOR);
    await work();
    expect(latestCrawl(site().id)).toMatchObject({ state: "finished", cutShortBy: "stopped" });
    expect(site().liveVersion).toBe(1);
  });
});

test("a cycle from the command line does the same, unless the site is paused", async () => {
  expect(await runPipeline(site(), { actor: COMMAND_LINE })).toMatchObject({
    publication: "waiting",
    submission: undefined,
  });
  await goLive();
  await editRye();
  expect(await runPipeline(site(), { actor: COMMAND_LINE })).toMatchObject({
    publication: { outcome: "published" },
    delivery: { status: "live" },
    submission: { outcome: "sent" },
  });
  await setPaused(site(), true);
  await expect(runPipeline(site(), { actor: COMMAND_LINE })).rejects.toThrow("is paused");
});

test("access is warned of two weeks before it expires", async () => {
  await goLive();
  await saveAccess(site(), { user: "ed", password: "s3cret", headers: "", expiresAt: Date.now() + 15 * DAY });
  const causes = [0, 1, 14].map((days) => {
    vi.advanceTimersByTime(days * DAY);
    return needsAttention(site())[0]?.cause;
  });
  expect(causes).toEqual([undefined, "expiring", "expired"]);
});

test("the digest goes once a week, to each user who has a site and wants it", async () => {
  await goLive();
  const messages = await mailServer();
  const member = await createAccount("viewer", [site().id]);
  await createAccount("editor");
  await setWantsDigest((await createAccount("editor", [site().id])).id, false);
  for (let day = 0; day < 9; day++) {
    await sendDueDigests();
    vi.advanceTimersByTime(DAY);
  }
  expect(messages).toMatchObject([{ to: [member.email], subject: "Your week in Mapwright: all is well" }]);
  expect(messages[0].body).toContain("Millrace Bakery (sample): 36 URLs in sitemap");
});

test.each([
  { rule: "greylisted", tries: 2, arrived: 1 },
  { rule: "unknown", tries: 1, arrived: 0 },
])("the digest for a user who is $rule is tried again only if that can help", async ({ rule, tries, arrived }) => {
  const mail = await startMailServer();
  onTestFinished(mail.close);
  await saveMailSettings(mail.settings, "right");
  mail.rules[rule].add((await createAccount("viewer", [site().id])).email);
  await sendDueDigests();
  vi.advanceTimersByTime(7 * DAY);
  for (let turn = 0; turn < 3; turn++) await sendDueDigests();
  expect([mail.seen.connections, mail.messages.length]).toEqual([tries, arrived]);
});

test.each([
  { to: "/", pages: undefined },
  { to: "/bakery/", pages: "moved" },
])("a move to $to on another host keeps every date and choice", async ({ to, pages }) => {
  await chooseUrls(site(), { paths: ["/gallery/"] }, { kind: "exclude" }, EDITOR);
  await goLive();
  const old = site().url;
  const before = await read("/sitemap-pages-1.xml");
  const origin = await serve(async (request, response) => {
    const answer = await fetch(old + request.url.replace(to, "/").slice(1), { redirect: "manual" });
    const moved = (text) => text.replaceAll(old, origin + to).replace(/(="|^|: )\//gm, `$1${to}`);
    const location = answer.headers.get("location");
    const headers = {
      "content-type": answer.headers.get("content-type"),
      ...(location && { location: moved(location) }),
    };
    response.writeHead(answer.status, headers).end(moved(await answer.text()));
  });
  vi.advanceTimersByTime(MINUTE);
  await moveAndCrawl(site(), { address: origin + to, folder: to, pages, allowPrivate: true }, EDITOR);
  await work();
  const dates = (xml, root) => xml.replaceAll(root, "/").match(/<loc>.*?<\/loc>\s*(<lastmod>.*?<\/lastmod>)?/g);
  const after = readStored(versionFiles(site().id, site().liveVersion).find(({ kind }) => kind === "pages").hash);
  expect(after.toString()).not.toContain(old);
  expect(dates(after.toString(), origin + to).sort()).toEqual(dates(before, old).sort());
});
