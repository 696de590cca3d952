import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { storedSite } from "@/e2e/support/sites";
import { SCHEDULE } from "../activity/record";
import { DAY, HOUR, MINUTE } from "../base/clock";
import { crawlJob } from "../jobs/kinds";
import { takeLease } from "../jobs/leases";
import { enqueue } from "../jobs/queue";
import { activeJobs } from "../jobs/status";
import { checkCron } from "../settings/cron";
import { spreadTime } from "../settings/schedule-settings";
import { setPaused } from "../sites/edit";
import { adoptSite } from "../sites/register";
import { getSite, updateSettings } from "../sites/site";
import { sql } from "../store/database/sql";
import { write } from "../store/transaction";
import { nextRun, runSchedules } from "./schedule";

freshDataFolder();
let id: number;

beforeEach(async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  ({ id } = await storedSite("shop.test"));
});
afterEach(() => void vi.useRealTimers());

async function start(at, schedule = {}, timeZone = "UTC") {
  vi.setSystemTime(at);
  await updateSettings(id, { schedule, general: { timeZone } });
  await adoptSite(id);
  await runSchedules();
}

/** Lets time pass as a worker would see it, and returns when jobs of a kind were queued. */
async function pass(time, { step = 30 * MINUTE, kind = "crawl" } = {}) {
  const times: string[] = [];
  for (let passed = 0; passed < time; passed += step) {
    vi.advanceTimersByTime(step);
    await runSchedules();
    const queued = await write(() => sql("DELETE FROM Job RETURNING kind").pluck().all());
    if (queued.includes(kind)) times.push(new Date().toISOString().slice(5, 16));
  }
  return times;
}

describe("across a daylight-saving change in Berlin", () => {
  test.each([
    {
      what: "keeps its hour",
      from: "2027-03-26T12:00Z",
      time: "04:00",
      runs: ["03-27T03:00", "03-28T02:00", "03-29T02:00"],
    },
    {
      what: "makes up a skipped time as the clocks jump",
      from: "2027-03-26T12:00Z",
      time: "02:30",
      runs: ["03-27T01:30", "03-28T01:00", "03-29T00:30"],
    },
    {
      what: "takes a repeated time once",
      from: "2027-10-29T12:00Z",
      time: "02:30",
      runs: ["10-30T00:30", "10-31T00:30", "11-01T01:30"],
    },
  ])("a daily schedule $what", async ({ from, time, runs }) => {
    await start(from, { time }, "Europe/Berlin");
    expect(await pass(3 * DAY)).toEqual(runs);
  });

  test.each(["2027-03-27T22:10Z", "2027-10-30T22:10Z"])("an hourly one runs every real hour from %s", async (from) => {
    await start(from, { frequency: "hourly" }, "Europe/Berlin");
    expect(await pass(6 * HOUR, { step: 10 * MINUTE })).toHaveLength(6);
  });
});

test.each([
  { schedule: { frequency: "weekly", weekday: 0, time: "09:00" }, runs: ["01-10T00:00"] },
  { schedule: { frequency: "cron", cron: "0 12 * * 2,4" }, runs: ["01-05T03:00", "01-07T03:00"] },
  { schedule: { frequency: "off" }, runs: [] },
])("$schedule.frequency follows the clock in Tokyo", async ({ schedule, runs }) => {
  await start("2027-01-04T00:00Z", schedule, "Asia/Tokyo");
  expect(await pass(7 * DAY, { step: 3 * HOUR })).toEqual(runs);
});

test("new sites are spread over the night, and a site with no time of its own keeps 03:00", async () => {
  const times = Array.from({ length: 300 }, (_, earlier) => spreadTime(earlier)).sort();
  expect([new Set(times).size, times[0], times.at(-1)]).toEqual([300, "01:00", "05:59"]);
  const second = await storedSite("second.test");
  expect(second.settings.schedule.time).toBe("04:53");
  await write(() => sql("UPDATE Site SET settings = '{}'").run());
  expect(getSite(second.id).settings.schedule.time).toBe("03:00");
});

test("runs missed while the app was off happen once", async () => {
  await start("2027-01-04T12:00Z");
  vi.advanceTimersByTime(5 * DAY);
  expect(await pass(DAY)).toEqual(["01-09T12:30", "01-10T03:00"]);
});

test("a changed schedule makes up no run from the past", async () => {
  await start("2027-01-04T12:00Z", { frequency: "weekly" });
  await pass(2 * DAY, { step: DAY });
  const site = await updateSettings(id, { schedule: { frequency: "daily" } });
  expect(nextRun(site)).toBe(Date.parse("2027-01-07T03:00Z"));
  expect(await pass(DAY)).toEqual(["01-07T03:00"]);
});

test("a site that only generate knows, or that is paused, stays still", async () => {
  expect(await pass(2 * DAY, { step: 6 * HOUR })).toEqual([]);
  await start("2027-01-04T12:00Z");
  await setPaused(getSite(id), true);
  expect(await pass(2 * DAY, { step: 6 * HOUR })).toEqual([]);
  await setPaused(getSite(id), false);
  expect(await pass(DAY)).toEqual(["01-07T03:00"]);
});

test("only a site with news gets the quick check, at the interval that it sets", async () => {
  const checks = () => pass(HOUR, { step: 5 * MINUTE, kind: "quick-check" });
  await start("2027-01-04T12:00Z");
  expect(await checks()).toEqual([]);
  await write(() => {
    sql(
      "INSERT INTO Version (siteId, number, createdAt, layout, lastDirtyId, complete, newsUntil) VALUES (?, 1, 0, '', 0, 1, 1)",
    ).run(id);
    sql("UPDATE Site SET liveVersion = 1").run();
  });
  expect(await checks()).toEqual(["01-04T13:05", "01-04T13:20", "01-04T13:35", "01-04T13:50"]);
  await updateSettings(id, { schedule: { newsMinutes: 0 } });
  expect(await checks()).toEqual([]);
});

test.each([
  { cron: "", says: "is missing" },
  { cron: "every day", says: "not a cron expression" },
  { cron: "0 0 3 * * *", says: "not a cron expression" },
  { cron: "2030-01-01T03:00:00", says: "not a cron expression" },
  { cron: "0 3 30 2 *", says: "never comes due" },
  { cron: "*/4 * * * *", says: "more often than every 5 minutes" },
])("the expression $cron is refused: $says", ({ cron, says }) => {
  expect(() => checkCron(cron)).toThrow(says);
});

test.each(["*/5 * * * *", "30 4 * * mon-fri", "@daily", "0 3 1 * *"])("the expression %s is taken", (cron) => {
  expect(() => checkCron(cron)).not.toThrow();
});

test.each([
  { trigger: "editor", jobs: ["queued", "running"] },
  { trigger: "hook", jobs: ["queued", "running"] },
  { trigger: "cycle", jobs: ["running"] },
])("a run that comes due during a crawl for the $trigger leaves $jobs", async ({ trigger, jobs }) => {
  await start("2027-01-04T02:00Z");
  await takeLease(await enqueue(crawlJob, { siteId: id, key: "", payload: { actor: SCHEDULE, trigger } }));
  vi.advanceTimersByTime(2 * HOUR);
  await runSchedules();
  expect(
    activeJobs(id)
      .map(({ state }) => state)
      .sort(),
  ).toEqual(jobs);
});
