import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { html, moved, textFile } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { monitoredSite, NOINDEX } from "@/e2e/support/monitored-site";
import { unpackReleasedData } from "@/e2e/support/released-data";
import { COMMAND_LINE } from "../activity/record";
import { resumeAfterRestore } from "../auth/restore-review";
import { DAY, MINUTE } from "../base/clock";
import { dataFolder } from "../base/folders";
import { beginCrawl, getCrawl } from "../crawl/crawls";
import { runCrawl } from "../crawl/run";
import { addRule } from "../pages/rules/rules";
import { judgeSite } from "../pages/verdicts/judge";
import { restorePause } from "../settings/restore-pause";
import { deleteSite } from "../sites/delete";
import { getSite, updateSettings } from "../sites/site";
import { needsAttention } from "../status/attention";
import { askCrawlTo, lastFinishedCrawl } from "../store/crawl/crawls";
import { sql } from "../store/database/sql";
import { laterIncidents } from "../store/monitor/incident-pages";
import { listIncidents } from "../store/monitor/incidents";
import { listRobotsBlocks, listRobotsVersions } from "../store/monitor/robots-versions";
import { saveReportedWithdrawal } from "../store/pages/withdrawals";
import { write } from "../store/transaction";
import { detectIncidents } from "./after-crawl";
import { observeCertificate } from "./certificate";
import { checkKeyPages } from "./hourly";
import { markIntended, undoIntended } from "./intended";
import { robotsDiff } from "./robots-diff";

// Failing pages are tried three times, with pauses that these tests need not wait for.
vi.mock("node:timers/promises", async (original) => {
  const timers = await original();
  return { ...timers, setTimeout: (delay, ...rest) => timers.setTimeout(Math.min(delay, 2), ...rest) };
});

freshDataFolder();
beforeEach(() => void vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true }));
afterEach(() => void vi.useRealTimers());

const ALL = { skip: 0, take: 100 };
const gone = () => ({ status: 404 });
const robots = (...paths) => textFile(`User-agent: *\n${paths.map((path) => `Disallow: ${path}\n`).join("")}`);

describe("a bad release", () => {
  test.each([
    { cause: "noindex", after: /noindex/, answer: (path) => html(path, { head: NOINDEX }) },
    {
      cause: "noindex",
      after: /x-robots-tag/i,
      answer: (path) => ({ headers: { "x-robots-tag": "none" }, body: html(path) }),
    },
    {
      cause: "not-canonical",
      after: /^Canonical: \/about$/,
      answer: (path) => html(path, { head: '<link rel="canonical" href="/about">' }),
    },
    { cause: "redirect", after: /^HTTP 302 to \/about$/, answer: () => moved("/about", 302) },
    { cause: "not-found", after: /^HTTP 410$/, answer: () => ({ status: 410 }) },
    { cause: "unreachable", after: /500/, crawls: 2, answer: () => ({ status: 500 }) },
    { cause: "unreachable", after: /403/, crawls: 5, answer: () => ({ status: 403 }) },
  ])("opens one $cause incident ($after), which its repair ends", async ({ cause, after, answer, crawls = 1 }) => {
    const site = await monitoredSite();
    const paths = site.posts.slice(0, 5);
    site.harm(paths, answer);
    for (let n = 0; n < crawls; n++) await site.crawl();
    expect(site.states()).toEqual([`open ${cause} 5`]);
    const pages = site.pagesOf(site.incidents()[0]);
    expect(pages.map(({ path }) => path)).toEqual(paths);
    expect(pages[0].after).toMatch(after);
    expect(needsAttention(site.site()).map(({ topic }) => topic)).toEqual(["incident"]);

    site.repair(paths.slice(1));
    await site.crawl();
    expect(site.states()).toEqual([`open ${cause} 1`]);
    site.repair();
    await site.check([paths[0]]);
    expect(site.states()).toEqual([`ended ${cause} 0`]);
    expect(needsAttention(site.site())).toEqual([]);
  });

  test.each([
    { name: "four pages of 48", pages: 4, opens: false },
    { name: "five pages of 60", size: 58, pages: 5, opens: true },
    { name: "a tenth of the site", size: 28, pages: 3, opens: true },
    { name: "less than a tenth", size: 29, pages: 3, opens: false },
    { name: "a threshold that was lowered", pages: 2, monitoring: { incidentPages: 2 }, opens: true },
    { name: "a page in every menu", paths: ["/about"], opens: true },
    { name: "the home page", paths: ["/"], opens: true },
    { name: "a chosen key page", pages: 1, monitoring: { keyPages: ["/post-1"] }, opens: true },
    {
      name: "a page that the chosen ones replace",
      paths: ["/about"],
      monitoring: { keyPages: ["/post-1"] },
      opens: false,
    },
  ])("on $name: $opens", async ({ size, pages, paths, monitoring, opens }) => {
    const site = await monitoredSite(size, { monitoring });
    site.harm(paths ?? site.posts.slice(0, pages));
    await site.crawl();
    expect(site.incidents()).toHaveLength(opens ? 1 : 0);
  });

  test("adds up over quick checks, and is seen though an edit stored the verdicts first", async () => {
    const site = await monitoredSite();
    site.harm(site.posts.slice(0, 5));
    for (const path of site.posts.slice(0, 4)) await site.check([path]);
    expect(site.states()).toEqual([]);
    sql("UPDATE Page SET noindex = 'noindex' WHERE path = '/post-5'").run();
    await judgeSite(site.site());
    await site.crawl();
    expect(site.states()).toEqual(["open noindex 5"]);
  });
});

