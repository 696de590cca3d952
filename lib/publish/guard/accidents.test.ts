import { afterEach, describe, expect, test, vi } from "vitest";
import { EDITOR, website } from "@/e2e/engines/website";
import { crawledSite, html, moved, numbered, withHome } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { serve } from "@/e2e/support/loopback";
import { COMMAND_LINE } from "../../activity/record";
import { DAY } from "../../base/clock";
import { beginCrawl } from "../../crawl/crawls";
import { runCrawl } from "../../crawl/run";
import { chooseUrls } from "../../pages/choices/choices";
import { moveSite } from "../../sites/move";
import { getSite, updateSettings } from "../../sites/site";
import { publishSite } from "../publish";

freshDataFolder();
afterEach(() => vi.useRealTimers());

const PATHS = numbered(100, (n) => `/p${n}`);
const each = (paths, page) => Object.fromEntries(paths.map((path) => [path, page(path)]));
const healthy = () => withHome(each(PATHS, html));
const passDays = (days) => vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + days * DAY });

/** A published site. `change` alters its pages, crawls, publishes, and gives the codes of the holds. */
async function publishedSite(pages = healthy()) {
  const site = await crawledSite(pages);
  async function change(changes = {}, options = {}) {
    Object.assign(site.pages, changes);
    await site.crawl();
    return (await site.publish(options)).holds.map((hold) => hold.code);
  }
  await change();
  return { ...site, change };
}

describe("a loss to one page", () => {
  const LAST = PATHS.slice(-12);
  const maintenance = { "/maintenance": html("Back soon") };

  test.each([
    ["a 302", { ...each(LAST, () => moved("/maintenance", 302)), ...maintenance }],
    ["a 307 to another host", each(LAST, () => moved("https://status.example.test/", 307))],
    ["a 302 to a page that fails", each(LAST, () => moved("/missing", 302))],
    [
      "a sign-in page that is told where to return",
      {
        ...each(LAST, (path) => moved(`/login?next=${path}`, 302)),
        ...each(
          LAST.map((path) => `/login?next=${path}`),
          () => html("Sign in"),
        ),
      },
    ],
    [
      "a 301 and then a 302",
      {
        ...each(LAST, (path) => moved(`${path}/`)),
        ...each(
          LAST.map((path) => `${path}/`),
          () => moved("/maintenance", 302),
        ),
        ...maintenance,
      },
    ],
    ["copies of one page", each(LAST, () => html("Back soon"))],
    ["noindex copies", each(LAST, () => html("Back soon", { head: '<meta name="robots" content="noindex">' }))],
  ])("by %s is held, and leaves no trace once the site is back", async (_, broken) => {
    const site = await publishedSite();
    expect(await site.change(broken)).toEqual(["one-page-loss"]);
    Object.assign(site.pages, healthy());
    await site.crawl();
    expect(await site.publish()).toMatchObject({ outcome: "unchanged", version: 1 });
  });

  test.each([
    ["permanent redirects to a new page", { ...each(LAST, () => moved("/merged")), "/merged": html("Merged") }],
    ["temporary redirects to a published page", each(LAST, () => moved("/p1", 302))],
    ["copies of a published page", each(LAST, () => html("/p1"))],
    ["pages that are gone", each(LAST, () => ({ status: 404, body: html("Not found") }))],
  ])("%s pass", async (_, changes) => {
    expect(await (await publishedSite()).change(changes)).toEqual([]);
  });

  test("tells no engine of deletions", async () => {
    const site = await website(serve, { pages: each(PATHS, (path) => `All about ${path}`) });
    const indexNow = await site.on.indexnow();
    await site.submit();
    const before = indexNow.requests.length;
    for (const path of LAST) site.overrides.set(path, html("Back soon"));
    await runCrawl(site.site(), await beginCrawl(site.site(), { kind: "full" }));
    expect((await publishSite(site.site(), { actor: EDITOR })).outcome).toBe("held");
    await site.submit();
    expect([before > 0, indexNow.requests.length]).toEqual([true, before]);
  });
});

