import fc from "fast-check";
import { parseDocument } from "htmlparser2";
import { expect, test } from "vitest";
import { escapePath } from "../urls/identity";
import { cleanText, isoDate, xmlDocument } from "../xml/write";
import { highlightLine } from "./highlight";
import { htmlLink, htmlSitemap } from "./html";
import { hreflangCode, newsLanguage } from "./languages";
import { LLMS_LIMIT, llmsText } from "./llms";
import { bySection } from "./sections";
import { imagesElement, newsElement, pageElement, urlset, videosElement } from "./urlset";

const RUNS = { seed: 11, numRuns: 150 };
const awkward = fc.constantFrom(
  "&",
  "&amp;",
  "&nbsp;",
  "&#60;",
  "<b>",
  "]]>",
  "'",
  '"',
  "\u0008",
  "\ud800",
  "\uffff",
  "🗺",
  "\r\n",
);
const text = fc
  .array(fc.oneof(awkward, fc.string({ unit: "binary", maxLength: 4 })), { maxLength: 6 })
  .map((parts) => `a${parts.join("")}z`);
const url = text.map((path) => `https://example.test${escapePath(`/${path}`)}`);
const time = fc.integer({ min: 0, max: 4e9 }).map((seconds) => seconds * 1000);

/** Each element as `[name, text or children, attributes]`, without the white space between elements. */
function tree(node) {
  const children = node.children.filter((child) => child.type === "tag");
  return [
    node.name,
    children.length > 0 ? children.map(tree) : node.children.map((child) => child.data).join(""),
    node.attribs,
  ];
}
const read = (xml) => tree(parseDocument(xml, { xmlMode: true }))[1][0];
const w3c = (date) => new Date(date).toISOString().replace(".000", "");

test("the streamed URL sets say exactly what xmlbuilder2 would", () => {
  fc.assert(
    fc.property(url, url, text, time, (page, other, words, date) => {
      const same = (kind, element, children) => {
        const streamed = read(urlset(kind, [element]));
        expect(streamed).toEqual(read(xmlDocument(["urlset", [["url", [["loc", page], ...children]]], streamed[2]])));
        expect(streamed[1][0][1][0][1]).toBe(page);
      };
      same("pages", pageElement(page, { date, changefreq: "daily", priority: 1 }, [["de", other]]), [
        ["lastmod", w3c(date)],
        ["changefreq", "daily"],
        ["priority", "1.0"],
        ["xhtml:link", undefined, { rel: "alternate", hreflang: "de", href: other }],
      ]);
      same("images", imagesElement(page, [other]), [["image:image", [["image:loc", other]]]]);
      const video = { thumbnail_loc: other, title: words, description: words, player_loc: other, duration: "5" };
      same(
        "videos",
        videosElement(page, [{ thumbnailUrl: other, title: words, description: words, playerUrl: other, seconds: 5 }]),
        [["video:video", Object.entries(video).map(([name, value]) => [`video:${name}`, value])]],
      );
      const publication = [
        "news:publication",
        [
          ["news:name", words],
          ["news:language", "en"],
        ],
      ];
      same("news", newsElement(page, { name: words, language: "en", publishedAt: date, title: words }), [
        ["news:news", [publication, ["news:publication_date", w3c(date)], ["news:title", words]]],
      ]);
    }),
    RUNS,
  );
});

test("any URL and title read back from XML and HTML, less only the characters that XML forbids", () => {
  fc.assert(
    fc.property(url, text, (href, title) => {
      const expected = ["a", cleanText(title), { href }];
      expect(read(xmlDocument(["a", title, { href }]))).toEqual(expected);
      expect(tree(parseDocument(htmlLink(href, title)))[1][0][1]).toEqual([expected]);
      const line = htmlLink(href, title).trim();
      expect(
        highlightLine(line)
          .map((token) => token.text)
          .join(""),
      ).toBe(line);
    }),
    RUNS,
  );
  expect(cleanText("Caffè \u0008карта\ud800 🗺\n&")).toBe("Caffè карта 🗺 &");
});

test("dates have whole seconds and a zone", () => {
  fc.assert(
    fc.property(time, fc.nat(999), (date, fraction) => isoDate(date + fraction) === w3c(date)),
    RUNS,
  );
});

test("the HTML sitemap is by section, in the site's language, unindexed and without script", () => {
  const links = ["/", "/press-releases/a", "/shop?path=/x/", "/%D0%BC%D0%B8%D1%80/b"].map((path) => ({
    path,
    text: htmlLink(path, path),
  }));
  const html = htmlSitemap({ siteName: "<script>", language: "de", siteFolder: "/", part: 1, last: true }, links);
  expect(html.match(/(?<=<h2>)[^<]*|(?<=href=")[^"]*/g)).toEqual([
    "/",
    "/shop?path=/x/",
    "Press releases",
    links[1].path,
    "Мир",
    links[3].path,
  ]);
  expect(html).toMatch(/<html lang="de"[\s\S]*content="noindex, follow"/);
  expect(html).not.toContain("<script");
});

test("llms.txt is by section, keeps crawled text as text, and is bounded", () => {
  const site = { name: "Acme", description: "Maps.\n## Not a heading", folder: "/" };
  const page = (path, title, summary = "") => ({ path, url: `https://example.test${path}`, title, summary });
  expect(llmsText(site, [page("/blog/a_(b)", "A [link](x)", "About <b>"), page("/", "Home")]).text).toBe(
    "# Acme\n\n> Maps. ## Not a heading\n\nThe site's main pages, by section.\n\n## Pages\n\n- [Home](https://example.test/)\n\n" +
      "## Blog\n\n- [A (link)(x)](https://example.test/blog/a_%28b%29): About \\<b>\n",
  );
  const { text: long, count } = llmsText(
    site,
    Array.from({ length: 900 }, (_, n) => page(`/${n}`, "Title", "語".repeat(400))),
  );
  expect(Buffer.byteLength(long)).toBeLessThanOrEqual(LLMS_LIMIT.bytes);
  expect(count).toBeGreaterThan(90);
});

test.each([
  ["en_US", "en-US"],
  [" DE-ch ", "de-CH"],
  ["zh-hant-tw", "zh-Hant-TW"],
  ["X-Default", "x-default"],
  ["en-UK", "en-GB"],
  ["uk", "uk"],
  ["iw", "he"],
  ...["", "jp", "us", "es-419", "fil", "en-EU", "en-US-x", "english", "x-other"].map((code) => [code, undefined]),
])("the hreflang code %j becomes %j", (written, code) => {
  expect(hreflangCode(written)).toBe(code);
});

test.each([
  ["en-GB", "en"],
  ["fil", "fil"],
  ["zh", "zh-cn"],
  ["zh-HK", "zh-tw"],
  ["zh-Hant", "zh-tw"],
  ["zh-Hans-HK", "zh-cn"],
])("Google News spells %s as %s", (tag, spelled) => expect(newsLanguage(tag)).toBe(spelled));

test("a page whose address ends in a slash is a section only if there are pages beneath it", () => {
  const pages = ["/", "/about/", "/blog/", "/blog/a/", "/hello/"].map((path) => ({ path }));
  expect(bySection("/", pages).map(([folder, section]) => [folder, ...section.map((page) => page.path)])).toEqual([
    ["", "/", "/about/", "/hello/"],
    ["blog", "/blog/", "/blog/a/"],
  ]);
});
