import { expect, test } from "vitest";
import { crawledSite, html, numbered, textFile, withHome } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { COMMAND_LINE } from "../activity/record";
import { DAY } from "../base/clock";
import { dismissChange } from "../pages/history/date-edits";
import { askCrawlTo, latestCrawl } from "../store/crawl/crawls";
import { sql } from "../store/database/sql";
import { countChanges, listChanges } from "../store/pages/change-log";
import { pageEvents, setEventDismissed } from "../store/pages/history";
import { crawlTotals } from "../store/reports/totals";
import { monthFacts } from "./facts";
import { reportMonths } from "./months";

freshDataFolder();

const posts = (count) => Object.fromEntries(numbered(count, (n) => [`/p${n}`, html(`Post ${n}`)]));

/** The crawls' own figures, with which the client report must agree while no page changes twice. */
function totals(web) {
  const [month] = reportMonths(web.site());
  const sums = crawlTotals({ siteId: web.id, start: month.start, end: month.end });
  const { pages } = monthFacts(web.site(), month);
  const reported = [pages?.new, pages?.updated, pages?.removed].map((some) => some?.count ?? 0);
  expect(reported).toEqual([sums.added, sums.changed, sums.removed]);
  return sums;
}

test("the rest of a site is not new after a stopped first crawl, and a page that came later is", async () => {
  const web = await crawledSite(withHome(posts(20)));
  web.pages["/p2"] = () => void askCrawlTo(latestCrawl(web.id).id, "stop");
  await web.crawl();
  Object.assign(web.pages, posts(20));
  await web.crawl();
  expect(totals(web)).toEqual({ crawls: 1, lastAt: latestCrawl(web.id).finishedAt, added: 0, changed: 0, removed: 0 });

  Object.assign(web.pages, withHome(posts(21)));
  await web.crawl();
  web.pages["/hooked"] = html("Hooked");
  await web.crawl({}, { kind: "quick", paths: ["/hooked"] });
  await web.crawl();
  expect(totals(web).added).toBe(2);
  expect(countChanges({ siteId: web.id }).new).toBe(2);
  expect(listChanges({ siteId: web.id, group: "new" }, { skip: 0, take: 9 }).map(({ path }) => path)).toEqual([
    "/hooked",
    "/p21",
  ]);
});

test("pages that robots.txt no longer hides are not new, unless they say that they are", async () => {
  const web = await crawledSite({ ...withHome(posts(3)), "/robots.txt": textFile("User-agent: *\nDisallow: /p") });
  await web.crawl();
  delete web.pages["/robots.txt"];
  sql("UPDATE Crawl SET finishedAt = finishedAt - ?").run(2 * DAY);
  const published = new Date(Date.now() - DAY).toISOString();
  web.pages["/p1"] = html("Fresh", { head: `<meta property="article:published_time" content="${published}">` });
  expect(await web.crawl()).toMatchObject({ listed: 4, added: 1 });
});

test("a dismissed change is not counted, until that is undone", async () => {
  const web = await crawledSite(withHome(posts(2)));
  await web.crawl();
  for (const n of [1, 2]) web.pages[`/p${n}`] = html(`Post ${n}`, { main: `<p>More on number ${n}.</p>` });
  await web.crawl();
  const { id } = web.page("/p1");
  const [event] = pageEvents(id);
  for (const _ of [1, 2]) await dismissChange(web.site(), id, event.id, COMMAND_LINE);
  expect([totals(web).changed, latestCrawl(web.id).changed]).toEqual([1, 1]);
  setEventDismissed(id, event.id, false);
  expect(totals(web).changed).toBe(2);
});

test("an edit counts once, however many copies of the page there are", async () => {
  const edition = (text) =>
    Object.fromEntries(["/a", "/a?highlight=x", "/copy"].map((path) => [path, html("A", { main: text })]));
  const web = await crawledSite(withHome(edition("<p>The first text.</p>")));
  await web.crawl();
  Object.assign(web.pages, edition("<p>A later text.</p>"));
  await web.crawl();
  expect(totals(web).changed).toBe(1);
  expect(listChanges({ siteId: web.id }, { skip: 0, take: 9 }).map(({ path }) => path)).toEqual(["/a"]);
  expect(pageEvents(web.page("/copy").id)).toMatchObject([{ kind: "changed" }]);
});
