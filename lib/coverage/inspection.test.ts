import { expect, test, vi } from "vitest";
import { googleError, notIndexed } from "@/e2e/engines/google";
import { EDITOR, website } from "@/e2e/engines/website";
import { numbered } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { fetchedSite } from "@/e2e/support/fetched-pages";
import { serve } from "@/e2e/support/loopback";
import { fakeClock, NOON, searchConsoleFor, workAfter } from "@/e2e/support/search-console";
import { DAY, HOUR, MINUTE, SECOND } from "../base/clock";
import { requestCoverage } from "../pipeline/coverage";
import { pauseSite } from "../pipeline/crawling";
import { checkIncidentAgain } from "../pipeline/monitoring";
import { restorePause } from "../settings/restore-pause";
import { updateSettings } from "../sites/site";
import { needsAttention } from "../status/attention";
import { urlCoverage } from "../store/coverage/urls";
import { closeDatabase } from "../store/database/connection";
import { sql } from "../store/database/sql";
import { purgeSite } from "../store/site-deletion";
import { switchEngine } from "../submit/engines/manage";
import { inspectInGoogle, inspectionsLeftToday } from "./inspect";
import { coverageHistory, indexShare, percentIndexed } from "./overview";
import { pacificMidnight } from "./pacific-time";
import { pagesToInspect } from "./priority";
import { inspectionsLeft, reserveInspection } from "./quota";
import { pruneCoverage } from "./upkeep";

freshDataFolder();
fakeClock();

const ORIGIN = "http://127.0.0.1:9";
const page = (path) => ({ path, spelling: null });
const siteOf = (count, folder = "/") =>
  fetchedSite([folder, ...numbered(count - 1, (n) => `${folder}p${n}`)], ORIGIN + folder);
const asked = (google) => google.inspected.splice(0).map(({ url }) => new URL(url).pathname);
const problems = (site) => needsAttention(site).map(({ subject }) => subject);
const incidents = () => sql("SELECT state, total FROM Incident WHERE cause = 'deindexed' AND state <> 'pending'").all();

test.each([
  { time: "2027-01-04T07:59:59Z", next: "2027-01-04T08:00:00.000Z" },
  { time: "2027-01-04T08:00:00Z", next: "2027-01-05T08:00:00.000Z" },
  { time: "2027-03-14T09:00:00Z", next: "2027-03-15T07:00:00.000Z" },
  { time: "2027-11-07T07:30:00Z", next: "2027-11-08T08:00:00.000Z" },
])("at $time, Google's day ends at $next", ({ time, next }) => {
  expect(new Date(pacificMidnight(Date.parse(time), 1)).toISOString()).toBe(next);
});

test("the sites of a property share its day, leave a tenth for people, and go on after a restart", async () => {
  const sites = [await siteOf(1500, "/a/"), await siteOf(1500, "/b/"), await siteOf(20, "/c/")];
  const google = await searchConsoleFor(sites, `${ORIGIN}/`);
  for (let round = 0; round < 30; round++) {
    await workAfter(15 * SECOND);
    if (round === 3) await closeDatabase();
  }
  const [a, b, c] = await Promise.all(sites.map(async ({ id }) => (await indexShare(id)).inspected));
  expect([a + b + c, c, google.inspected.length]).toEqual([1800, 20, 1800]);
  expect(Math.abs(a - b)).toBeLessThanOrEqual(100);

  await inspectInGoogle(sites[0], page("/a/never-crawled"));
  expect(sites.map(inspectionsLeftToday)).toEqual([199, 199, 199]);
  await purgeSite(sites[2].id);
  // Past midnight in UTC, but not in California.
  await workAfter(11 * HOUR);
  expect([google.inspected.length, inspectionsLeftToday(sites[0])]).toEqual([1801, 199]);
  await workAfter(HOUR);
  expect([google.inspected.length, google.overQuota]).toEqual([2001, []]);
}, 120_000);

test("a tenth of each minute is left for people too, and what they use is not used twice", async () => {
  const take = async (asker, count) => {
    for (let n = 0; n < count; n++) await reserveInspection("property", asker);
  };
  await take("automatic", 540);
  await expect(take("automatic", 1)).rejects.toThrow(/600 inspections a minute/);
  await take("person", 60);
  await expect(take("person", 1)).rejects.toThrow(/600 inspections a minute/);
  vi.setSystemTime(NOON + MINUTE + 1);
  await take("person", 300);
  expect(inspectionsLeft("property", "automatic")).toEqual({ day: 1100, minute: 300 });
  expect(inspectionsLeft("another", "person")).toEqual({ day: 2000, minute: 600 });
});

