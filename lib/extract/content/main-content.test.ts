import { describe, expect, test } from "vitest";
import { jsonLd, readPage, SITE } from "../../../e2e/support/reading";
import { findEdits } from "../../changes/compare";

const text = (html) => readPage(html).lines.slice(1).join("|");
const paragraph = (name) => `${name} ${"runs on for as long as a real paragraph does, ".repeat(5)}and ends.`;
const [ONE, TWO, THREE] = ["One", "Two", "Three"].map(paragraph);
const STORY = `<p>${ONE}</p><p>${TWO}</p><p>${THREE}</p>`;

describe("streamed pages", () => {
  const fallback = (id, inside = "<p>Loading…</p>") => `<!--$?--><template id="B:${id}"></template>${inside}<!--/$-->`;
  const segment = (id, inside) => `<div hidden id="S:${id}">${inside}</div><script>$RC("B:${id}","S:${id}")</script>`;

  test.each([
    ["a segment", `<main>${fallback(0)}<p>End</p></main>${segment(0, "<p>Soup</p>")}`, "Soup|End"],
    [
      "out of order",
      `<main>${fallback(0)}${fallback(1)}</main>${segment(1, "<p>B</p>")}${segment(0, "<p>A</p>")}`,
      "A|B",
    ],
    [
      "nested",
      `<main>${fallback(0)}</main>${segment(0, `<p>A</p>${fallback("a")}`)}${segment("a", "<p>B</p>")}`,
      "A|B",
    ],
    [
      "a boundary in a fallback",
      `<main>${fallback(0, "<!--$--><p>x</p><!--/$--><p>y</p>")}</main>${segment(0, "A")}`,
      "A",
    ],
    ["a placeholder", `<main><p>A</p><template id="P:1"></template></main>${segment(1, "<p>B</p>")}`, "A|B"],
    ["a menu", `<nav>${fallback(0)}</nav><main>A</main>${segment(0, "<p>Menu</p>")}`, "A"],
    ["one that never came", `<main>${fallback(0)}</main>`, "Loading…"],
    ["one that holds itself", `<main>${fallback(0)}</main>${segment(0, `<p>A</p>${fallback(0, "")}`)}`, "A"],
  ])("%s", (_, html, expected) => {
    expect(text(html)).toBe(expected);
  });

  test("a canonical link that is streamed into the body counts", () => {
    const html = `<body><main>${fallback(0)}</main><link rel="canonical" href="/a">${segment(0, "A")}`;
    expect(readPage(html).canonical).toBe(`${SITE}/a`);
  });
});

test.each([
  ["beside a nearly empty main", `<main>Welcome</main><article><p>${ONE}</p></article>`, `Welcome|${ONE}`],
  ["not beside a main of its own", `<main><p>${ONE}</p></main><div>${TWO}</div>`, ONE],
  ["in noscript", `<div>Loading</div><noscript><p>Enable JavaScript.</p><p>${ONE}</p></noscript>`, `Loading|${ONE}`],
  ["not in noscript beside real text", `<p>${ONE}</p><noscript>${STORY}</noscript>`, ONE],
  ["in a shadow root", '<x-a><template shadowrootmode="open"><p>A</p></template></x-a><template>B</template>', "A"],
  ["in an aside that holds the heading", `<main><aside><h1>A</h1><p>B</p></aside><aside>C</aside></main>`, "A|B"],
])("the content is %s", (_, html, expected) => {
  expect(text(html)).toBe(expected);
});

