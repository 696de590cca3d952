import { randomUUID } from "node:crypto";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { crawledSite, html, numbered, textFile, withHome } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { DAY } from "../base/clock";
import { updateSettings } from "../sites/site";
import { sql } from "../store/database/sql";
import { previewPage } from "./preview";

freshDataFolder();
const START = Date.UTC(2030, 0, 1);
beforeEach(() => void vi.useFakeTimers({ toFake: ["Date"], now: START }));
afterEach(() => void vi.useRealTimers());

const OLD = Date.UTC(2024, 2, 5);
const declares = (time) => `<meta property="article:modified_time" content="${new Date(time).toISOString()}">`;
const dated = (title, main = "") => html(title, { head: declares(OLD), main });
const urlset = (entries) =>
  textFile(`<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${entries}</urlset>`, "text/xml");

async function nextDay(site, pages = {}, options = {}) {
  vi.setSystemTime(Date.now() + DAY);
  Object.assign(site.pages, pages);
  return site.crawl(options);
}

async function crawled(pages, options) {
  const site = await crawledSite(pages, options);
  await site.crawl();
  return site;
}

test("an edit is confirmed by a second fetch, dated, and kept as a diff", async () => {
  const site = await crawled(withHome({ "/a": dated("A", "<p>Open on Sunday.</p>"), "/b": dated("B") }));
  const crawl = await nextDay(site, { "/a": dated("A", "<p>Closed on Sunday.</p>") });
  expect(site.by("date")).toEqual({ "/": null, "/a": START + DAY, "/b": OLD });
  expect([crawl.changed, site.timesAsked("/a"), site.timesAsked("/b")]).toEqual([1, 2, 1]);
  const [change] = sql("SELECT * FROM Change").all();
  expect(JSON.parse(change.edits)).toMatchObject([{ removed: ["Open on Sunday."], added: ["Closed on Sunday."] }]);
  expect(change).toMatchObject({ kind: "changed", dateBefore: OLD, dateAfter: START + DAY });
});

test("an edit whose second fetch fails, or meets a stale cache, is found by the next crawl despite its ETag", async () => {
  const versioned = (text) => (request) =>
    request.headers["if-none-match"] === text ? { status: 304 } : { headers: { etag: text }, body: dated("A", text) };
  const inTurn =
    (...pages) =>
    (request) =>
      (pages.length > 1 ? pages.shift() : pages[0])(request);
  const site = await crawled(withHome({ "/fails": versioned("one"), "/stale": versioned("two") }));
  await nextDay(site, {
    "/fails": inTurn(versioned("three"), () => ({ status: 404 })),
    "/stale": inTurn(versioned("four"), versioned("two")),
  });
  expect(site.by("date")).toMatchObject({ "/fails": OLD, "/stale": OLD });
  await nextDay(site, { "/fails": versioned("three"), "/stale": versioned("four") });
  expect(site.by("date")).toMatchObject({ "/fails": START + 2 * DAY, "/stale": START + 2 * DAY });
});

test("a banner that comes to every page, changes and goes moves no date, also on a page that was away", async () => {
  const posts = (banner) => withHome(Object.fromEntries(numbered(8, (n) => [`/p${n}`, dated(`P${n}`, banner)])));
  const site = await crawled(posts("<p>Spring sale</p>"));
  await nextDay(site, { ...posts("<p>Summer sale</p>"), "/p1": { status: 404 } });
  await nextDay(site, { ...posts("<p>Autumn sale</p>"), "/p1": { status: 404 } });
  await nextDay(site, posts(""));
  expect(new Set(Object.values(site.by("date")))).toEqual(new Set([null, OLD]));
});