test("when another tool has used the day, every site of the property rests until Google's midnight", async () => {
  const sites = [await siteOf(10, "/a/"), await siteOf(10, "/b/")];
  const google = await searchConsoleFor(sites, `${ORIGIN}/`);
  google.state.inspectionsPerDay = 0;
  await expect(inspectInGoogle(sites[0], page("/a/"))).rejects.toThrow(/used up/);
  google.state.inspectionsPerDay = 2000;
  await workAfter(HOUR);
  expect([google.overQuota.length, google.inspected.length, problems(sites[1])]).toEqual([1, 0, []]);
  await workAfter(11 * HOUR);
  expect(google.inspected).toHaveLength(20);
});

test("key pages go first, then new and changed ones, and nothing is asked twice without cause", async () => {
  const web = await website(serve, { pages: Object.fromEntries(numbered(8, (n) => [`/p${n}`, `Text number ${n}`])) });
  await updateSettings(web.id, { monitoring: { keyPages: ["/p7"] } });
  const google = await web.on.google();
  await workAfter();
  expect(asked(google)).toEqual(["/p7", ...numbered(8, () => expect.any(String))]);
  await workAfter(2 * HOUR);
  expect(asked(google)).toEqual([]);

  vi.setSystemTime(NOON + 4 * DAY);
  Object.assign(web.texts, { "/p5": "Quite another text", "/new": "A new page" });
  await web.republish();
  const next = pagesToInspect(web.id, [web.pageId("/p7")], 3).map(({ path }) => path);
  expect([next[0], next.slice(1).sort()]).toEqual(["/p7", ["/new", "/p5"]]);
  await workAfter();
  expect(asked(google)).toHaveLength(10);
  await workAfter(DAY);
  expect(asked(google)).toEqual(["/p7"]);
});

test("a large site is sampled evenly, and its older verdicts are still rechecked", async () => {
  const site = await fetchedSite(
    ["a", "b", "c", "d"].flatMap((folder) => numbered(250, (n) => `/${folder}/${n}`)),
    `${ORIGIN}/`,
  );
  const google = await searchConsoleFor([site]);
  await workAfter();
  const shares = await Promise.all(["a", "b", "c", "d"].map((folder) => indexShare(site.id, `/${folder}/`)));
  expect(shares.map(({ inspected, notInspected }) => [inspected, notInspected])).toEqual(numbered(4, () => [25, 225]));
  const first = asked(google);
  await workAfter(4 * DAY);
  expect(asked(google).filter((path) => first.includes(path))).toHaveLength(50);
});

test("an answer without a verdict is never 'not indexed', and leaves an earlier verdict with its own time", async () => {
  const site = await siteOf(6);
  const google = await searchConsoleFor([site]);
  Object.assign(google.state.index, {
    [`${ORIGIN}/p1`]: null,
    [`${ORIGIN}/p2`]: { verdict: "VERDICT_UNSPECIFIED" },
    [`${ORIGIN}/p3`]: notIndexed("Duplicate", {
      googleCanonical: `${ORIGIN}/p4`,
      lastCrawlTime: "1970-01-01T00:00:00Z",
    }),
    [`${ORIGIN}/p4`]: { verdict: "PARTIAL", googleCanonical: `${ORIGIN}/%704` },
  });
  await workAfter();
  const share = await indexShare(site.id);
  expect(share).toMatchObject({ indexed: 3, notIndexed: 1, notInspected: 2, otherCanonical: 1, dropped: 0 });
  expect([percentIndexed(share), urlCoverage(site.id, "/p3").index.crawledAt]).toEqual([75, null]);

  google.failNext({ status: 200, body: {} }, (url) => url.includes("inspect"));
  vi.setSystemTime(NOON + HOUR);
  expect(await inspectInGoogle(site, page("/p5"))).toBeUndefined();
  expect(urlCoverage(site.id, "/p5").index).toMatchObject({ state: "indexed", inspectedAt: NOON });
  await workAfter();
  expect(google.inspected).toHaveLength(6);
});

