import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { range, storedSite } from "@/e2e/support/listed-pages";
import { COMMAND_LINE } from "../../activity/record";
import { DAY, HOUR, MINUTE } from "../../base/clock";
import { getSite, updateSettings } from "../../sites/site";
import { sql } from "../../store/database/sql";
import { listOmissions } from "../../store/publish/omissions";
import { write } from "../../store/transaction";
import { saveFileSettings } from "../files/settings";
import { supplyVideoDetails } from "../media/choices";

freshDataFolder();

const NOW = Date.UTC(2025, 5, 1, 12);
const OLD = Date.UTC(2024, 0, 1);
const at = (path) => `https://example.test${path}`;
const pass = (time) => vi.setSystemTime(Date.now() + time);
beforeEach(() => vi.useFakeTimers({ toFake: ["Date"], now: NOW }));
afterEach(() => vi.useRealTimers());

const feed = (site, name = "rss.xml") => site.values(name, "link").slice(1);
const omitted = (site, kind) =>
  listOmissions(site.id, { kind, limit: 99 }).map(({ reason, url }) => `${reason} ${url}`);
const dated = (count, name, date) => Object.fromEntries(range(count, (n) => [`/${name}-${n}`, { date: date(n) }]));

describe("feeds", () => {
  test("hold the latest fifty, with ties in code-point order", async () => {
    const site = await storedSite({
      ...dated(60, "p", (n) => OLD + n * DAY),
      "/a": { date: NOW },
      "/Z": { date: NOW },
      "/none": {},
    });
    await site.publish();
    expect(feed(site)).toEqual(["/Z", "/a", ...range(48, (n) => `/p-${61 - n}`)]);
  });

  test("hold all of the last 48 hours up to 1,000, and shrink as that window moves", async () => {
    const site = await storedSite(dated(1100, "p", (n) => NOW - n * MINUTE));
    await site.publish();
    expect(feed(site)).toHaveLength(1000);
    pass(47 * HOUR);
    await site.publish();
    expect(feed(site)).toHaveLength(60);
  });

  test("hold a burst with old dates until the next change, and no longer", async () => {
    const site = await storedSite(["/"]);
    await site.publish();
    await site.put(dated(80, "p", (n) => OLD + n * DAY));
    pass(DAY);
    await site.publish();
    expect(feed(site)).toHaveLength(80);
    pass(DAY);
    expect((await site.publish()).outcome).toBe("unchanged");
    await site.put({ "/p-1": { revision: 2, date: OLD + 2 * DAY } });
    await site.publish();
    expect(feed(site)).toEqual([...range(50, (n) => `/p-${81 - n}`), "/p-1"]);
  });

  test("take in the next page when one leaves or goes back to an older date", async () => {
    const site = await storedSite(dated(5, "p", (n) => OLD + n * DAY));
    await updateSettings(site.id, { files: { feedSize: 2 } });
    await site.publish();
    await site.put({ "/p-5": { verdict: "noindex" } });
    pass(MINUTE);
    await site.publish();
    expect(feed(site)).toEqual(["/p-4", "/p-3"]);
    await site.put({ "/p-4": { date: OLD } });
    pass(MINUTE);
    await site.publish();
    expect(feed(site)).toEqual(["/p-3", "/p-2", "/p-4"]);
  });

  test("with no dated page keep the date of the first publication", async () => {
    const site = await storedSite(["/"]);
    await site.publish();
    pass(DAY);
    await site.put(["/a"]);
    await site.publish();
    expect(site.values("atom.xml", "updated")).toEqual(["2025-06-01T12:00:00Z"]);
  });

  test("fall back on the address for a title, and on the text, then the title, for a summary", async () => {
    const site = await storedSite({
      "/a": { date: OLD, title: "A", description: "Described", excerpt: "Text" },
      "/b": { date: OLD, title: "B", excerpt: "Text" },
      "/caf%C3%A9.pdf": { date: OLD, title: "" },
    });
    await site.publish();
    expect(site.values("atom.xml", "summary")).toEqual(["Described", "Text", "/café.pdf"]);
    expect(site.values("atom.xml", "title").at(-1)).toBe("/café.pdf");
  });

  test("can be narrowed by pattern and by language", async () => {
    const pages = { "/blog/a": "de-CH", "/blog/b": "en", "/shop?page=2": "den", "/shopXpage=2": "de" };
    const site = await storedSite(
      Object.fromEntries(Object.entries(pages).map(([path, language]) => [path, { language, date: OLD }])),
    );
    const extraFeeds = [{ name: "de", language: "de" }];
    await updateSettings(site.id, { files: { feedPatterns: ["/blog/*", "/shop?*"], feedSize: 3, extraFeeds } });
    await site.publish();
    expect(feed(site)).toEqual(["/blog/a", "/blog/b", "/shop?page=2"]);
    expect(feed(site, "rss-de.xml")).toEqual(["/blog/a", "/shopXpage=2"]);
  });
});

