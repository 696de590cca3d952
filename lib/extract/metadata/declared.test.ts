import { describe, expect, test } from "vitest";
import { jsonLd, readPage, SITE } from "../../../e2e/support/reading";

const [A, B] = ["2024-01-01T00:00:00Z", "2023-02-02T00:00:00Z"];
const meta = (key, content) => `<meta property="${key}" content="${content}">`;
const article = (more) => ({ "@type": "Article", ...more });
const scope = (type, inner, more = "") => `<div itemscope itemtype="https://schema.org/${type}" ${more}>${inner}</div>`;
const time = (date) => `<time itemprop="dateModified" datetime="${date}">x</time>`;

describe("the page's own date", () => {
  test.each([
    ["JSON-LD before meta", meta("article:modified_time", B) + jsonLd(article({ dateModified: A }))],
    ["meta before microdata", scope("Article", time(B)) + meta("og:updated_time", A)],
    ["the first credible", jsonLd(article({ dateModified: "2199-01-01" })) + meta("article:modified_time", A)],
    ["not the site's", jsonLd({ "@graph": [{ "@type": "WebSite", dateModified: B }, article({ dateModified: A })] })],
    ["a main entity", jsonLd({ "@type": "WebPage", mainEntity: article({ dateModified: A }) })],
    [
      "by its address",
      jsonLd([
        article({ url: "/x", dateModified: B }),
        article({ url: "https://live.test/docs/page/", dateModified: A }),
      ]),
    ],
    [
      "by its title",
      `<title>Ferry | Site</title>${jsonLd([article({ headline: "Mill", dateModified: B }), article({ headline: "Ferry", dateModified: A })])}`,
    ],
    [
      "wrapped in CDATA",
      `<script type="application/ld+json">//<![CDATA[\n{"name":"a\nb","dateModified":"${A}"}\n//]]></script>`,
    ],
    ["microdata text", `<span itemprop="dateModified">1 January <b>2024</b></span>`],
    ["not a comment's", scope("Article", scope("Comment", time(B), 'itemprop="comment"') + time(A))],
  ])("%s", (_, html) => {
    expect(readPage(html).modified).toBe(Date.parse(A));
  });

  test.each([
    ["a list", jsonLd({ "@type": "ItemList", itemListElement: [{ item: article({ dateModified: A }) }] })],
    ["a blog's posts", jsonLd({ "@type": "Blog", blogPost: [article({ dateModified: A })] })],
    [
      "several articles",
      jsonLd([article({ headline: "One", dateModified: A }), article({ headline: "Two", dateModified: B })]),
    ],
    ["another page's", jsonLd(article({ url: "/other", dateModified: A }))],
    [
      "another page's, by id",
      jsonLd({
        "@graph": [{ "@type": "CollectionPage" }, article({ "@id": `${SITE}/other#article`, dateModified: A })],
      }),
    ],
    ["listed microdata", scope("BlogPosting", time(A)) + scope("BlogPosting", time(B))],
    ["a sidebar's", `<aside>${scope("Article", time(A))}</aside>`],
    ["broken JSON", '<script type="application/ld+json">{broken</script>'],
  ])("is not that of %s", (_, html) => {
    expect(readPage(html).modified).toBeUndefined();
  });

  test("a date with no zone is in the site's", () => {
    const { published } = readPage(meta("article:published_time", "2024-07-01 12:00"), { timeZone: "Europe/Rome" });
    expect(published).toBe(Date.UTC(2024, 6, 1, 10));
  });
});

test("news is named by its publisher, else by the site", () => {
  const news = { "@type": ["ReportageNewsArticle"], headline: "Fish &amp; chips", publisher: { "@id": "#p" } };
  const graph = jsonLd({ "@graph": [news, { "@type": "Organization", "@id": "#p", name: "Daily" }] });
  expect(readPage(graph).media.article).toEqual({ isNews: true, headline: "Fish & chips", publisher: "Daily" });
  expect(readPage(jsonLd(news) + meta("og:site_name", "Site")).media.article?.publisher).toBe("Site");
  expect(readPage(jsonLd({ "@type": "BlogPosting" })).media.article?.isNews).toBe(false);
});