test("a refusal costs one inspection, shows as a problem, and ends only when Google answers", async () => {
  const site = await siteOf(30);
  const google = await searchConsoleFor([site]);
  google.state.apiEnabled = false;
  await workAfter();
  await workAfter(MINUTE);
  expect([problems(site), inspectionsLeftToday(site), coverageHistory(site.id)]).toEqual([
    ["inspection", "clicks"],
    1999,
    [],
  ]);
  await switchEngine(site.id, google.engineIds[0], false, EDITOR);
  expect(problems(site)).toEqual([]);
  await switchEngine(site.id, google.engineIds[0], true, EDITOR);
  expect(problems(site)).toEqual(["inspection", "clicks"]);

  google.state.apiEnabled = true;
  google.failNext(googleError(500, "Internal error encountered."), (url) => url.includes("inspect"));
  await requestCoverage(site);
  await workAfter();
  expect(problems(site)).toEqual([]);
  expect(coverageHistory(site.id)).toEqual([{ day: "2027-01-04", listed: 30, indexed: 29, notIndexed: 0 }]);
});

test("pages that drop out are one incident, which ends when Google has them all again", async () => {
  const site = await siteOf(60);
  const google = await searchConsoleFor([site]);
  const drop = (...numbers) => {
    google.state.index = Object.fromEntries(numbers.map((n) => [`${ORIGIN}/p${n}`, notIndexed()]));
  };
  // These were never indexed, so they did not drop out.
  drop(50, 51, 52, 53, 54, 55);
  await workAfter();
  drop(1, 2, 3, 4, 50, 51, 52, 53, 54, 55);
  await workAfter(4 * DAY);
  expect([incidents(), (await indexShare(site.id)).dropped]).toEqual([[], 4]);
  drop(1, 2, 3, 4, 5);
  await workAfter(4 * DAY);
  expect(incidents()).toEqual([{ state: "open", total: 5 }]);

  google.state.index = { [`${ORIGIN}/p5`]: null };
  await workAfter(DAY);
  expect(incidents()).toEqual([{ state: "open", total: 5 }]);
  drop();
  await workAfter(DAY);
  expect(incidents()).toEqual([{ state: "ended", total: 5 }]);
});

test("the home page alone is an incident, also when a person's inspection finds it dropped", async () => {
  const site = await siteOf(60);
  const google = await searchConsoleFor([site]);
  await workAfter();
  google.state.index[site.url] = notIndexed();
  await inspectInGoogle(site, page("/"));
  await workAfter(SECOND);
  expect(incidents()).toEqual([{ state: "open", total: 1 }]);

  google.state.index = {};
  await checkIncidentAgain(site, sql("SELECT id FROM Incident").pluck().get(), EDITOR);
  await workAfter(SECOND);
  expect(incidents()).toEqual([{ state: "ended", total: 1 }]);
});

test("nothing is sent for a paused restore, by itself for a paused site, or of a private site to a public engine", async () => {
  const site = await siteOf(3);
  const google = await searchConsoleFor([site]);
  await restorePause.set({ backupAt: NOON });
  await workAfter();
  await expect(inspectInGoogle(site, page("/"))).rejects.toMatchObject({ problem: { kind: "paused-after-restore" } });
  await expect(requestCoverage(site)).rejects.toMatchObject({ problem: { kind: "paused-after-restore" } });
  await restorePause.set(null);
  await pauseSite(site, true, EDITOR);
  await workAfter();
  await pauseSite(site, false, EDITOR);
  // Without the administrator's tick, the stand-in's address counts as a public engine's.
  sql("UPDATE Engine SET address = ?, allowPrivate = 0").run(ORIGIN);
  await workAfter();
  await expect(inspectInGoogle(site, page("/"))).rejects.toMatchObject({ problem: { kind: "private-site" } });
  expect(needsAttention(site).map(({ cause }) => cause)).toEqual(["private-site", "private-site"]);
  expect([google.requests, inspectionsLeftToday(site)]).toEqual([[], 2000]);
});

test("verdicts are forgotten after 90 days, and when the site is published elsewhere", async () => {
  const site = await siteOf(3);
  await searchConsoleFor([site]);
  await workAfter();
  vi.setSystemTime(NOON + 91 * DAY);
  await inspectInGoogle(site, page("/p1"));
  await pruneCoverage();
  expect(await indexShare(site.id)).toMatchObject({ indexed: 1, notIndexed: 0, notInspected: 2 });
  await updateSettings(site.id, { general: { publicUrl: "http://127.0.0.1:10/" } });
  await pruneCoverage();
  expect(await indexShare(site.id)).toMatchObject({ inspected: 0 });
});
