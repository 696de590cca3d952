import { afterEach, expect, test, vi } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { storedSite } from "@/e2e/support/sites";
import { DAY } from "../base/clock";
import { sql } from "../store/database/sql";
import { listedHistory, noteListedCounts } from "./listed-history";
import { actorNames, countActivity, listActivity, pruneActivity } from "./log";
import { recordActivity } from "./record";

freshDataFolder();
afterEach(() => vi.useRealTimers());

const addSite = async (origin) => (await storedSite(origin)).id;
const record = (siteId, name, summary) => recordActivity({ siteId, actor: { id: name, name }, kind: "test", summary });
const summaries = (scope, query = {}) => listActivity(scope, { take: 20, ...query }).map(({ summary }) => summary);

test("a member sees their sites' activity and their own, and no filter shows more", async () => {
  const [own, other] = [await addSite("https://own.test"), await addSite("https://other.test")];
  await record(own, "colleague", "Excluded 100% of it.");
  await record(other, "stranger", "Published.");
  await record(other, "me", "Crawled, before losing that site.");
  await record(null, "administrator", "Invited somebody.");
  await record(null, "me", "Changed their password.");

  const scope = { siteIds: [own], userId: "me" };
  expect(summaries(scope)).toEqual(["Changed their password.", "Excluded 100% of it."]);
  expect(summaries(scope, { site: other })).toEqual([]);
  expect(summaries(scope, { s: "%" })).toEqual(["Excluded 100% of it."]);
  expect(actorNames(scope)).toEqual(["colleague", "me"]);
  expect(countActivity("all", { take: 1 })).toBe(5);
});

test("activity is kept for 180 days", async () => {
  vi.setSystemTime(0);
  await record(null, "me", "Older.");
  vi.setSystemTime(1);
  await record(null, "me", "Newer.");
  vi.setSystemTime(180 * DAY + 1);
  await pruneActivity();
  expect(summaries("all")).toEqual(["Newer."]);
});

test("the history has each day's last figure for the sites asked about, and ends with the present one", async () => {
  const [own, other] = [await addSite("https://own.test"), await addSite("https://other.test")];
  const list = (siteId, path) =>
    sql("INSERT INTO Page (siteId, path, foundAt, verdict) VALUES (?, ?, 0, 'listed')").run(siteId, path);
  vi.setSystemTime(10 * DAY);
  list(other, "/");
  for (const path of ["/", "/a"]) {
    list(own, path);
    await noteListedCounts();
  }
  vi.setSystemTime(12.5 * DAY);
  list(own, "/b");
  expect(listedHistory([own], 90)).toEqual([
    { day: 10 * DAY, count: 2 },
    { day: 12 * DAY, count: 3 },
  ]);
  expect(listedHistory([own, other], 2)).toEqual([{ day: 12 * DAY, count: 4 }]);
});
