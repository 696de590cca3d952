import { parse } from "csv-parse/sync";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { crawledSite, html, withHome } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { textOf } from "@/e2e/support/migration-check";
import { COMMAND_LINE } from "../../activity/record";
import { DAY } from "../../base/clock";
import { changesAfter, countChanges, listChanges } from "../../store/pages/change-log";
import { chooseUrls } from "../choices/choices";
import { changesCsv } from "../csv/changes";
import { addRule } from "../rules/rules";
import { dayRanges, pruneChangeLog, toChangeFilter } from "./change-log";

freshDataFolder();
beforeEach(() => void vi.useFakeTimers({ toFake: ["Date"], now: Date.parse("2030-01-20T00:00Z") }));
afterEach(() => void vi.useRealTimers());

async function site(pages) {
  const web = await crawledSite(withHome(pages), { settings: { general: { timeZone: "Pacific/Auckland" } } });
  await web.crawl();
  const filter = (query) => toChangeFilter(web.site(), query);
  return {
    ...web,
    filter,
    changes: (query = {}) => listChanges(filter(query), { skip: 0, take: 99 }),
    async crawlAt(time, edits = {}) {
      vi.setSystemTime(time);
      Object.assign(web.pages, edits);
      await web.crawl();
    },
  };
}
const price = (amount) => html("Café", { main: `<p>A cup costs ${amount} cents.</p>` });
const named = (rows) => rows.map(({ kind, path }) => `${kind} ${path}`);

test("a range is whole days in the site's time zone, and is searched and exported", async () => {
  const web = await site({ "/cup": price(1), "/b": html("=1+1") });
  await web.crawlAt("2030-01-31T10:59Z", { "/cup": price(2) });
  await web.crawlAt("2030-01-31T11:00Z", { "/cup": price(3) });
  await web.crawlAt("2030-02-28T10:59Z", { "/b": { status: 404 } });
  await web.crawlAt("2030-02-28T11:00Z", { "/cup": price(4) });
  const { lastMonth, month } = dayRanges(web.site());
  expect([lastMonth, month.from]).toEqual([{ from: "2030-02-01", to: "2030-02-28" }, "2030-03-01"]);
  expect(named(web.changes(lastMonth))).toEqual(["removed /b", "changed /cup"]);
  expect(web.changes({ from: lastMonth.to, to: lastMonth.from })).toEqual(web.changes(lastMonth));
  expect(countChanges(web.filter({ ...lastMonth, s: "CAFÉ" }))).toMatchObject({ all: 1, changed: 1, removed: 0 });
  expect(parse(await textOf(changesCsv(web.site(), lastMonth)), { bom: true, columns: true })).toMatchObject([
    { "Time (Pacific/Auckland)": "2030-02-28 23:59:00", Title: "'=1+1", Change: "Removed" },
    {
      "Time (Pacific/Auckland)": "2030-02-01 00:00:00",
      URL: `${web.origin}/cup`,
      "Text removed": "2",
      "Text added": "3",
    },
  ]);
});

test("a change is kept for 180 days, though its page is forgotten or changes daily", async () => {
  const web = await site({ "/cup": price(0), "/b": html("B") });
  const start = Date.now();
  await web.crawlAt(start + DAY, { ...withHome({ "/cup": price(0) }), "/b": { status: 404 } });
  for (let n = 1; n <= 12; n++) await web.crawlAt(start + 4 * n * DAY, { "/cup": price(n) });
  expect(web.page("/b")).toBeUndefined();
  expect(web.changes({ status: "removed" })).toMatchObject([{ path: "/b", title: "B", pageId: null }]);
  expect(web.changes({ s: "/cup" }).map(({ edits }) => edits.length)).toEqual([...Array(10).fill(1), 0, 0]);
  vi.setSystemTime(start + 186 * DAY);
  await pruneChangeLog();
  expect(web.changes()).toHaveLength(11);
});

test("pages that editors exclude and include are in the log, and an export walks all of one moment", async () => {
  const web = await site({ "/a": html("A"), "/tag/1": html("One"), "/tag/2": html("Two") });
  expect(web.changes()).toEqual([]);
  await chooseUrls(web.site(), { paths: ["/a"] }, { kind: "exclude" }, COMMAND_LINE);
  vi.setSystemTime(Date.now() + DAY);
  await addRule(web.site(), { pattern: "/tag/*", action: "exclude" }, COMMAND_LINE);
  await chooseUrls(web.site(), { paths: ["/a"] }, { kind: "reset" }, COMMAND_LINE);
  await web.crawl();
  const all = ["included /a", "excluded /tag/2", "excluded /tag/1", "excluded /a"];
  expect(named(web.changes())).toEqual(all);
  const walked = [];
  for (let count = 0; count <= all.length; count++) walked.push(...changesAfter(web.filter({}), walked.at(-1), 1));
  expect(named(walked)).toEqual(all);
});
