import { describe, expect, test } from "vitest";
import { readPage, SITE } from "../../../e2e/support/reading";
import { checkSelector } from "../html/selectors";
import { essence } from "./fingerprint";

const text = (html, options) => readPage(html, options).lines.slice(1).join("|");

test("lines are the title, then each block with its addresses in place", () => {
  const html = `<title> Fish &amp;\n chips\b</title><h1>Menu</h1><p>See <a href="/terms#x">the terms</a>.<br><img src="a.jpg?v=2">
    <ul><li>One<li>Two</ul><table><tr><td>a<td>b<tr><td>c</table><svg><title>Icon</title></svg>`;
  const { lines, blocks } = readPage(html);
  expect(lines).toEqual([
    "Fish & chips",
    "Menu",
    "See ⟨/terms⟩ the terms.",
    "⟨/docs/a.jpg⟩",
    "One",
    "Two",
    "a",
    "b",
    "c",
  ]);
  expect(blocks).toHaveLength(lines.length);
});

describe("what is left out", () => {
  test.each([
    "<header>No</header><nav>No</nav><p>Yes</p><aside>No</aside><footer>No</footer>",
    '<div>No</div><div role="main">Yes<aside>No</aside></div>',
    '<div id="header">No</div><div class="left-sidebar">No</div>Yes<div class="site-footer">No</div>',
    '<main>Yes<div id="comments"><h2>Comments</h2><p>No</p></div></main>',
    '<main>Yes<article class="comment">No</article><div itemscope itemtype="https://schema.org/Comment">No</div></main>',
    '<article>Yes<section class="relatedPosts"><p>No</p></section><a rel="next" href="/2">No</a></article>',
    '<p>Yes</p><p>Previous: <a href="/1">No</a> | Next: <a href="/3">No</a></p><p><a href="/1">← No</a></p>',
    '<p>Yes</p><p><a href="/3">Next post: No</a></p><p><a href="/1">« Older</a> <a href="/3">Newer »</a></p>',
    '<h2>Related posts</h2><ul><li><a href="/1">No</a><li><a href="/2">No</a></ul><p>Yes</p>',
    '<div><h2>You may also like</h2><div><a href="/1">No</a><p>No, nor its summary</p></div></div><p>Yes</p>',
    "<p>Yes</p><section><h2>2 comments</h2><p>No</p><h3>Bob</h3><p>No</p></section>",
    "<div><h3>Leave a reply</h3><p>No</p></div><p>Yes</p>",
    "<main><section><div><h2>Yes</h2></div><aside>No</aside></section></main>",
    '<p>Yes</p><p><a href="/1">« No</a> <a href="/3">No »</a></p>',
    '<ul class="menu"><li><a href="/1">No</a></ul>Yes<span class="view-count">12</span>',
    "<p>Yes</p><dl><dt>Last updated<dd>5 March 2024<dt>Views:<dd>12</dl><p>3 hours ago</p>",
    '<p>Yes<input type="hidden" value="No"><textarea>No</textarea><style>No</style><noscript>No</noscript><!--No-->',
  ])("%s", (html) => {
    expect(text(html)).toBe("Yes");
  });
});

describe("what is never left out", () => {
  test.each([
    "<article><header>Yes</header></article>",
    "<main><article><aside>Yes</aside></article></main>",
    '<main><aside class="footnote">Yes</aside></main>',
    '<body class="sidebar"><div class="has-sidebar category-comments">Yes</div>',
    '<form><div class="content">Yes</div></form>',
    '<div class="sidebar"><h1>Title</h1>Yes</div>',
    "<header><nav>Never closed<main>Yes</main>",
    '<div class="menu"><p>Soup <b>Yes</b></p></div>',
    '<pre><div class="comment">Yes</div></pre><span class="comment">x</span>',
    '<h2 id="comments">Yes</h2>',
    '<h2>Next: Yes<a href="#next">¶</a></h2>',
    '<p><a href="/book">«Yes»</a></p>',
    '<main><section><h2>Usage</h2><aside class="sidebar">Yes</aside><p>Text</p></section></main>',
    "<section><h2>Comments</h2><p>Yes</p></section>",
    '<div><h2>Related posts</h2><p><a href="/1">One</a></p><h2>Prices</h2><p>Yes</p></div>',
    '<section id="comments"><h2>Comments<a href="#comments">¶</a></h2><p>Yes</p></section>',
    '<main><div class="card"><div class="header">Yes</div></div></main>',
    "<h1>Yes</h1><main>Text</main>",
    '<p><a href="/steps">Next steps: Yes</a></p>',
    '<div class="post"><header class="entry-header">Yes</header></div>',
  ])("%s", (html) => {
    expect(text(`${html}<p>More</p>`)).toContain("Yes");
  });

  test.each([
    "<nav>Yes</nav>",
    "<main></main><div>Yes</div>",
    '<nav>No</nav><main><div class="comments">Yes</div></main>',
  ])("a page that would otherwise be empty: %s", (html) => {
    expect(text(html)).toBe("Yes");
  });
});

