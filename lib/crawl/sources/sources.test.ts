import { expect, test } from "vitest";
import { crawledSite, html, moved, textFile } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { askCrawlTo, latestCrawl } from "../../store/crawl/crawls";

freshDataFolder();

const sitemap = (path) => textFile(`<urlset><url><loc>ORIGIN${path}</loc></url></urlset>`, "text/xml");

test.each([
  { named: "/sitemap.xml", listed: ["/", "/unlinked"] },
  { named: "/theirs.xml", listed: ["/"] },
])(
  "the usual sitemaps are tried only if robots.txt names none but ours: a missing $named",
  async ({ named, listed }) => {
    const site = await crawledSite({
      "/robots.txt": textFile(`Sitemap: ORIGIN${named}`),
      "/wp-sitemap.xml": sitemap("/unlinked"),
      "/": html("Home"),
      "/unlinked": html("Unlinked"),
    });
    await site.crawl();
    expect(site.listed()).toEqual(listed);
  },
);

test("a home page behind a meta refresh advertises the feed, which is fetched once", async () => {
  const head = '<link rel="alternate" type="application/rss+xml" href="/rss">';
  const site = await crawledSite({
    "/": '<meta http-equiv="refresh" content="0; url=/it/">',
    "/it/": html("Benvenuti", { head, links: ["/rss/"] }),
    "/rss": moved("/rss/"),
    "/rss/": textFile("<rss><channel><item><link>ORIGIN/it/a</link></item></channel></rss>", "text/xml"),
    "/it/a": html("A"),
  });
  await site.crawl();
  expect(site.listed()).toEqual(["/it/", "/it/a"]);
  expect([site.timesAsked("/it/"), site.timesAsked("/rss/")]).toEqual([1, 1]);
});

test("the WordPress API is read for as long as it names a next page", async () => {
  const site = await crawledSite({
    "/": html("Home", { head: '<link rel="https://api.w.org/" href="/wp-json/">' }),
    "/post-1": html("One"),
    "/post-2": html("Two"),
    otherwise({ url }) {
      const page = /\/posts\?.*&page=(\d)$/.exec(url)?.[1];
      if (!page) return { status: 404 };
      const headers = page === "1" ? { link: `<${url.replace(/1$/, "2")}>; rel="next"` } : {};
      return { headers, body: JSON.stringify([{ link: `ORIGIN/post-${page}` }]) };
    },
  });
  await site.crawl();
  expect(site.listed()).toEqual(["/", "/post-1", "/post-2"]);
});

const apiError = (status, code, message) => ({ status, body: JSON.stringify({ code, message, data: { status } }) });

test.each([
  ["empty", { headers: { "x-wp-totalpages": "3" }, body: "[]" }, ["/post-3"], undefined],
  ["refused", apiError(403, "rest_forbidden", "Slow down."), ["/post-3"], /Page 2 of wp\/v2\/posts.*403: “Slow down.”/],
  ["a plugin's HTML", { body: "<p>Warning</p>" }, ["/post-3"], /Page 2 .* status code 200, with no list/],
  ["past the end by now", apiError(400, "rest_post_invalid_page_number", "Too large."), [], undefined],
])("the second of three pages of the WordPress API is %s", async (_name, second, later, note) => {
  const site = await crawledSite({
    "/": html("Home", { head: '<link rel="https://api.w.org/" href="/wp-json/">' }),
    "/post-1": html("One"),
    "/post-3": html("Three"),
    otherwise({ url }) {
      const page = /\/posts\?.*&page=(\d)$/.exec(url)?.[1];
      if (!page) return { status: 404 };
      const list = { headers: { "x-wp-totalpages": "3" }, body: JSON.stringify([{ link: `ORIGIN/post-${page}` }]) };
      return page === "2" ? second : list;
    },
  });
  const { notes, reach } = await site.crawl();
  expect(site.listed()).toEqual(["/", "/post-1", ...later]);
  expect(notes).toMatchObject(note ? [{ kind: "broken-source", message: expect.stringMatching(note) }] : []);
  expect(reach.sources).toEqual(note ? [] : ["wordpress"]);
});

test.each([
  ["a tag after it", "", "<br>"],
  ["a cache plugin's footer", "", "<!-- cached --><div><script>if (a<b) go()</script>"],
  ["an error page after it", "", '<!DOCTYPE html PUBLIC "x" [ ]><html><body><p>Fatal error'],
  ["a PHP warning before it", "<br />\n<b>Warning</b>: x in <b>a.php</b><br>\n", ""],
  ["plain text before it", "Deprecated: x in a.php on line 3\n", "0"],
])("a sitemap and a feed are read despite %s", async (_name, before, after) => {
  const xml = (root) => textFile(`${before}<?xml version="1.0"?>${root}${after}`, "text/html");
  const site = await crawledSite({
    "/": html("Home", { head: '<link rel="alternate" type="application/rss+xml" href="/feed">' }),
    "/sitemap.xml": xml("<urlset><url><loc>ORIGIN/orphan</loc></url></urlset>"),
    "/feed": xml("<rss><channel><item><link>ORIGIN/post</link></item></channel></rss>"),
    "/orphan": html("Orphan"),
    "/post": html("Post"),
  });
  expect((await site.crawl()).notes).toEqual([]);
  expect(site.listed()).toEqual(["/", "/orphan", "/post"]);
});

test.each(["pause", "restart"])("after a %s, the sitemaps that were read are not fetched again", async (cause) => {
  const children = ["/1.xml", "/gone.xml", "/2.xml", "/3.xml"];
  const index = children.map((path) => `<sitemap><loc>ORIGIN${path}</loc></sitemap>`).join("");
  const worker = new AbortController();
  const site = await crawledSite({
    "/robots.txt": textFile("Sitemap: ORIGIN/first.xml\nSitemap: ORIGIN/index.xml"),
    "/first.xml": sitemap("/a"),
    "/index.xml": textFile(`<sitemapindex>${index}</sitemapindex>`, "text/xml"),
    "/1.xml": sitemap("/b"),
    "/2.xml": () => (cause === "pause" ? askCrawlTo(latestCrawl(site.id).id, "pause") : worker.abort()),
    "/3.xml": sitemap("/d"),
    ...Object.fromEntries(["/", "/a", "/b", "/c", "/d"].map((path) => [path, html(`Page ${path}`)])),
  });
  await site.crawl({ signal: worker.signal }).catch((error) => expect(error).toBe(worker.signal.reason));
  site.pages["/2.xml"] = sitemap("/c");
  const resumed = await site.crawl();
  expect(["/first.xml", "/index.xml", ...children].map(site.timesAsked)).toEqual([0, 1, 0, 0, 1, 1]);
  expect(site.listed()).toEqual(["/", "/a", "/b", "/c", "/d"]);
  expect(resumed).toMatchObject({
    complete: true,
    reach: { sources: ["/first.xml"] },
    notes: [{ kind: "broken-source" }],
  });
  expect(resumed.progress.sources).toBeUndefined();
});