test("only a repair that was seen ends an incident", async () => {
  const site = await monitoredSite();
  const paths = site.posts.slice(0, 5);
  site.harm(paths);
  await site.crawl();

  // The cause changes, nothing links to the pages any more, and months pass.
  site.harm(paths, gone);
  site.broken["/"] = html("Home", { links: ["/about", ...site.posts.slice(5)] });
  for (let month = 0; month < 4; month++) {
    await site.crawl();
    vi.advanceTimersByTime(31 * DAY);
  }
  const bothOpen = ["open noindex 5", "open not-found 5"];
  expect(site.states()).toEqual(bothOpen);
  expect(site.pagesOf(site.incidents()[0])[0]).toMatchObject({ before: "Indexable", after: "HTTP 404", isKnown: true });

  await addRule(site.site(), { pattern: "/post-1", action: "exclude" }, COMMAND_LINE);
  site.harm(paths, () => ({ status: 503 }));
  await site.crawl();
  expect(site.states()).toEqual(bothOpen);

  site.repair(paths);
  await site.crawl({ maxPages: 1 });
  await site.crawl({ onProgress: ({ id }) => askCrawlTo(id, "stop") });
  expect(site.states()).toEqual(bothOpen);

  await site.crawl();
  expect(site.states()).toEqual(["ended noindex 0", "ended not-found 0"]);
  await deleteSite(site.id);
  expect(sql("SELECT * FROM IncidentPage").all()).toEqual([]);
});

test("what editors exclude, set, schedule or unpublish is no incident", async () => {
  const site = await monitoredSite();
  site.broken["/robots.txt"] = textFile("User-agent: Bingbot\nDisallow: /post-2\n");
  await site.crawl();
  await addRule(site.site(), { pattern: "/post-1*", action: "exclude" }, COMMAND_LINE);
  await updateSettings(site.id, { listing: { robotsAgent: "Bingbot" } });
  site.harm(site.posts.filter((path) => path.startsWith("/post-1")));
  const unpublished = site.posts.slice(40);
  await write(() => unpublished.map((path) => saveReportedWithdrawal(site.id, path)));
  site.harm(unpublished, gone);
  const expired = '<meta name="robots" content="unavailable_after: 2020-01-01">';
  site.harm(site.posts.slice(29, 40), (path) => site.html(path, expired));
  await site.crawl();
  expect(site.listed()).toHaveLength(48 - 39);
  expect(site.states()).toEqual([]);
});

test("what is marked as intended stays so until it is repaired, and can be undone", async () => {
  const site = await monitoredSite();
  const paths = site.posts.slice(0, 6);
  site.harm(paths);
  await site.crawl();
  const [incident] = site.incidents();
  await expect(markIntended(site.site(), { ...incident, total: 5 }, COMMAND_LINE)).rejects.toThrow(/More pages/);
  await markIntended(site.site(), incident, COMMAND_LINE);
  await undoIntended(site.site(), { incidentId: incident.id, supersededIds: [] });
  expect(site.states()).toEqual(["open noindex 6"]);

  await markIntended(site.site(), incident, COMMAND_LINE);
  await site.crawl();
  site.harm(paths, gone);
  await site.crawl();
  expect(site.states()).toEqual(["intended noindex 6"]);
  expect(needsAttention(site.site())).toEqual([]);

  site.repair();
  await site.crawl();
  site.harm(paths);
  await site.crawl();
  expect(site.states()).toEqual(["intended noindex 0", "open noindex 6"]);
});