test("under a public address, every output uses it and feed ids stay", async () => {
  const site = await storedSite({
    "/caf%C3%A9": {
      spelling: "/caf%c3%a9",
      date: OLD,
      alternates: [{ language: "en", url: at("/caf%C3%A9") }],
      media: { images: [{ url: at("/a[1].jpg") }], videos: [{ contentUrl: at("/v.mp4"), thumbnailUrl: at("/t.jpg") }] },
    },
  });
  await site.publish();
  const ids = site.values("atom.xml", "id");
  await write(() => sql("UPDATE Site SET name = 'example.test'").run());
  await updateSettings(site.id, { general: { publicUrl: "https://www.public.test/" } });
  pass(MINUTE);
  await site.publish();
  expect(site.names().filter((name) => site.text(name).includes("example.test"))).toEqual([]);
  expect(site.text("sitemap-pages-1.xml")).toContain('href="https://www.public.test/caf%c3%a9"');
  expect(site.values("sitemap-images-1.xml", "image:loc")).toEqual(["https://www.public.test/a%5B1%5D.jpg"]);
  expect(site.values("atom.xml", "id")).toEqual(ids);
});

test("images on repeated blocks, and those that robots.txt disallows on this host, are left out", async () => {
  const urls = [at("/own.jpg"), at("/private/a.jpg"), "https://cdn.test/private/a.jpg"];
  const images = [...urls.map((url) => ({ url, block: 1 })), { url: at("/logo.png"), block: 2 }];
  const site = await storedSite({ "/": { media: { images } } });
  await write(() => {
    sql("INSERT INTO RepeatedBlock (siteId, hash, until) VALUES (@id, 1, 5), (@id, 2, NULL)").run({ id: site.id });
    sql("UPDATE Site SET robotsTxt = ?").run("User-agent: Googlebot-Image\nDisallow: /private/");
  });
  await site.publish();
  expect(site.values("sitemap-images-1.xml", "image:loc")).toEqual(["/own.jpg", urls[2]]);
  expect(omitted(site, "images")).toEqual([`robots ${urls[1]}`]);
});

test("a page lists 1,000 images, and a news sitemap 1,000 articles", async () => {
  const site = await storedSite({ "/": { media: { images: range(1001, (n) => ({ url: at(`/${n}.jpg`) })) } } });
  await site.put(
    range(1001, (n) => `/news/${n}`),
    { statedPublished: NOW - HOUR, language: "zh-Hant" },
  );
  await updateSettings(site.id, { files: { newsPatterns: ["/news/*"] } });
  await site.publish();
  expect(site.values("sitemap-images-1.xml", "image:loc")).toHaveLength(1000);
  expect(site.files().flatMap((file) => (file.kind === "news" ? file.count : []))).toEqual([1000, 1]);
  expect(site.text("sitemap-news-2.xml")).toContain("<news:name>Example</news:name><news:language>zh-tw<");
});

