import { afterEach, expect, test, vi } from "vitest";
import { createAccount } from "@/e2e/support/accounts";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { storedSite } from "@/e2e/support/sites";
import { DAY } from "../base/clock";
import { listActivity } from "../store/activity";
import { peopleInLog } from "./people";
import { pruneActivity, recordActivity } from "./record";

freshDataFolder();
afterEach(() => vi.useRealTimers());

const addSite = async (origin) => (await storedSite(origin)).id;
const record = (siteId, name, summary, id = null) =>
  recordActivity({ siteId, actor: { id, name }, kind: "test", summary });
const summaries = async (scope, query = {}) =>
  (await listActivity(scope, { take: 20, ...query })).rows.map(({ summary }) => summary);

test("a member sees their sites' activity and their own, and no filter shows more", async () => {
  const [own, other] = [await addSite("https://own.test"), await addSite("https://other.test")];
  const { id, name } = await createAccount("editor", [own]);
  await record(own, "colleague", "Excluded 100% of it.");
  await record(other, "stranger", "Published.");
  await record(other, "me", "Crawled, before losing that site.", id);
  await record(null, "administrator", "Invited somebody.");
  await record(null, "me", "Changed their password.", id);

  const scope = { userId: id };
  expect(await summaries(scope)).toEqual(["Changed their password.", "Excluded 100% of it."]);
  expect(await summaries(scope, { site: other })).toEqual([]);
  expect(await summaries(scope, { s: "%" })).toEqual(["Excluded 100% of it."]);
  expect((await peopleInLog(scope)).map(({ label }) => label)).toEqual(["colleague", name]);
  expect(await summaries(scope, { s: "EXCLUDED", actor: "colleague" })).toEqual(["Excluded 100% of it."]);
  expect((await listActivity("all", { take: 1 })).total).toBe(6);
});

test("activity is kept for 180 days", async () => {
  vi.setSystemTime(0);
  await record(null, "me", "Older.");
  vi.setSystemTime(1);
  await record(null, "me", "Newer.");
  vi.setSystemTime(180 * DAY + 1);
  await pruneActivity();
  expect(await summaries("all")).toEqual(["Newer."]);
});
