import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { html, textFile } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { startMailServer } from "@/e2e/support/mail-server";
import { monitoredSite } from "@/e2e/support/monitored-site";
import { work } from "@/e2e/support/sample-cycle";
import { COMMAND_LINE } from "../activity/record";
import { channelsOf } from "../alerts/channels";
import { saveMailSettings } from "../alerts/mail";
import { HOUR, MINUTE } from "../base/clock";
import { sendAllAlerts } from "../pipeline/alerts";
import { checkIncidentAgain, queueDueChecks } from "../pipeline/monitoring";
import { requestCrawl, requestPublish } from "../pipeline/requests";
import { restorePause } from "../settings/restore-pause";
import { setPaused } from "../sites/edit";
import { updateSettings } from "../sites/site";
import { sql } from "../store/database/sql";
import { checkKeyPages, isCheckDue } from "./hourly";
import { markIntended } from "./intended";
import { readKeyPages } from "./key-pages";

// Failing pages are tried three times, with pauses that these tests need not wait for.
vi.mock("node:timers/promises", async (original) => {
  const timers = await original();
  return { ...timers, setTimeout: (delay, ...rest) => timers.setTimeout(Math.min(delay, 2), ...rest) };
});

freshDataFolder();
beforeEach(() => void vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true }));
afterEach(() => void vi.useRealTimers());

/** Lets the worker do what is due, a minute at a time. */
async function passMinutes(minutes) {
  for (let minute = 0; minute < minutes; minute++) {
    vi.advanceTimersByTime(MINUTE);
    await queueDueChecks();
    if (sql("SELECT 1 FROM Job WHERE state = 'queued' AND runAt <= ?").get(Date.now())) await work();
  }
}

async function checkTwice(site) {
  const after = [];
  for (let look = 0; look < 2; look++) {
    vi.advanceTimersByTime(5 * MINUTE);
    await checkKeyPages(site.site());
    after.push(site.states());
  }
  return after;
}

describe("the hourly check", () => {
  test("asks for robots.txt and each key page once an hour, and changes no page", async () => {
    const site = await monitoredSite();
    const pages = () => sql("SELECT * FROM Page").all();
    const before = pages();
    await passMinutes(15);
    site.requests.length = 0;
    await passMinutes(120);
    expect(site.requests.map(({ path }) => path)).toEqual(["/robots.txt", "/", "/about", "/robots.txt", "/", "/about"]);
    expect(pages()).toEqual(before);
  });

  test("gives 500 sites their own minutes, also after a long stop", async () => {
    const site = (await monitoredSite(1)).site();
    const copyCrawl = `INSERT INTO Crawl (siteId, kind, state, startedAt, updatedAt, finishedAt) VALUES (?, 'full', 'finished', 1, 1, 1)`;
    sql("PRAGMA foreign_keys = OFF").run();
    const sites = Array.from({ length: 500 }, (_, n) => ({ ...site, id: n + 2 }));
    for (const { id } of sites) sql(copyCrawl).run(id);
    const waiting = new Set(sites);
    const perMinute = Array.from(
      { length: 60 },
      (_, minute) =>
        [...waiting].filter((one) => isCheckDue(one, Date.now() + minute * MINUTE) && waiting.delete(one)).length,
    );
    expect(waiting.size).toBe(0);
    expect(perMinute[0]).toBeLessThan(50);
    expect(Math.max(...perMinute.slice(1))).toBeLessThan(12);
  });

  test.each([
    ["turned off", (site) => updateSettings(site.id, { monitoring: { hourlyCheck: false } })],
    ["paused", (site) => setPaused(site.site(), true)],
    ["restored from a backup", () => restorePause.set({ backupAt: 1 })],
    [
      "in its quiet hours",
      (site) => updateSettings(site.id, { speed: { quietHours: { from: "00:00", to: "23:00" } } }),
    ],
  ])("leaves a site alone that is %s", async (_, change) => {
    vi.setSystemTime("2030-01-01T02:00Z");
    const site = await monitoredSite(1);
    await change(site);
    site.requests.length = 0;
    await passMinutes(80);
    expect(site.requests).toEqual([]);
  });

  test("sees a header that a 304 would hide, and no crawl takes that for a repair", async () => {
    const site = await monitoredSite();
    let headers = {};
    site.broken["/about"] = (request) =>
      request.headers["if-none-match"]
        ? { status: 304 }
        : { headers: { etag: '"1"', ...headers }, body: html("About") };
    await site.crawl();
    headers = { "x-robots-tag": "noindex" };
    expect(await checkTwice(site)).toEqual([[], ["open noindex 1"]]);
    await site.crawl();
    expect([site.states(), site.page("/about").verdict]).toEqual([["open noindex 1"], "noindex"]);

    headers = {};
    await passMinutes(80);
    expect([site.states(), site.page("/about").verdict]).toEqual([["ended noindex 0"], "listed"]);
  });

  test("sees a robots.txt that blocks the site, and harm that its repair uncovers", async () => {
    const site = await monitoredSite();
    site.broken["/robots.txt"] = textFile("User-agent: *\nDisallow: /post\n");
    expect(await checkTwice(site)).toEqual([[], ["open robots 46"]]);
    await site.crawl();
    site.repair();
    site.harm(site.posts.slice(-6));
    expect(await checkTwice(site)).toEqual([["open robots 46"], ["ended robots 0"]]);
    await site.crawl();
    expect(site.states()).toEqual(["ended robots 0", "open noindex 6"]);
  });

  test("looks again, five minutes later, at the pages that failed in a crawl", async () => {
    const site = await monitoredSite();
    site.harm(site.posts.slice(0, 8), () => ({ status: 500 }));
    await site.crawl();
    await passMinutes(4);
    expect(site.states()).toEqual([]);
    await passMinutes(2);
    expect(site.states()).toEqual(["open unreachable 8"]);
  });

  test("takes only pages in the sitemap as key pages", async () => {
    const site = await monitoredSite(2);
    expect(readKeyPages(site.site(), [`${site.origin}/post-1`, "/post-1", "/about"])).toEqual(["/post-1", "/about"]);
    expect(() => readKeyPages(site.site(), ["/pots-1"])).toThrow(/“\/pots-1” is not in the sitemap/);
    expect(() => readKeyPages(site.site(), ["https://other.test/"])).toThrow(/another site/);
  });
});