describe("a loss in steps", () => {
  const gone = (from, to) => each(PATHS.slice(from, to), () => ({ status: 404 }));

  test("is held once it passes the limit, and counts fullRebuild after it is forced", async () => {
    const site = await publishedSite();
    expect(await site.change(gone(0, 15))).toEqual([]);
    passDays(3);
    expect(await site.change(gone(15, 30))).toEqual([]);
    passDays(3);
    expect(await site.change(gone(30, 40))).toEqual(["gradual-loss"]);
    expect((await site.publish({ force: true })).holds[0].message).toBe(
      "The sitemap would be 40 short of the 101 URLs that it had within the last 7 days. This publication loses 10 (Not found: 10).",
    );
    expect(await site.change(gone(40, 55))).toEqual([]);
  });

  test("passes when the steps are more than a week apart", async () => {
    const site = await publishedSite();
    await site.change(gone(0, 25));
    passDays(8);
    expect(await site.change(gone(25, 45))).toEqual([]);
  });

  test("leaves editors' exclusions aside, and is not hidden by them", async () => {
    const site = await publishedSite();
    expect(await site.change(gone(0, 10))).toEqual([]);
    await chooseUrls(site.site(), { paths: PATHS.slice(70) }, { kind: "exclude" }, COMMAND_LINE);
    expect(await site.change(gone(10, 20))).toEqual([]);
    expect(await site.change(gone(20, 32))).toEqual(["gradual-loss"]);
  });
});

describe("a change of public origin", () => {
  const small = () => withHome(each(PATHS.slice(0, 3), html));

  test("passes when an editor set the public URL or moved the site, and only that once", async () => {
    const site = await publishedSite(small());
    await updateSettings(site.id, { general: { publicUrl: "https://www.example.test/" } });
    expect(await site.change()).toEqual([]);
    await updateSettings(site.id, { general: { publicUrl: "" } });
    expect(await site.change()).toEqual([]);

    const origin = await serve(({ url }, response) =>
      response.writeHead(site.pages[url] ? 200 : 404, { "content-type": "text/html" }).end(site.pages[url]),
    );
    await moveSite(site.site(), { address: origin, allowPrivate: true }, EDITOR);
    expect(await site.change()).toEqual([]);

    const once = getSite(site.id, { settings: { general: { publicUrl: "https://www.example.test/" } } });
    expect((await publishSite(once, { actor: COMMAND_LINE, force: true })).holds).toMatchObject([{ code: "origin" }]);
    expect(await site.change()).toEqual(["origin"]);
  });
});

describe("ordinary change passes with nobody watching", () => {
  test("a shop that replaces 4% of its products a day for a month", async () => {
    const soldOut = html("Sold out", { head: '<meta name="robots" content="noindex">' });
    const retired = (day) => [{ status: 404 }, moved("/", 302), soldOut][day % 3];
    const products = (day) => numbered(250, (n) => `/products/${day * 10 + n}`);
    const shop = (day) => withHome(each(products(day), html));
    const site = await publishedSite(shop(0));
    for (let day = 1; day <= 30; day++) {
      passDays(1);
      expect(await site.change({ ...each(products(day - 1), () => retired(day)), ...shop(day) }), `day ${day}`).toEqual(
        [],
      );
    }
    expect(site.listed()).toEqual(["/", ...products(30)].sort());
  });

  test("a news site that starts with 3 articles and adds 250 a day, unlike 600 pages that are no articles", async () => {
    const pages = {};
    function report(day, count) {
      const head = `<meta property="article:published_time" content="${new Date(Date.now() - DAY / 2).toISOString()}">`;
      return withHome(
        Object.assign(
          pages,
          each(
            numbered(count, (n) => `/news/${day}-${n}`),
            (path) => html(path, { head }),
          ),
        ),
      );
    }
    const site = await publishedSite(report(0, 3));
    for (let day = 1; day <= 2; day++) {
      passDays(1);
      expect(await site.change(report(day, 250)), `day ${day}`).toEqual([]);
    }
    expect(site.listed()).toHaveLength(504);
    const spam = each(
      numbered(600, (n) => `/pills-${n}`),
      html,
    );
    expect(await site.change(withHome({ ...pages, ...spam }))).toEqual(["growth"]);
  });
});
