import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { crawledSite, html, withHome } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { undo } from "@/e2e/support/undo";
import { COMMAND_LINE as actor } from "../../activity/record";
import { DAY } from "../../base/clock";
import { LIMITS } from "../../base/limits";
import { lastFinishedCrawl } from "../../store/crawl/crawls";
import { sql } from "../../store/database/sql";
import { countChanges, listChanges } from "../../store/pages/change-log";
import { pageEvents } from "../../store/pages/history";
import { dismissChange, setPageDate, stopIgnoring } from "./date-edits";
import { wordDiff } from "./diff";

freshDataFolder();
const START = Date.UTC(2030, 0, 1);
beforeEach(() => void vi.useFakeTimers({ toFake: ["Date"], now: START }));
afterEach(() => void vi.useRealTimers());

const OLD = Date.UTC(2024, 2, 5);
const page = (weather, price) =>
  html("A", {
    head: '<meta property="article:modified_time" content="2024-03-05T00:00:00Z">',
    main: `<p>${weather}</p><h2>Prices</h2><p>${price}</p>`,
  });

async function shop() {
  const site = await crawledSite(withHome({ "/a": page("Sunny", "€5"), "/b": html("B") }));
  await site.crawl();
  const { id } = site.page("/a");
  return {
    ...site,
    pageId: id,
    date: () => site.page("/a").date,
    async nextDay(body) {
      vi.setSystemTime(Date.now() + DAY);
      site.pages["/a"] = body;
      await site.crawl();
      return pageEvents(id)[0]?.id;
    },
    dismiss: (eventId) => dismissChange(site.site(), id, eventId, actor),
    setDate: (typed) => setPageDate(site.site(), id, { typed, timeZone: "Europe/Rome" }, actor),
  };
}

test("a change that was not real gives the date back, and only its place is ignored afterwards", async () => {
  const site = await shop();
  await site.publish();
  await site.dismiss(await site.nextDay(page("Rainy", "€5")));
  expect(site.page("/a")).toMatchObject({ date: OLD, dateSource: "page" });
  expect((await site.publish()).difference.redated).toBe(0);
  await site.nextDay(page("Foggy", "€5"));
  expect(site.date()).toBe(OLD);
  await site.nextDay(page("Windy", "€6"));
  expect(site.date()).toBe(START + 3 * DAY);

  await stopIgnoring(site.site(), site.pageId, actor);
  expect(sql("SELECT * FROM Choice").all()).toEqual([]);
  await site.nextDay(page("Icy", "€6"));
  expect(site.date()).toBe(START + 4 * DAY);
});

test("an older change keeps the date until the later one is dismissed too", async () => {
  const site = await shop();
  const first = await site.nextDay(page("Rainy", "€5"));
  const second = await site.nextDay(page("Rainy", "€6"));
  expect((await site.dismiss(first)).notice).toContain("The date stays");
  expect(site.date()).toBe(START + 2 * DAY);
  await site.dismiss(second);
  expect(site.date()).toBe(OLD);
  expect((await site.dismiss(second)).undoId).toBeUndefined();
});

test("a rewritten page gets its date back, but is not ignored", async () => {
  const site = await shop();
  const rewritten = (word) => page(Array.from({ length: 20 }, (_, i) => `${word} ${i}`).join("<p>"), "€5");
  expect((await site.dismiss(await site.nextDay(rewritten("One")))).tone).toBe("warning");
  expect(site.date()).toBe(OLD);
  await site.nextDay(rewritten("Two"));
  expect(site.date()).toBe(START + 2 * DAY);
});

test("Undo reverses a dismissal, but not a date that has moved since", async () => {
  const site = await shop();
  const eventId = await site.nextDay(page("Rainy", "€5"));
  await undo(await site.dismiss(eventId));
  expect([site.date(), pageEvents(site.pageId)[0].dismissed]).toEqual([START + DAY, false]);
  const again = await site.dismiss(eventId);
  await site.nextDay(page("Rainy", "€6"));
  await undo(again);
  expect(site.date()).toBe(START + 2 * DAY);
});

test("an editor's date is published, and holds until the page changes", async () => {
  const site = await shop();
  await site.publish();
  await undo(await site.setDate("2025-01-01T00:00"));
  expect([site.date(), pageEvents(site.pageId)]).toEqual([OLD, []]);
  await site.setDate("2025-07-01T12:00");
  await site.nextDay(page("Sunny", "€5"));
  expect(site.page("/a")).toMatchObject({ date: Date.UTC(2025, 6, 1, 10), dateSource: "editor" });
  expect((await site.publish()).difference.redated).toBe(1);
  await site.nextDay(page("Sunny", "€6"));
  expect(site.date()).toBe(START + 2 * DAY);

  for (let day = 10; day < 25; day++) await site.setDate(`2025-08-${day}`);
  expect(pageEvents(site.pageId)).toHaveLength(LIMITS.changesPerPage);
});

test("bad dates and other sites' pages are refused", async () => {
  const site = await shop();
  await expect(site.setDate("")).rejects.toThrow("missing");
  await expect(site.setDate("2030-01-01T01:01")).rejects.toThrow("future");
  await expect(site.setDate("1994-12-31")).rejects.toThrow("1995");
  const eventId = await site.nextDay(page("Rainy", "€5"));
  const other = await shop();
  await expect(dismissChange(other.site(), site.pageId, eventId, actor)).rejects.toThrow("no-such-page");
  await expect(other.dismiss(eventId)).rejects.toThrow("no-such-change");
});

test("a crawl's changes are counted, filtered and paged", async () => {
  const site = await shop();
  expect(countChanges({ siteId: site.id }).all).toBe(0);
  Object.assign(site.pages, withHome({ "/b": { status: 404 }, "/c": html("C") }));
  await site.nextDay(page("Rainy", "€5"));
  const filter = { siteId: site.id, crawlId: lastFinishedCrawl(site.id).id };
  const paths = ({ group, ...window } = {}) =>
    listChanges({ ...filter, group }, { skip: 0, take: 10, ...window }).map(({ path }) => path);
  expect(countChanges(filter)).toEqual({ all: 3, new: 1, changed: 1, removed: 1, excluded: 0, included: 0 });
  expect([paths(), paths({ group: "removed" }), paths({ skip: 1, take: 1 })]).toEqual([
    ["/b", "/c", "/a"],
    ["/b"],
    ["/c"],
  ]);
});

test.each([
  ["Open on Sunday.", "Closed on Sunday.", "[-Open ][+Closed ]on Sunday."],
  ["Only €19.90", "Only €18.90", "Only €[-19.90][+18.90]"],
  ["⟨/a/1⟩ terms", "⟨/a/2⟩ terms", "[-⟨/a/1⟩ ][+⟨/a/2⟩ ]terms"],
  ["周日开门", "周六开门", "周[-日][+六]开门"],
  ["", "New", "[+New]"],
  [`${"a ".repeat(50)}b`, `${"a ".repeat(50)}c`, `… ${"a ".repeat(10)}[-b][+c]`],
])("the diff of %j and %j", (before, after, expected) => {
  const marked = ({ kind, text }) => (kind === "same" ? text : `[${kind === "added" ? "+" : "-"}${text}]`);
  expect(
    wordDiff({ removed: [before], added: [after] })
      .map(marked)
      .join(""),
  ).toBe(expected);
});