describe("alerts", () => {
  /** A published site that names no recipient. `told` gives the subjects of the new mail. */
  async function watchedSite() {
    const mail = await startMailServer();
    onTestFinished(mail.close);
    await saveMailSettings({ ...mail.settings, recipients: ["team@example.test"] }, "right");
    const site = await monitoredSite();
    await site.publish();
    let read = 0;
    async function told() {
      await sendAllAlerts();
      const subjects = mail.messages.slice(read).map(({ subject }) => subject.replace(/.*\] /, ""));
      read = mail.messages.length;
      // Nothing here puts the published files on the site.
      return subjects.filter((subject) => !subject.includes("live"));
    }
    async function crawl() {
      vi.advanceTimersByTime(HOUR);
      await requestCrawl(site.id, COMMAND_LINE);
      await work();
      return told();
    }
    return { site, mail, told, crawl };
  }

  test("go to the default recipients once on opening and once on ending, with the first pages and a link", async () => {
    const { site, mail, told, crawl } = await watchedSite();
    site.harm(site.posts.slice(0, 12));
    expect(await crawl()).toEqual(["Incident: 12 pages became noindex"]);
    const opening = mail.messages.find(({ subject }) => subject.includes("Incident"));
    expect(opening.to).toEqual(["team@example.test"]);
    expect(opening.body).toMatch(/\/post-1 .*noindex.*\/post-10 .*and 2 more.*\/sites\/1\/incidents\/1/s);
    site.harm(site.posts.slice(12, 14));
    expect(await crawl()).toEqual([]);

    site.repair();
    await checkIncidentAgain(site.site(), 1, COMMAND_LINE);
    await work();
    expect(await told()).toEqual(["Incident ended: 14 pages became noindex"]);
    expect(await crawl()).toEqual([]);
  });

  test("say nothing of an incident that is over before anybody could be told, and tell of the next", async () => {
    const { site, told, crawl } = await watchedSite();
    site.harm(site.posts.slice(0, 40));
    await requestCrawl(site.id, COMMAND_LINE);
    await work();
    site.repair();
    await requestCrawl(site.id, COMMAND_LINE);
    await work();
    expect([site.states(), await told()]).toEqual([["ended noindex 0"], []]);
    site.harm(site.posts.slice(0, 12));
    expect(await crawl()).toEqual(["Incident: 12 pages became noindex"]);
  });

  test("about the sample site go only to recipients that it names", async () => {
    const { site } = await watchedSite();
    const sample = () => ({ ...site.site(), sample: true });
    expect(channelsOf(sample())).toEqual([]);
    await updateSettings(site.id, { schedule: { recipients: ["me@example.test"] } });
    expect(channelsOf(sample())).toMatchObject([{ item: "me@example.test" }]);
  });

  test("tell of an incident and the hold that it causes in one message", async () => {
    const { site, crawl } = await watchedSite();
    site.harm(site.posts.slice(0, 40));
    expect(await crawl()).toEqual(["Incident: 40 pages became noindex. A publication is held"]);
    expect(await crawl()).toEqual([]);
    site.repair();
    await site.crawl();
    expect(await crawl()).toEqual(["Incident ended: 40 pages became noindex"]);
  });

  test("give no all-clear for what is intended, and then tell of the hold that remains", async () => {
    const { site, told, crawl } = await watchedSite();
    site.harm(site.posts.slice(0, 40));
    await crawl();
    await markIntended(site.site(), site.incidents()[0], COMMAND_LINE);
    expect(await told()).toEqual([]);
    expect(await crawl()).toEqual(["A publication is held"]);
    await requestPublish(site.id, COMMAND_LINE, { force: true });
    await work();
    expect(await told()).toEqual(["The publication is no longer held"]);
  });

  test("tell once of an outage that the hourly check finds first", async () => {
    const { site, told, crawl } = await watchedSite();
    site.broken["/robots.txt"] = { status: 503 };
    await checkTwice(site);
    expect(await told()).toEqual(["Incident: 2 pages began to fail"]);
    expect(await crawl()).toEqual([]);
    site.repair();
    await checkTwice(site);
    expect(await told()).toEqual(["Incident ended: 2 pages began to fail"]);
    expect(await crawl()).toEqual([]);
  });

  test("tell once of an outage that a crawl finds first", async () => {
    const { site, told, crawl } = await watchedSite();
    site.broken["/"] = { status: 404 };
    expect(await crawl()).toEqual(["The crawl failed"]);
    expect(await checkTwice(site)).toEqual([[], ["open not-found 1"]]);
    expect(await told()).toEqual([]);
    site.repair();
    expect(await crawl()).toEqual(["Crawling works again"]);
  });
});