describe("images", () => {
  test.each([
    ['<img src="/no.jpg" data-src="/a.jpg" srcset="/no.jpg 2x"><img src="/a.jpg" srcset="/no.jpg 2x">', ["/a.jpg"]],
    ['<img src="/a.jpg" data-src="/a_{width}x.jpg" data-url="/gallery">', ["/a.jpg"]],
    [
      '<img src="/t/spacer.gif"><img src="/grey-heron.jpg"><noscript><img src="/b.jpg"></noscript>',
      ["/grey-heron.jpg", "/b.jpg"],
    ],
    [
      '<a href="/a.JPG?v=1"><img src="/a-150.jpg"></a><a href="/wiki/File:B.jpg"><img src="/b.jpg"></a>',
      ["/a.JPG?v=1", "/b.jpg"],
    ],
    ['<img class="user-avatar" src="/7.jpg"><img src="/smilies/wink.gif"><img src="/i.png" height="24">', []],
    [
      '<img src="/avatar-poster.jpg"><img src="/rule.png" width="600" height="20">',
      ["/avatar-poster.jpg", "/rule.png"],
    ],
    [
      '<img src="data:image/gif;base64,R0" data-src="/a.jpg"><img src="/img/blank.gif" data-lazy-src="/b.jpg">',
      ["/a.jpg", "/b.jpg"],
    ],
    [
      '<img srcset="/s.jpg 400w,/w_1200,h_8/l.jpg 1200w, /m.jpg 800w"><img srcset="/1.jpg, /2.jpg 2x">',
      ["/w_1200,h_8/l.jpg", "/2.jpg"],
    ],
    ['<picture><source srcset="/a.webp"><img alt=""></picture><img alt="">', ["/a.webp"]],
    ['<img src="/p.gif" width="1" height="1"><img src="/q.gif" style="width:1px;height:1px"><img src="data:,">', []],
    ['<aside><img src="/no.jpg"></aside><meta name="robots" content="all">', []],
    ['<img src="/a.jpg"><meta name="robots" content="noimageindex">', []],
  ])("%s", (html, expected) => {
    const { images = [] } = readPage(`<main><p>Text</p>${html}</main>`).media;
    expect(images).toEqual(expected.map((path) => ({ url: SITE + path })));
  });

  test("outside marked content an image names its block", () => {
    const { media, blocks } = readPage('<div><img src="/logo.png"></div>');
    expect(media.images).toEqual([{ url: `${SITE}/logo.png`, block: blocks[1] }]);
  });
});

describe("videos", () => {
  const videos = (html) => readPage(html).media.videos;
  const declared = (more) => jsonLd({ "@type": "VideoObject", name: "Tour", ...more });
  const PLAYER = "https://www.youtube.com/embed/abcDEF12345";

  test("one entry, however often it is declared", () => {
    const html = `${declared({ contentUrl: "/a.mp4", duration: "PT1H1M33S", uploadDate: A })}${meta("og:video", `${SITE}/a.webm`)}
      <video poster="/p.jpg"><source src="/a.webm"><source src="/a.mp4?v=2">No video</video>`;
    expect(videos(html)).toEqual([
      {
        title: "Tour",
        contentUrl: `${SITE}/a.mp4`,
        thumbnailUrl: `${SITE}/p.jpg`,
        seconds: 3693,
        publishedAt: Date.parse(A),
      },
    ]);
  });

  test("a YouTube video is known by its id", () => {
    const html = `${declared({ contentUrl: "https://youtu.be/abcDEF12345" })}<iframe data-src="${PLAYER}?rel=0"></iframe>`;
    expect(videos(html)).toEqual([
      { title: "Tour", playerUrl: PLAYER, thumbnailUrl: "https://i.ytimg.com/vi/abcDEF12345/hqdefault.jpg" },
    ]);
  });

  test("two files with one poster are two videos", () => {
    expect(
      videos('<video src="/a.mp4" poster="/p.jpg"></video><video src="/b.mp4" poster="/p.jpg"></video>'),
    ).toHaveLength(2);
  });

  test("Open Graph, Vimeo and microdata", () => {
    const microdata = scope("VideoObject", '<link itemprop="contentUrl" href="/m.mp4"><h2 itemprop="name">Mill</h2>');
    const html = `${meta("og:video", "/play/1") + meta("og:image", "/o.jpg") + microdata}<iframe src="//player.vimeo.com/video/7?title=0">`;
    expect(videos(html)).toEqual([
      { contentUrl: `${SITE}/m.mp4`, title: "Mill" },
      { playerUrl: `${SITE}/play/1`, thumbnailUrl: `${SITE}/o.jpg` },
      { playerUrl: "https://player.vimeo.com/video/7" },
    ]);
  });

  test.each([
    `<p>Text <a href="${PLAYER}">link</a></p><footer><iframe src="${PLAYER}"></iframe></footer>`,
    '<iframe src="https://www.youtube.com/embed/videoseries?list=1"></iframe><iframe src="/map"></iframe>',
    declared({ embedUrl: "/docs/page" }),
    '<audio src="/a.mp3"></audio>',
  ])("none in %s", (html) => {
    expect(videos(html)).toBeUndefined();
  });
});