describe("addresses", () => {
  const link = (href) => `<a href="${href}">x</a>`;
  const image = (src) => `<img src="${src}">`;
  const blocks = (html, options) => readPage(html, options).blocks;

  test.each([
    [link("/a#one"), link(`${SITE}/a?utm_source=x#two`)],
    [link("/caffè"), link("../caff%c3%a8")],
    [link("/a?id=1&_wpnonce=1"), link("/a?id=1&_wpnonce=2")],
    [link("/a.pdf?v=1"), link("/a.pdf?ver=2")],
    [image("/a.jpg?w=300&mod=1700000000"), image("/a.jpg?w=600&etag=5d41402abc4b")],
    [image("/a.jpg"), '<img src="/blank.gif" width="1" height="1" data-src="/a.jpg">'],
    [image("/a.jpg?1700000000"), image("/a.jpg?r=abc")],
    [image("/thumb?id=1&t=1"), image("/thumb?id=1&t=2")],
    [image("/a.jpg"), '<img src="data:," data-src="/a.jpg" class="lazy">'],
    [
      '<iframe src="//youtube.com/embed/abcDEF12345?si=1">',
      '<iframe src="https://www.youtube-nocookie.com/embed/abcDEF12345">',
    ],
  ])("%s is the same as %s", (before, after) => {
    expect(blocks(before)).toEqual(blocks(after));
  });

  test.each([
    [link("https://www.youtube.com/watch?v=one"), link("https://www.youtube.com/watch?v=two")],
    [link("mailto:a@site.test"), link("mailto:b@site.test")],
    [image("/chart.png?year=2021"), image("/chart.png?year=2022")],
    [image("/thumb?id=1"), image("/thumb?id=2")],
    ['<video><source src="/a.mp4"></video>', '<video><source src="/b.mp4"></video>'],
    ["<b>€19</b><i>120 views</i>", "<b>€18</b><i>120 views</i>"],
  ])("%s differs from %s", (before, after) => {
    expect(blocks(before)).not.toEqual(blocks(after));
  });

  test("the same HTML reads the same at another URL or origin", () => {
    const html = link("#top") + link("") + link("?page=2") + link("/docs/page") + link(`${SITE}/a`);
    expect(blocks(html, { url: "http://staging.test/docs/page/?ref=x", ownOrigins: [SITE] })).toEqual(blocks(html));
  });

  test("how the text is cut into blocks does not change its essence", () => {
    const whole = (html) => readPage(html).lines.slice(1).map(essence).join("");
    expect(whole('<a href="/a"><h2>One</h2></a><p>two three')).toBe(whole('<h2><a href="/a">One</a> two</h2>three'));
  });
});