test("a block that is random, or there only sometimes, moves nothing and hides nothing", async () => {
  let asked = 0;
  const random = (text) => () => dated("A", `<p>${text}</p><hr><p>Fixed.</p><p>Tip ${randomUUID()}</p>`);
  const sometimes = () => dated("B", asked++ % 2 === 0 ? `<p>Offer ${randomUUID()}</p>` : "");
  const site = await crawled(withHome({ "/a": random("One."), "/b": sometimes }));
  await nextDay(site);
  expect(site.by("date")).toMatchObject({ "/a": OLD, "/b": OLD });
  await nextDay(site, { "/a": random("Two.") });
  expect(site.by("date")).toMatchObject({ "/a": START + 2 * DAY, "/b": OLD });
});

test("a new selector moves no date, and does not hide an edit made at the same time", async () => {
  const post = (title, text, ticker) => dated(title, `<p>${text}</p><p class="ticker">Gold at ${ticker}</p>`);
  const site = await crawled(withHome({ "/a": post("A", "Same.", 1), "/b": post("B", "Old.", 1) }));
  await updateSettings(site.id, { dates: { ignoreSelectors: [".ticker"] } });
  await nextDay(site, { "/a": post("A", "Same.", 2), "/b": post("B", "New.", 2) });
  await nextDay(site, { "/a": post("A", "Same.", 3) });
  expect(site.by("date")).toMatchObject({ "/a": OLD, "/b": START + DAY });
  const { lines } = await previewPage(site.site(), "/a", { content: ".ticker", ignore: [] });
  expect(lines).toEqual(["A", "Gold at 3"]);
});

test("a new version of the fingerprint moves no date, and asks for the page in full", async () => {
  const site = await crawled({ "/": { headers: { etag: '"1"' }, body: dated("Home") } });
  sql("UPDATE ReadProfile SET spec = json_set(spec, '$.version', 0)").run();
  sql("UPDATE Content SET blocks = zeroblob(16)").run();
  await nextDay(site);
  expect(site.requests.find(({ path }) => path === "/").headers["if-none-match"]).toBeUndefined();
  expect(site.page("/").date).toBe(OLD);
});

test("content that returns to what is published gets its date back, but not once the change is published", async () => {
  const site = await crawled(withHome({ "/a": dated("A") }));
  await site.publish();
  await nextDay(site, { "/a": html("Back soon") });
  await nextDay(site, { "/a": html("Nearly back") });
  await nextDay(site, { "/a": dated("A") });
  expect(site.page("/a")).toMatchObject({ date: OLD, title: "A" });
  expect((await site.publish()).outcome).toBe("unchanged");
  await nextDay(site, { "/a": dated("A", "More.") });
  await site.publish();
  await nextDay(site, { "/a": dated("A") });
  expect(site.page("/a").date).toBe(START + 5 * DAY);
});

test("history is bounded, and three changes give a changefreq", async () => {
  const site = await crawled({ "/": dated("Home", "Edition 0") });
  for (let edition = 1; edition <= 12; edition++) {
    await nextDay(site, { "/": dated("Home", `Edition ${edition}`) });
    expect(site.page("/").changefreq).toBe(edition < 3 ? null : "daily");
  }
  expect(sql("SELECT count(*) AS count FROM Change").get().count).toBe(10);
});

test("only a page that a complete crawl would have found is dated by its arrival", async () => {
  const site = await crawled({
    "/": html("Home", { links: ["/hub", "/soon"] }),
    "/hub": { status: 403 },
    ...Object.fromEntries(["/behind", "/new", "/in-source"].map((path) => [path, html(path)])),
  });
  await nextDay(site, {
    "/": html("Home", { links: ["/hub", "/soon", "/new"] }),
    "/hub": html("Hub", { links: ["/behind"] }),
    "/soon": html("Soon"),
    "/sitemap.xml": urlset("<url><loc>ORIGIN/in-source</loc></url>"),
  });
  const now = START + DAY;
  expect(site.by("date")).toEqual({
    "/": null,
    "/new": now,
    "/soon": now,
    "/hub": null,
    "/behind": null,
    "/in-source": null,
  });
});

