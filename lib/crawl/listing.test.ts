import { expect, test } from "vitest";
import { crawledSite, html, moved, numbered, textFile, withHome } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { unpackLines } from "../changes/text";
import { judgePaths, judgeSite } from "../pages/verdicts/judge";
import { updateSettings } from "../sites/site";
import { unpackIds } from "../store/database/packed";
import { sql } from "../store/database/sql";
import { write } from "../store/transaction";

freshDataFolder();

const tagged = (title, content) => html(title, { head: `<meta name="robots" content="${content}">` });
const canonical = (title, href) => html(title, { head: `<link rel="canonical" href="${href}">` });
const choose = (id, path, listing) =>
  write(() => sql("INSERT OR REPLACE INTO Choice (siteId, path, listing) VALUES (?, ?, ?)").run(id, path, listing));
const addRule = (id, position, pattern, action, priority = null) =>
  write(() =>
    sql("INSERT INTO Rule (siteId, position, pattern, action, priority) VALUES (?, ?, ?, ?, ?)").run(
      id,
      position,
      pattern,
      action,
      priority,
    ),
  );

test("every URL gets its reason and the evidence, from one fetch each", async () => {
  const site = await crawledSite({
    ...withHome({
      "/ok": html("Ok"),
      "/ok?copy": html("Ok"),
      "/closed": html("Closed"),
      "/no-google": html("No Google"),
      "/hidden": tagged("Hidden", "noindex"),
      "/dead-end": tagged("Dead end", "nofollow"),
      "/print": canonical("Print", "/ok"),
      "/old": moved("/ok"),
      "/gone": { status: 410 },
      "/staff": { status: 403 },
      "/down": { status: 500 },
      "/logo": textFile("png", "image/png"),
      "/guide": textFile("%PDF-1.4", "application/pdf"),
    }),
    "/robots.txt": textFile("User-agent: *\nDisallow: /closed\nUser-agent: Googlebot\nDisallow: /no-google"),
  });
  const crawl = await site.crawl();
  expect(site.by("verdict")).toEqual({
    "/": "listed",
    "/ok": "listed",
    "/guide": "listed",
    "/ok?copy": "duplicate",
    "/closed": "robots",
    "/no-google": "robots",
    "/hidden": "noindex",
    "/dead-end": "nofollow",
    "/print": "not-canonical",
    "/old": "redirect",
    "/gone": "not-found",
    "/staff": "forbidden",
    "/down": "unreachable",
    "/logo": "not-a-page",
  });
  expect(site.by("evidence")).toMatchObject({
    "/ok?copy": "/ok",
    "/closed": expect.stringContaining("Disallow: /closed"),
    "/hidden": expect.stringContaining("noindex"),
    "/print": "/ok",
    "/down": expect.stringContaining("500"),
  });
  expect(["/", "/ok", "/closed", "/down"].map(site.timesAsked)).toEqual([1, 1, 0, 3]);
  expect(crawl).toMatchObject({ complete: true, found: 14, fetched: 13, listed: 3, errors: 3 });
});

test("a canonical to a dead page, or one that leads back, is ignored and reported", async () => {
  const site = await crawledSite({
    ...withHome({
      "/a": canonical("A", "/nowhere"),
      "/b": canonical("B", "/b/"),
      "/c": canonical("C", "/d"),
      "/d": canonical("D", "/c"),
      "/e": canonical("E", "/via"),
    }),
    "/b/": moved("/b"),
    "/via": moved("/"),
  });
  const { notes } = await site.crawl();
  expect(site.listed()).toEqual(["/", "/a", "/b", "/c", "/d"]);
  expect(site.by("canonicalIgnored")).toMatchObject({ "/a": "dead", "/b": "loop", "/c": "loop", "/e": null });
  expect(notes.filter(({ kind }) => kind === "ignored-canonical").map(({ message }) => message)).toEqual([
    "Canonicals that name a dead page were ignored on /a.",
    expect.stringMatching(/^Canonicals that lead in a circle were ignored on \/[bcd] and elsewhere\.$/),
  ]);
});

test("of copies, one that names itself stays; and excluding a page lets no copy in", async () => {
  const site = await crawledSite(
    withHome({
      "/a": html("A"),
      "/a-long": canonical("A", "/a-long"),
      "/c": html("B"),
      "/b": html("B"),
      "/bb": html("B"),
    }),
  );
  await site.crawl();
  expect(site.listed()).toEqual(["/", "/a-long", "/b"]);
  await choose(site.id, "/b", "exclude");
  await choose(site.id, "/bb", "keep");
  await judgePaths(site.site(), ["/b"]);
  expect(site.by("verdict")).toMatchObject({ "/b": "excluded", "/c": "duplicate", "/bb": "listed" });
});

