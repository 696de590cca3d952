import { expect, test } from "vitest";
import { googleError } from "@/e2e/engines/google";
import { crawledSite, numbered } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { fetchedSite, putFetched } from "@/e2e/support/fetched-pages";
import { junkShop } from "@/e2e/support/junk-shop";
import { fakeClock, NOON, searchConsoleFor, workAfter } from "@/e2e/support/search-console";
import { DAY, HOUR } from "../base/clock";
import { cleanupGroups } from "../pages/cleanup/groups";
import { planCleanup } from "../pages/cleanup/plan";
import { previewCleanup } from "../pages/cleanup/preview";
import { updateSettings } from "../sites/site";
import { needsAttention } from "../status/attention";
import { clickedUrlsAfter, clickedUrlsOutsideSitemap, clickTotals, countClickedUrls } from "../store/coverage/clicks";
import { urlCoverage } from "../store/coverage/urls";
import { sql } from "../store/database/sql";
import { fetchClicks } from "./clicks";

freshDataFolder();
fakeClock();

const ORIGIN = "http://127.0.0.1:9";
const clicks = (site) => Object.fromEntries(clickedUrlsAfter(site.id, "").map((row) => [row.path, row.clicks]));

test("28 days are fetched once a day, through every page of the reply", async () => {
  const site = await fetchedSite(["/"], `${ORIGIN}/`);
  const google = await searchConsoleFor([site]);
  google.state.traffic = Object.fromEntries(numbered(12_500, (n) => [`${ORIGIN}/p${n}`, [n % 2, 10]]));
  await workAfter();
  await workAfter(2 * HOUR);
  expect(google.queries.map(({ startRow }) => startRow)).toEqual([0, 10_000, 12_500]);
  expect(google.queries[0]).toMatchObject({ startDate: "2026-12-05", endDate: "2027-01-01" });
  expect(urlCoverage(site.id, "/p2").traffic).toMatchObject({ clicks: 0, impressions: 10, fetchedAt: NOON });
  const seen = new Set();
  for (let rows = clickedUrlsAfter(site.id, ""); rows.length > 0; rows = clickedUrlsAfter(site.id, rows.at(-1).path))
    for (const { path } of rows) seen.add(path);
  expect([seen.size, countClickedUrls(site.id)]).toEqual([6250, 6250]);

  google.state.traffic = { [`${ORIGIN}/p2`]: [3, 4] };
  await workAfter(DAY);
  expect([clicks(site), sql("SELECT count(*) FROM UrlCoverage").pluck().get()]).toEqual([{ "/p2": 3 }, 2]);
});

test("a failure part of the way keeps the old figures, and an empty reply means none", async () => {
  const site = await fetchedSite(["/", "/a", "/b"], `${ORIGIN}/`);
  const google = await searchConsoleFor([site]);
  expect(urlCoverage(site.id, "/a").traffic).toBeNull();
  Object.assign(google.state, { mostRows: 1, traffic: { [`${ORIGIN}/a`]: [5, 9], [`${ORIGIN}/b`]: [2, 9] } });
  await fetchClicks(site);
  google.state.traffic[`${ORIGIN}/a`] = [50, 90];
  const faults = [
    googleError(503, "Unavailable"),
    { status: 200, body: "<html>Sign in</html>" },
    { status: 200, body: { rows: [{}] } },
  ];
  for (const fault of faults) {
    const asked = google.queries.length;
    google.failNext(fault, (url) => url.includes("query") && google.queries.length > asked);
    await workAfter(DAY);
    expect([clicks(site), needsAttention(site).map(({ subject }) => subject)]).toEqual([
      { "/a": 5, "/b": 2 },
      ["clicks"],
    ]);
  }
  google.state.traffic = {};
  await workAfter(DAY);
  expect([clicks(site), needsAttention(site), urlCoverage(site.id, "/a").traffic.clicks]).toEqual([{}, [], 0]);
});

