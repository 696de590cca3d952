import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { isAppError } from "../base/errors";
import { LIMITS } from "../base/limits";
import { GENERATOR_MARK } from "../base/version";
import { readSource } from "./sources";

const SITE = "https://site.test";
const DATE = Date.UTC(2024, 2, 5, 10);
const read = (body) => readSource(Buffer.from(body), `${SITE}/maps/a.xml`, "UTC");
const entries = (body) => [...read(body).entries];
const URLSET = `<?xml version="1.0"?>\n<urlset><url><image:image><image:loc>${SITE}/i.jpg</image:loc></image:image>
  <loc> ${SITE}/è?a=1&amp;b=2&c </loc><lastmod>2024-03-05T10:00Z</lastmod></url><url><loc>mailto:a</loc></url></urlset>`;

test.each([
  ["plain", URLSET],
  ["gzipped", gzipSync(URLSET)],
  ["gzipped twice", gzipSync(gzipSync(URLSET))],
  ["a mark and blank lines first", `\ufeff\r\n\n${URLSET}`],
  ["UTF-16", Buffer.from(`\ufeff${URLSET}`, "utf16le")],
  ["UTF-16, big-endian, no mark", Buffer.from(URLSET, "utf16le").swap16()],
  ["UTF-8 that declares Latin-1", URLSET.replace("?>", ' encoding="ISO-8859-1"?>')],
  ["Latin-1", Buffer.from(URLSET, "latin1")],
  ["a prefix", URLSET.replace(/<(\/?)(urlset|url|loc|lastmod)>/g, "<$1sm:$2>")],
  ["a comment after the end", `${URLSET}<!-- cached -->`],
])("a sitemap: %s", (_, body) => {
  expect(entries(body)).toEqual([{ url: `${SITE}/%C3%A8?a=1&b=2&c`, date: DATE }]);
});

test("an index names sitemaps, and Mapwright's own is known", () => {
  const index = "<sitemapindex><sitemap><loc>b.xml</loc><lastmod>1970-01-01</lastmod></sitemap></sitemapindex>";
  expect(read(index)).toEqual({
    kind: "sitemap",
    own: false,
    entries: [{ url: `${SITE}/maps/b.xml`, isSitemap: true }],
  });
  expect(read(`<?xml version="1.0"?>${GENERATOR_MARK}${index}`).own).toBe(true);
});

test.each([
  `<rss><channel><link>${SITE}/</link><item><guid>${SITE}/?p=1</guid><link><![CDATA[${SITE}/a]]></link><pubDate>Tue, 05 Mar 2024 11:00:00 +0100</pubDate></item></channel></rss>`,
  `<rss><channel><item><guid>${SITE}/a</guid><dc:date>2024-03-05T10:00:00Z</dc:date></item><item><guid isPermaLink="false">${SITE}/b</guid></item></channel></rss>`,
  `<rdf:RDF><item><link>${SITE}/a</link><dc:date>2024-03-05T10:00:00Z</dc:date></item></rdf:RDF>`,
  `<feed xml:base="/"><entry><link rel="edit" href="e"/><link href="a"/><published>2020-01-01T00:00:00Z</published><source><updated>2021-01-01T00:00:00Z</updated></source><updated>2024-03-05T10:00:00Z</updated></entry></feed>`,
])("feed %#", (feed) => {
  expect(read(feed)).toMatchObject({ kind: "feed", entries: [{ url: `${SITE}/a`, date: DATE }] });
});

test("a list of URLs", () => {
  expect(entries(`\ufeff# pages\r\n${SITE}/a\r\n\r\n  ${SITE}/b c  \r"${SITE}/d"`).map(({ url }) => url)).toEqual(
    ["/a", "/b%20c", "/d"].map((path) => SITE + path),
  );
});

test.each([
  ["", "It is empty"],
  ["Not found", "none of its lines"],
  ["<!DOCTYPE html><html><body>Sorry</body></html>", "It is a web page"],
  ['<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0//EN" "x.dtd"><html></html>', "It is a web page"],
  ["<b>Fatal error</b><urlset><url", "cut short"],
  ["<b>Fatal error</b>", "not a sitemap or feed"],
  [URLSET.slice(0, -5), "cut short"],
  [gzipSync(URLSET).subarray(0, 40), "damaged or cut short"],
  ['<!DOCTYPE urlset [<!ENTITY a "aa">]><urlset>&a;</urlset>', "DTD or entities"],
  [`<urlset>${"<a>".repeat(200)}`, "nested more than 100 deep"],
])("broken source %#", (body, message) => {
  expect(() => read(body)).toThrow(message);
});

test("a source may be as large as the limit, and no larger, packed or not", () => {
  const sized = (bytes) => Buffer.alloc(bytes, "\n").fill(`${SITE}/a`, 0, SITE.length + 2);
  const past = sized(LIMITS.importedSitemapBytes + 1);
  expect(entries(sized(LIMITS.importedSitemapBytes))).toHaveLength(1);
  expect(() => read(past)).toThrow("larger than 50 MiB");
  expect(() => read(gzipSync(past, { level: 1 }))).toThrow("larger than 50 MiB");
});

test("whatever the damage, a source gives web addresses or a clear error", () => {
  const damage = fc.tuple(
    fc.nat(URLSET.length),
    fc.nat(20),
    fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom("<", "</url>", "<![CDATA[", "&#0;")),
  );
  fc.assert(
    fc.property(fc.array(damage, { maxLength: 3 }), (edits) => {
      const body = edits.reduce((xml, [at, cut, text]) => xml.slice(0, at) + text + xml.slice(at + cut), URLSET);
      let found = [];
      try {
        found = entries(body);
      } catch (error) {
        expect(isAppError(error)).toBe(true);
      }
      for (const { url } of found) expect(url).toMatch(/^https?:\/\//);
    }),
    { seed: 1, numRuns: 300 },
  );
});