test("rules apply in order with no crawl, a choice outlasts one, and nobody lists what the site forbids", async () => {
  const pages = { "/tag/a": html("A"), "/tag/b": html("B"), "/tag/c": html("C"), "/hidden": tagged("H", "noindex") };
  const site = await crawledSite(withHome(pages));
  await site.crawl();
  await addRule(site.id, 1, "/tag/a", "include", 0.9);
  await addRule(site.id, 2, "/tag/*", "skip", 0.1);
  await choose(site.id, "/tag/b", "keep");
  await choose(site.id, "/hidden", "keep");
  await judgeSite(site.site());
  const verdicts = { "/tag/a": "listed", "/tag/b": "listed", "/tag/c": "rule", "/hidden": "noindex" };
  expect(site.by("verdict")).toMatchObject(verdicts);
  expect(site.by("priority")).toMatchObject({ "/": null, "/tag/a": 0.9, "/tag/b": 0.1 });
  await site.crawl();
  expect(site.by("verdict")).toMatchObject(verdicts);
  expect(["/tag/b", "/tag/c"].map(site.timesAsked)).toEqual([1, 0]);
});

test("a page for missing addresses is known even when it quotes the address", async () => {
  const search = (url) => `<a rel="nofollow" href="/?s=${encodeURIComponent(url)}">Search</a>`;
  const sorry = ({ url }) =>
    html("Not found", { main: `<p>There is nothing at ${decodeURI(url)}. ${search(url)}</p>` });
  const site = await crawledSite({
    "/": html("Home", { links: ["/real", "/lost/café"] }),
    "/real": html("Real"),
    otherwise: sorry,
  });
  await site.crawl();
  expect(site.by("verdict")).toEqual({ "/": "listed", "/real": "listed", "/lost/caf%C3%A9": "soft-404" });
});

test("the home page is no soft 404 on a site that shows it for any address", async () => {
  const site = await crawledSite({ otherwise: html("Home", { links: ["/lost"] }) });
  await site.crawl();
  await site.crawl({}, { kind: "quick", paths: ["/"] });
  expect(site.by("verdict")).toEqual({ "/": "listed", "/lost": "soft-404" });
});

test("a URL is written as the site spells it", async () => {
  const site = await crawledSite({
    "/": html("Home", { links: ["/é", "/%c3%a8"] }),
    "/%C3%A9": moved("/%c3%a9"),
    "/%c3%a9": html("Acute"),
    "/%c3%a8": html("Grave"),
  });
  await site.crawl();
  expect(site.by("spelling")).toEqual({ "/": null, "/%C3%A9": "/%c3%a9", "/%C3%A8": "/%c3%a8" });
  expect(site.listed()).toHaveLength(3);
});

test("new URLs wait for review, once the site has been crawled", async () => {
  const site = await crawledSite(withHome({ "/a": html("A") }));
  await updateSettings(site.id, { listing: { reviewNewUrls: true } });
  await site.crawl();
  Object.assign(site.pages, withHome({ "/a": html("A"), "/b": html("B") }));
  await site.crawl();
  expect(site.by("verdict")).toEqual({ "/": "listed", "/a": "listed", "/b": "awaiting-review" });
});

test("a page keeps twenty of its sources, and a broken one all", async () => {
  const pages = Array.from({ length: 25 }, (_, i) => [`/p${i}`, html(`P${i}`, { links: ["/", "/broken", "/#top"] })]);
  const site = await crawledSite(withHome(Object.fromEntries(pages)));
  await site.crawl();
  const sources = (path) =>
    unpackIds(sql("SELECT sources FROM Backlinks WHERE pageId = ?").get(site.page(path).id).sources);
  expect([site.page("/").linkCount, sources("/").length]).toEqual([25, 20]);
  expect([site.page("/broken").linkCount, sources("/broken").length]).toEqual([25, 25]);
});

test("`/blog` means the folder, also where the server doesn't redirect it", async () => {
  const site = await crawledSite(
    { "/blog/": html("Blog", { links: ["a", "/shop"] }), "/blog/a": html("A") },
    { start: "/blog" },
  );
  await site.crawl();
  expect(site.listed()).toEqual(["/blog/", "/blog/a"]);
  expect(site.timesAsked("/shop")).toBe(0);
});

test("`/blog/` that redirects to `/blog` is still the folder", async () => {
  const site = await crawledSite(
    { "/blog/": moved("/blog"), "/blog": html("Blog", { links: ["/blog/a", "/blogroll"] }), "/blog/a": html("A") },
    { start: "/blog/" },
  );
  await site.crawl();
  expect(site.by("verdict")).toEqual({ "/blog": "listed", "/blog/a": "listed" });
});

test("a site large enough to be read on threads gives every page its own title, text and links", async () => {
  const page = ({ url }) => {
    const n = Number(url.slice(2));
    const links = numbered(3, (k) => n * 3 + k).flatMap((child) => (child <= 1200 ? `/p${child}` : []));
    return /^\/p\d+$/.test(url) && n <= 1200 ? html(`Café “${n}”`, { links }) : { status: 404 };
  };
  const site = await crawledSite({ "/": html("Home", { links: ["/p0"] }), otherwise: page });
  await site.crawl();
  const titles = Object.fromEntries(numbered(1201, (n) => [`/p${n - 1}`, `Café “${n - 1}”`]));
  expect(site.by("title")).toEqual({ "/": "Home", ...titles });
  const texts = sql("SELECT title, seen FROM Page JOIN PageText ON pageId = id").all();
  expect(texts.map(({ seen }) => unpackLines(seen).at(-1))).toEqual(texts.map(({ title }) => `All about ${title}.`));
  expect([texts.length, site.listed().length]).toEqual([1202, 1202]);
  expect(new Set(site.requests.map(({ path }) => path)).size).toBe(site.requests.length);
});