test("each spelling of a page counts for it, and other sites of the property do not", async () => {
  const { id } = await fetchedSite(["/blog/", "/blog/é"], "https://staging.example.test/blog/");
  const site = await updateSettings(id, { general: { publicUrl: "https://example.test/blog/" } });
  const google = await searchConsoleFor([site], "sc-domain:example.test");
  const own = [
    "https://example.test/blog/%c3%a9",
    "http://www.example.test/blog/é#part",
    "https://example.test/blog/é?utm_source=x",
  ];
  const others = [
    "https://example.test/shop/",
    "https://staging.example.test/blog/",
    "https://shop.example.test/blog/",
  ];
  google.state.traffic = Object.fromEntries([...own, ...others].map((url) => [url, [1, 2]]));
  await fetchClicks(site);
  expect(clicks(site)).toEqual({ "/blog/%C3%A9": 3 });
});

test("URLs with clicks outside the sitemap include those that no crawl has met, until one does", async () => {
  const site = await fetchedSite({ "/": {}, "/gone": { status: 404 } }, `${ORIGIN}/`);
  const google = await searchConsoleFor([site]);
  google.state.traffic = {
    [`${ORIGIN}/`]: [9, 9],
    [`${ORIGIN}/gone`]: [2, 9],
    [`${ORIGIN}/unmet`]: [4, 9],
    [`${ORIGIN}/shown`]: [0, 9],
  };
  await fetchClicks(site);
  const outside = () =>
    clickedUrlsOutsideSitemap(site.id, { skip: 0, take: 9 }).map(({ path, verdict }) => `${path} ${verdict}`);
  expect([outside(), clickTotals(site.id, "outside")]).toEqual([
    ["/unmet null", "/gone not-found"],
    { urls: 2, clicks: 6 },
  ]);
  await putFetched(site, ["/unmet"]);
  sql("DELETE FROM Page WHERE path = '/gone'").run();
  expect([outside(), clickTotals(site.id, "in-sitemap")]).toEqual([["/gone null"], { urls: 2, clicks: 13 }]);
});

test("Clean-up gives back a URL with clicks, fetched or not, keeps it through crawls, and takes it again when they end", async () => {
  const shop = await crawledSite(junkShop(), { settings: { cleanup: { enabled: true } } });
  await shop.crawl();
  const views = numbered(40, (n) => `/shop/?sort=s${n}`);
  const clicked = [
    views.find((path) => shop.page(path).status),
    views.find((path) => !shop.page(path).status),
    "/login",
  ];
  const listed = () => clicked.map((path) => shop.page(path).verdict === "listed");
  expect(listed()).toEqual([false, false, false]);
  const google = await searchConsoleFor([shop.site()]);
  google.state.traffic = Object.fromEntries(clicked.map((path) => [shop.site().scope.origin + path, [1, 5]]));
  await workAfter();
  expect(listed()).toEqual([true, true, true]);
  await shop.crawl();
  expect(listed()).toEqual([true, true, true]);

  google.state.traffic = {};
  await fetchClicks(shop.site());
  expect(listed()).toEqual([false, false, false]);
});

test("Clean-up's offer and suggestions leave out a URL with clicks", async () => {
  const shop = await crawledSite(junkShop(), { settings: { cleanup: { enabled: false } } });
  await shop.crawl();
  const offer = async () => previewCleanup(shop.site(), (await planCleanup(shop.site(), { change: "on" })).decisions);
  const suggested = async () => (await cleanupGroups(shop.site())).reduce((sum, { urls }) => sum + urls, 0);
  expect([(await offer()).leaves, await suggested()]).toEqual([41, 41]);
  const google = await searchConsoleFor([shop.site()]);
  google.state.traffic = { [`${shop.site().url}shop/?sort=s3`]: [1, 5], [`${shop.site().url}shop/?sort=s4`]: [0, 5] };
  await fetchClicks(shop.site());
  expect([await offer(), await suggested()]).toMatchObject([{ leaves: 40, clicked: { urls: 0 } }, 40]);
});
