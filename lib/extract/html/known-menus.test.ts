import fc from "fast-check";
import { expect, test } from "vitest";
import { readHtml } from "../page";

const OPTIONS = { selectors: { content: "", ignore: [] }, timeZone: "UTC", dropParameters: [], ownOrigins: [] };
const read = (html, skipMenus) =>
  readHtml({ url: "https://example.com/a/b", headers: {}, body: Buffer.from(html) }, OPTIONS, skipMenus);

const PLAIN = [
  ...["<ul>", "</ul>", "<li>", "</li>", "<div>", "</div>", "<p>", "</p>", "<h2>", "</h2>", "</a>", "<span>", "</span>"],
  ...[
    '<a href="/one">',
    '<a href="two">',
    '<a href="/3" rel="nofollow">',
    '<img src="/i.png">',
    "word",
    " ",
    "Related",
  ],
  ...["<nav>", "</nav>", "<aside>", "</aside>", '<div class="menu">', '<div class="views">', '<div id="app">', "<svg>"],
];
const TELLING = [
  ...[
    "<main>",
    '<div role="main">',
    "<h1>",
    "</h1>",
    "<article>",
    "<td>",
    "<body lang=de>",
    "<!--",
    "-->",
    "<template>",
  ],
  ...[
    '<meta name="robots" content="noindex">',
    '<script src="/s.js"></script>',
    '<base href="/c/">',
    "<title>T</title>",
  ],
  ...['<span itemprop="dateModified">', "2020-02-03", '<div itemscope itemtype="Article">', '<a title="', '">'],
];
const markup = fc
  .array(fc.oneof({ arbitrary: fc.constantFrom(...PLAIN), weight: 6 }, fc.constantFrom(...TELLING)), { maxLength: 9 })
  .map((pieces) => pieces.join(""));
const frame = fc.tuple(fc.constantFrom("", "<title>Page</title>"), markup, markup, fc.constantFrom("", "<p>a<p>b<p>c"));

test("a page reads the same whether or not its menus are known, wherever they were met before", () => {
  const name = fc.constantFrom("nav", "header", "footer", "aside");
  const property = fc.property(name, markup, fc.array(frame, { minLength: 2, maxLength: 3 }), (tag, menu, frames) => {
    for (const [title, before, after, text] of frames) {
      const html = `${title}${before}<${tag}>${menu}</${tag}>${after}${text}`;
      const whole = read(html, false);
      for (let sight = 0; sight < 6; sight++) expect(read(html, true)).toEqual(whole);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a known menu's relative links are resolved against the page that they are on", () => {
  const html = '<title>T</title><nav><a href="next">Next</a></nav><p>a<p>b<p>c';
  for (let sight = 0; sight < 8; sight++) expect(read(html).links).toEqual(["https://example.com/a/next"]);
  expect(read(`<base href="/z/">${html}`).links).toEqual(["https://example.com/z/next"]);
});

test("a known menu is read after all where an unclosed header turns out to hold the page", () => {
  const html = '<title>T</title><header><nav><a href="/a">Menu</a></nav><p>a<p>b<p>c<main><h1></h1></main>';
  const { lines } = read(html, false);
  expect(lines).toContain("⟨/a⟩ Menu");
  for (let sight = 0; sight < 8; sight++) expect(read(html).lines).toEqual(lines);
});