describe("selectors", () => {
  const html = `<body class="shop"><nav id="n">Nav</nav><main><h1>Head</h1><div class="a b"><p>One</p><p data-ad="top-1">Two</p>
    <p>Three <span>x</span></p></div></main>`;
  test.each([
    [".a.b", [], "One|Two|Three x"],
    ["#n, h1", [], "Nav|Head"],
    ["body.shop > main h1 + div p:nth-child(2)", [], "Two"],
    ["p:not([data-ad|=top]):nth-of-type(odd)", ["span"], "One|Three"],
    ["", ["p:first-child ~ p"], "Head|One"],
    [".absent", [".a"], "Head"],
    ["body", ["main div"], "Head"],
    [".a", [".a"], ""],
    ["", ["body.shop"], ""],
  ])("content %j, ignoring %j", (content, ignore, expected) => {
    expect(text(html, { selectors: { content, ignore } })).toBe(expected);
  });

  test("a chosen element is read whole, but for its menus", () => {
    const selectors = { content: "#a", ignore: [] };
    expect(text('<div id="a">One<aside>Two</aside><nav>No</nav></div>', { selectors })).toBe("One|Two");
  });

  test.each([
    ["div >", "not a CSS selector"],
    ["[a", "not a CSS selector"],
    ["p:last-child", "“:last-child” cannot be used"],
    ["p::before", "names no element"],
    ["p:nth-child(x)", "not a position"],
  ])("%s is refused", (selector, message) => {
    expect(() => checkSelector(selector)).toThrow(message);
  });
});

test("a layout is the same for one template, whatever its pages hold", () => {
  const post = (name, body) =>
    readPage(`<body class="${name}"><div id="wrap"><div class="top"></div><div class="columns">
      <div class="post-${name}">${body}</div><div class="side"></div></div></div>`).layout;
  expect(post("12", "<p>One")).toBe(post("about", '<p>One<div class="gallery"></div><table></table>'));
  expect(readPage('<div class="c1"></div>').layout).not.toBe(readPage('<div class="c2"></div>').layout);
  expect(post("12", "<p>One")).not.toBe(readPage('<div class="top"></div><div class="product"></div>').layout);
});

test("the box that opens the main element tells templates apart, and one further in does not", () => {
  const layout = (main) => readPage(`<main>${main}</main>`).layout;
  expect(layout('<div class="recipe">Soup</div>')).not.toBe(layout('<div class="product">Pot</div>'));
  expect(layout('<h1>Soup</h1><div class="offer">Half price</div>')).toBe(layout("<h1>Pot</h1>"));
});

test("a page with no title or description is known by its heading and first text", () => {
  const html =
    '<header><h1>Site</h1></header><a href="/">Home</a><h1>Ferry</h1><p>3 hours ago<p>It leaves <a href="/t">at six</a> daily.';
  expect(readPage(html)).toMatchObject({ title: "Ferry", excerpt: "It leaves at six daily." });
});

test.each([
  ['<div id="root">Loading…</div><script src="https://cdn.test/a.js"></script>', ["cdn.test"]],
  ['<noscript>Turn scripts on</noscript><script src="/a.js"></script>', ["site.test"]],
  ['<p>Short.</p><script src="/a.js"></script>', undefined],
  ["<div></div>", undefined],
])("an empty shell names its scripts' hosts: %s", (html, hosts) => {
  expect(readPage(html).scriptHosts).toEqual(hosts);
});

test("a time of modification beside the day of publication is not content", () => {
  const blocks = (byline) => readPage(`<main><p>Posted on <a href="/p">${byline}</a> by Ann</p></main>`).blocks;
  const first = blocks('<time class="published updated">3 May</time>');
  expect(blocks('<time class="published">3 May</time><time class="updated">9 June</time>')).toEqual(first);
  expect(blocks('<time>3 May</time> <time itemprop="dateModified">9 June</time>')).toEqual(first);
  expect(blocks('<time class="published">4 May</time>')).not.toEqual(first);
});

test.each([
  ["a price in the form that buys it", "<form><div>$22.00</div><button>Add to cart</button></form>", "$22.00", true],
  ["its stock", "<form><dl><dt>In stock</dt><dd>3 left</dd></dl></form>", "3 left", true],
  ["an offer", '<div class="promo-box">Now 19,90 €</div>', "Now 19,90 €", true],
  ["another product's price", '<div class="recommended-box"><form><p>$9.00</p></form></div>', "$9.00", false],
])("beside a product's long description, %s is content or not", (_name, markup, line, isContent) => {
  const text = `<p>${"The kettle boils a litre in two minutes. ".repeat(15)}</p>`;
  expect(readPage(`<main><h1>Kettle</h1>${markup}<div>${text}${text}</div></main>`).lines.includes(line)).toBe(
    isContent,
  );
});