describe("around a long text", () => {
  const ARTICLE = jsonLd({ "@type": "BlogPosting" });
  const TEASER = '<div><h3><a href="/b">Another story</a></h3><p>How it begins</p></div>';
  const isRead = (head, after, words) => text(`${head}<div><h1>Title</h1>${STORY}</div>${after}`).includes(words);

  test.each([
    ["a note on the author", "", '<div class="post-author-box">Ann writes</div>', "Ann"],
    ["a footer under any name", "", '<div class="b_footerWrap"><div><p>Call us</p></div></div>', "Call us"],
    ["a teaser, on an article", ARTICLE, `<h2>More</h2>${TEASER}`, "begins"],
  ])("%s is left out", (_, head, after, words) => {
    expect(isRead(head, after, words)).toBe(false);
  });

  test.each([
    ["a list's items", "", TEASER, "begins"],
    ["a price", ARTICLE, "<div><p>€12</p><p>In stock</p></div>", "€12|In stock"],
    ["a download", ARTICLE, '<p><a href="/menu-2.pdf">Menu</a></p>', "menu-2.pdf"],
    ["a box that is filed under such a word", "", '<div class="category-newsletter">Issue 4</div>', "Issue 4"],
  ])("%s stays", (_, head, after, words) => {
    expect(isRead(head, after, words)).toBe(true);
  });

  test("with no long text, such boxes are all that there is to read", () => {
    expect(text('<h1>Ann</h1><div class="author-bio">Ann writes</div>')).toBe("Ann|Ann writes");
  });

  test("a box that holds the text is content, whatever it is called", () => {
    expect(text(`<h1>Title</h1><div class="newsletter-body">${STORY}</div>`)).toContain(TWO);
  });
});

describe("edits", () => {
  const isEdit = (...pages) => {
    const [before, after] = pages.map((html) => readPage(`<main><h1>Mill</h1>${html}</main>`));
    return findEdits(before, after, { isRepeated: () => false }).length > 0;
  };
  const RED = '<p>See <a href="/w/index.php?title=Caff%C3%A8_1&amp;action=edit&amp;redlink=1">the café</a>.</p>';

  test.each([
    ["a permalink sign", "<h2>Use</h2>", '<h2>Use<a href="/docs/page#use">#</a></h2>'],
    ["a permalink icon", "<h2>Use</h2>", '<h2><a href="#use"><svg></svg></a>Use <a href="#use">¶</a></h2>'],
    ["a red link turning blue", RED, '<p>See <a href="/wiki/Caffè_1">the café</a>.</p>'],
    ["the same behind a script", RED, '<p>See <a href="/w/index.php?title=Caff%C3%A8_1">the café</a>.</p>'],
    ["a printed revision", "<p>Page revision: 41</p>", "<p>Page revision: 42</p>"],
    ["a printed commit", "<p>Build 3fa9c21</p>", "<p>Build 77b0e1d</p>"],
    [
      "a See also list",
      ...["a", "b"].map((to) => `<p>Text</p><h2>See also</h2><ul><li><a href="/${to}">${to}</a></ul>`),
    ],
    ["a count of reviews", "<p>(3 customer reviews)</p>", "<p>(4 customer reviews)</p>"],
    ["a review", '<div id="reviews"><p>None yet</p></div>', '<div id="reviews"><p>It boils.</p></div>'],
    ["an avatar", '<p><img class="avatar" src="/1.jpg"> Ann</p>', '<p><img class="avatar" src="/2.jpg"> Ann</p>'],
  ])("%s is none", (_, before, after) => {
    expect(isEdit(before, after)).toBe(false);
  });

  test.each([
    ["a red link led elsewhere", RED, '<p>See <a href="/wiki/Bar">the café</a>.</p>'],
    ["a word beside a link that turned blue", RED, '<p>Visit <a href="/wiki/Caffè_1">the café</a>.</p>'],
    ["a product's revision", "<p>Revision 3</p>", "<p>Revision 4</p>"],
    ["an icon", '<p><img src="/yes.png" width="16"> Wifi</p>', '<p><img src="/no.png" width="16"> Wifi</p>'],
  ])("%s is one", (_, before, after) => {
    expect(isEdit(before, after)).toBe(true);
  });
});

test.each([
  [
    `<form><label>Choose a size, please.</label><select><option>${ONE}</select></form><p>It boils fast.</p>`,
    "It boils fast.",
  ],
  [`<p>By Ann Lee</p><figure><figcaption>${ONE}</figcaption></figure><p>${TWO}</p><p>${THREE}</p>`, TWO],
  ["<p>€12</p><button>Add it to the basket!</button>", undefined],
])("the excerpt is the first real paragraph: %#", (html, excerpt) => {
  expect(readPage(`<main><h1>Kettle</h1>${html}</main>`).excerpt).toBe(excerpt);
});