test.each([
  ["a crawl that was cut short", { maxPages: 1 }, {}],
  ["other robots rules", {}, { "/robots.txt": textFile("User-agent: *\nDisallow: /hub") }],
])("pages that %s could not have found get no date", async (_name, options, first) => {
  const site = await crawledSite({
    ...withHome({ "/hub": html("Hub", { links: ["/deep"] }) }),
    "/deep": html("Deep"),
    ...first,
  });
  await site.crawl(options);
  await nextDay(site, { "/robots.txt": textFile("") });
  expect(site.by("date")).toEqual({ "/": null, "/hub": null, "/deep": null });
});

test.each([
  { inFeed: "Mon, 01 Jan 2024 00:00:00 GMT", date: OLD, dateSource: "wordpress" },
  { inFeed: "Thu, 01 Feb 2024 00:00:00 GMT", date: Date.UTC(2024, 1, 1), dateSource: "feed" },
])(
  "a feed outranks the WordPress API, but not with the day of publication or comments: $dateSource",
  async ({ inFeed, ...expected }) => {
    const json = (value) => textFile(JSON.stringify(value), "application/json");
    const feed = (date) =>
      textFile(
        `<rss version="2.0"><channel><item><link>ORIGIN/a</link><pubDate>${date}</pubDate></item></channel></rss>`,
        "text/xml",
      );
    const head = `<link rel="https://api.w.org/" href="/wp-json/">${["/feed/", "/comments/feed/"]
      .map((href) => `<link rel="alternate" type="application/rss+xml" href="${href}">`)
      .join("")}`;
    const post = { link: "ORIGIN/a", date_gmt: "2024-01-01T00:00:00", modified_gmt: "2024-03-05T00:00:00" };
    const site = await crawled({
      "/": html("Home", { head, links: ["/feed/"] }),
      "/a": html("A"),
      "/feed/": feed(inFeed),
      "/comments/feed/": feed("Wed, 01 Jan 2025 00:00:00 GMT"),
      otherwise: ({ url }) => (/^\/wp-json\/wp\/v2\/posts\?.*&page=1$/.test(url) ? json([post]) : { status: 404 }),
    });
    expect(site.page("/a")).toMatchObject({ ...expected, verdict: "listed" });
    expect([site.timesAsked("/feed/"), site.page("/feed/").verdict]).toEqual([1, "not-a-page"]);
    site.pages["/a"] = html("A", { main: "<p>Edited.</p>" });
    post.modified_gmt = "2024-04-01T00:00:00";
    await site.crawl();
    expect(site.page("/a")).toMatchObject({ date: Date.UTC(2024, 3, 1), dateSource: "wordpress" });
  },
);

test("a time that the sitemap gives most pages is no date, until the site trusts it", async () => {
  const paths = numbered(25, (n) => `/p${n}`);
  const site = await crawled({
    "/": html("Home"),
    "/sitemap.xml": urlset(
      paths.map((path) => `<url><loc>ORIGIN${path}</loc><lastmod>2024-03-05</lastmod></url>`).join(""),
    ),
    ...Object.fromEntries(paths.map((path) => [path, html(path)])),
  });
  expect(site.page("/p1")).toMatchObject({ verdict: "listed", date: null });
  await updateSettings(site.id, { dates: { trustSharedDates: true } });
  await nextDay(site);
  expect(site.page("/p1")).toMatchObject({ date: OLD, dateSource: "sitemap" });
});

test("an unlisted URL that nothing leads to is forgotten after three crawls and thirty days; a listed one stays", async () => {
  const site = await crawled(withHome({ "/gone": { status: 404 }, "/orphan": html("Orphan") }));
  for (let crawls = 0; crawls < 3; crawls++) await nextDay(site, { "/": html("Home") });
  expect(site.page("/gone").orphanCrawls).toBe(3);
  vi.setSystemTime(START + 30 * DAY);
  await nextDay(site);
  expect(site.by("verdict")).toEqual({ "/": "listed", "/orphan": "listed" });
});