test("accepting what pages have become closes the incident that they came from, if it has no others", async () => {
  const site = await monitoredSite();
  const paths = site.posts.slice(0, 6);
  const accept = (index) => markIntended(site.site(), site.incidents()[index], COMMAND_LINE);
  const undo = (id) =>
    undoIntended(site.site(), JSON.parse(sql("SELECT undo FROM Activity WHERE id = ?").get(id).undo));
  site.harm(paths);
  await site.crawl();
  site.harm(paths.slice(1), gone);
  await site.crawl();
  const later = site.incidents().map((incident) => laterIncidents(incident).map(({ cause }) => cause));
  expect(later).toEqual([["not-found"], []]);
  let undoId = await accept(1);
  expect(site.states()).toEqual(["open noindex 6", "intended not-found 5"]);
  await undo(undoId);

  site.repair([paths[0]]);
  await site.crawl();
  undoId = await accept(0);
  expect(site.states()).toEqual(["intended noindex 5", "open not-found 5"]);
  await undo(undoId);
  undoId = await accept(1);
  expect(site.states()).toEqual(["intended noindex 5", "intended not-found 5"]);
  await undo(undoId);
  expect(site.states()).toEqual(["open noindex 5", "open not-found 5"]);
});

describe("after a restore", () => {
  async function resumeAfter(gap) {
    await restorePause.set({ backupAt: Date.now() });
    vi.advanceTimersByTime(gap);
    await resumeAfterRestore(COMMAND_LINE);
  }

  test("pages that were deleted or moved over the weeks since are no incident, and the next loss is one", async () => {
    const site = await monitoredSite();
    await resumeAfter(40 * DAY);
    site.harm(site.posts.slice(0, 6), gone);
    site.harm(site.posts.slice(6, 12), () => moved("/about"));
    await site.crawl();
    expect(site.states()).toEqual([]);
    vi.advanceTimersByTime(DAY);
    site.harm(site.posts.slice(12, 17), gone);
    await site.crawl();
    expect(site.states()).toEqual(["open not-found 5"]);
  });

  test.each([
    { what: "a recent backup", gap: 60 * MINUTE, answer: gone, also: [], state: "open not-found 6" },
    { what: "a lost key page", gap: 40 * DAY, answer: gone, also: ["/about"], state: "open not-found 7" },
    { what: "noindex", gap: 40 * DAY, answer: undefined, also: [], state: "open noindex 6" },
  ])("$what still opens one", async ({ gap, answer, also, state }) => {
    const site = await monitoredSite();
    await resumeAfter(gap);
    site.harm([...site.posts.slice(0, 6), ...also], answer);
    await site.crawl();
    expect(site.states()).toEqual([state]);
  });

  test.each([
    { since: "repaired", states: [] },
    { since: "left", states: ["open noindex 6"] },
  ])("harm that the backup had read and that was $since is judged by a new reading", async ({ since, states }) => {
    const site = await monitoredSite();
    site.harm(site.posts.slice(0, 6));
    const crawlId = await beginCrawl(site.site(), { kind: "full" });
    await runCrawl(site.site(), crawlId, {});
    await resumeAfter(40 * DAY);
    if (since === "repaired") site.repair();
    await detectIncidents(site.site(), getCrawl(crawlId));
    expect(site.states()).toEqual([]);
    await site.crawl();
    expect(site.states()).toEqual(states);
  });
});