test("an article's date does not creep forward", async () => {
  const site = await storedSite({ "/a": { statedPublished: NOW, media: { article: { isNews: true } } } });
  await site.publish();
  pass(HOUR);
  await site.put({ "/a": { statedPublished: NOW + HOUR } });
  expect((await site.publish()).outcome).toBe("unchanged");
});

test("a video's gaps are filled from the page or by an editor, within the limits of the format", async () => {
  const videos = [
    { contentUrl: at("/long.mp4"), thumbnailUrl: at("/t.jpg"), title: "x".repeat(101), seconds: 28_801 },
    { contentUrl: at("/bare.mp4"), seconds: 28_800 },
    { playerUrl: at("/"), thumbnailUrl: at("/t.jpg") },
  ];
  const site = await storedSite({ "/": { title: "Home", excerpt: "Welcome", media: { videos } } });
  await site.publish();
  expect(omitted(site, "videos")).toEqual([`no-address ${at("/")}`, `no-thumbnail ${at("/bare.mp4")}`]);
  const details = { pageId: 1, url: at("/bare.mp4"), thumbnailUrl: "/my still.jpg", title: "", description: "Mine" };
  await supplyVideoDetails(getSite(site.id), details, COMMAND_LINE);
  pass(MINUTE);
  await site.publish();
  const values = (tag) => site.values("sitemap-videos-1.xml", `video:${tag}`);
  expect(values("title")).toEqual([`${"x".repeat(99)}…`, "Home"]);
  expect(values("description")).toEqual(["Welcome", "Mine"]);
  expect(values("thumbnail_loc")).toEqual(["/t.jpg", "/my%20still.jpg"]);
  expect(values("duration")).toEqual(["28800"]);
});

test("alternates are repaired, completed, dropped and reported, and follow the pages that they name", async () => {
  const named = (list) => Object.entries(list).map(([language, url]) => ({ language, url }));
  const site = await storedSite({
    "/en": {
      language: "en-GB",
      alternates: named({ de_de: at("/de"), it: at("/it"), es: at("/es"), fr: "https://other.test/fr", jp: at("/de") }),
    },
    "/de": { alternates: named({ en: at("/en"), de: at("/de") }) },
    "/it": {},
    "/es": { verdict: "noindex" },
  });
  const codes = () =>
    [
      ...site
        .text("sitemap-pages-1.xml")
        .match(/\/en<\/loc>.*/)[0]
        .matchAll(/hreflang="([^"]*)/g),
    ].map(([, code]) => code);
  await site.publish();
  expect(codes()).toEqual(["de-DE", "en-GB", "fr", "it"]);
  expect(omitted(site, "hreflang")).toEqual([
    `bad-code ${at("/de")}`,
    `not-listed ${at("/es")}`,
    `one-way ${at("/it")}`,
  ]);
  await site.put({ "/it": { verdict: "not-found" }, "/es": {} });
  pass(MINUTE);
  await site.publish();
  expect(codes()).toEqual(["de-DE", "en-GB", "es", "fr"]);
});

test.each([
  [{ rss: "sitemap" }, {}, "sitemap.xml"],
  [{ images: "sitemap-pages" }, {}, "sitemap-pages-1.xml"],
  [{ llms: "sitemap-7" }, {}, "sitemap-7.txt"],
  [{ text: "robots" }, {}, "robots.txt"],
  [{ news: "sitemap-pages-news" }, { sections: [{ name: "news", patterns: ["/n"] }] }, "sitemap-pages-news-1.xml"],
  [{ index: "rss-all" }, { extraFeeds: [{ name: "all" }] }, "rss-all.xml"],
])("names that could clash are refused: %o", async (stems, others, name) => {
  const site = getSite((await storedSite()).id);
  await expect(saveFileSettings(site, { stems, ...others }, COMMAND_LINE)).rejects.toThrow(name);
  expect(getSite(site.id).settings).toEqual(site.settings);
});
