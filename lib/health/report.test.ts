import { expect, test, vi } from "vitest";
import { crawledSample, EDITOR, work } from "@/e2e/support/sample-cycle";
import { noteListedCounts } from "../activity/listed-history";
import { requestCrawl, requestPublish, requestSubmit } from "../pipeline/requests";
import { writeSamplePage } from "../sample/pages";
import { updateSettings } from "../sites/site";
import { groupCounts } from "../store/pages/counts";
import { reportMonths } from "./months";
import { monthReport } from "./report";

const { site, received } = crawledSample();

async function step(request) {
  await request(site().id, EDITOR);
  await work();
}

test("a month holds its own changes, publications and what engines received, cut in the site's zone", async () => {
  await updateSettings(site().id, { general: { timeZone: "Pacific/Auckland" } });
  await step(requestPublish);
  await step(requestSubmit);
  await noteListedCounts();
  const { listed } = groupCounts(site().id);
  const inJanuary = (await received()).indexNow.flatMap(({ urls }) => urls).length;

  // Still January in UTC.
  vi.setSystemTime("2027-01-31T20:00Z");
  await writeSamplePage(site(), { path: "/", title: "A new welcome", text: "Quite other words." });
  await step(requestCrawl);
  await step(requestSubmit);
  const inAll = (await received()).indexNow.flatMap(({ urls }) => urls).length;

  const months = reportMonths(site());
  expect(months.map(({ label }) => label)).toEqual(["February 2027", "January 2027"]);
  const [february, january] = await Promise.all(months.map((month) => monthReport(site(), month)));
  expect(january).toMatchObject({
    running: false,
    listed: [{ count: listed }],
    listedBefore: undefined,
    changes: { crawls: 1, added: 0, changed: 0, removed: 0 },
    latest: [],
  });
  expect(february).toMatchObject({
    running: true,
    listedBefore: listed,
    changes: { crawls: 1, changed: 1 },
    publications: { published: 1, held: 0, lastAt: Date.now() },
    latest: [{ path: "/", kind: "changed" }],
  });
  const indexNow = ({ engines }) => engines.find(({ kind }) => kind === "indexnow");
  expect(inAll).toBeGreaterThan(inJanuary);
  expect(indexNow(january)).toMatchObject({ pages: inJanuary, failed: 0 });
  expect(indexNow(february)).toMatchObject({ messages: 1, pages: inAll - inJanuary });
});

test("a month of which some history has been forgotten is not offered", () => {
  vi.setSystemTime("2027-12-15T12:00Z");
  const keys = reportMonths(site()).map(({ key }) => key);
  expect(keys).toEqual(["2027-12", "2027-11", "2027-10", "2027-09", "2027-08", "2027-07"]);
});