test("each version of robots.txt is kept with what it newly blocks, whichever pages a check fetches", async () => {
  const site = await monitoredSite();
  const blockedByVersion = () => listRobotsVersions(site.id, ALL).rows.map(({ blocked }) => blocked);
  site.broken["/robots.txt"] = robots("/post-46");
  await site.crawl();
  site.broken["/robots.txt"] = robots("/post-46", "/post-4");
  await site.check(["/about"]);
  expect(site.states()).toEqual(["open robots 7"]);
  expect(blockedByVersion()).toEqual([7, 1, 0]);
  const [latest] = listRobotsVersions(site.id, ALL).rows;
  expect(listRobotsBlocks(latest.id, ALL).rows[0]).toMatchObject({ path: "/post-4", line: "Disallow: /post-4" });

  // Neither a comment nor a firewall is a new version.
  site.broken["/robots.txt"].body += "# Made at 12:00\n";
  await site.crawl();
  site.broken["/robots.txt"] = { status: 403 };
  await site.crawl();
  expect([site.states(), blockedByVersion()]).toEqual([["open robots 7"], [7, 1, 0]]);

  site.broken["/robots.txt"] = robots("/post-46");
  await site.crawl();
  expect([site.states(), blockedByVersion()]).toEqual([["ended robots 0"], [0, 7, 1, 0]]);
  expect(robotsDiff("a\r\nb\r\n", "a\nc\n").map(({ text }) => text)).toEqual(["  a", "- b", "+ c"]);
});

test("a certificate is an incident from 14 days before it expires until it is renewed", async () => {
  const site = await monitoredSite(1);
  const issued = (days) => ({ validFrom: Date.now(), validTo: Date.now() + days * DAY });
  const see = async (certificate, daysLater = 0) => {
    vi.advanceTimersByTime(daysLater * DAY);
    await observeCertificate(site.site(), certificate);
    return site.incidents().map(({ state }) => state);
  };
  const first = issued(90);
  expect(await see(first, 75)).toEqual([]);
  expect(await see(first, 2)).toEqual(["open"]);
  await site.crawl();
  expect(await see(first, 10)).toEqual(["open"]);
  const shortLived = issued(6);
  expect(await see(shortLived)).toEqual(["ended"]);
  expect(await see(shortLived, 4)).toEqual(["ended"]);
  expect(await see(shortLived, 1.5)).toEqual(["ended", "open"]);
  await markIntended(site.site(), site.incidents()[1], COMMAND_LINE);
  expect(await see(shortLived)).toEqual(["ended", "intended"]);
});

test("an upgrade opens no incident for what was lost before it", async () => {
  unpackReleasedData(dataFolder());
  await detectIncidents(getSite(1), lastFinishedCrawl(1));
  expect(sql("SELECT 1 FROM Page WHERE verdict IN ('noindex', 'robots')").all()).not.toEqual([]);
  expect(listIncidents([1], ALL).total).toBe(0);
  expect(listRobotsVersions(1, ALL).rows).toMatchObject([{ blocked: 0, confirmed: 1 }]);
});

test("30 crawls of healthy sites, with ordinary edits and passing hiccups, raise nothing", async () => {
  for (const size of [28, 44]) {
    const site = await monitoredSite(size);
    for (let day = 0; day < 15; day++) {
      const [deleted, renamed, hidden] = site.posts.splice(0, 3);
      site.posts.push(`/new-${day}`, `/newer-${day}`, `${renamed}-2`);
      site.broken[renamed] = moved(`${renamed}-2`);
      site.harm([hidden]);
      site.broken["/about"] = site.html("/about", "", `<p>Edition ${day}.</p>`);
      site.broken["/robots.txt"] = robots(`/cart-${day % 3}`);
      await site.check([deleted, renamed]);

      // Key pages and a fifth of the rest fail for a whole crawl; on other days, a key page fails for one hourly check.
      const flaky = day % 3 === 0 ? ["/about", ...site.posts.filter((_, n) => n % 5 === 0)] : [];
      site.harm(flaky, () => ({ status: [500, 403][day % 2] }));
      await site.crawl();
      site.repair(flaky);
      const hiccup = {
        "/about": [gone(), { status: 500 }][day % 2],
        "/robots.txt": [robots("/"), { status: 503 }][day % 2],
      };
      for (const [path, answer] of Object.entries(hiccup)) {
        vi.advanceTimersByTime(5 * MINUTE);
        await checkKeyPages(site.site());
        const usual = site.broken[path] ?? site.html(path);
        site.broken[path] = answer;
        vi.advanceTimersByTime(60 * MINUTE);
        await checkKeyPages(site.site());
        site.broken[path] = usual;
      }
      await checkKeyPages(site.site());
      vi.advanceTimersByTime(DAY / 2);
    }
    expect(site.states()).toEqual([]);
    expect(needsAttention(site.site())).toEqual([]);
  }
  expect(sql("SELECT 1 FROM Change WHERE kind = 'removed'").all()).toHaveLength(90);
}, 240_000);
