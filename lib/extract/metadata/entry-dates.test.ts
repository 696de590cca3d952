import { expect, test } from "vitest";
import { jsonLd, readPage, SITE } from "../../../e2e/support/reading";
import { declaredDate } from "../../changes/dating";

const [OLD, NEW] = ["2021-02-03T04:05:06Z", "2022-03-04T05:06:07Z"];
const time = (names, date) => `<time class="${names}" datetime="${date}">then</time>`;
const entry = (inside) => `<article class="hentry">${inside}<p>Text</p></article>`;
const meta = (name, content) => `<meta name="${name}" content="${content}">`;
const datesOf = (html, headers) => {
  const { modified, published } = readPage(html, { headers });
  return [modified, published].map((date) => date && new Date(date).toISOString().replace(".000", ""));
};

test.each([
  ["one time for both, as themes print whatever the edits", entry(time("published updated", OLD)), undefined, OLD],
  ["hAtom", entry(time("published", OLD) + time("updated", NEW)), NEW, OLD],
  ["hAtom's older form", entry(`<abbr class="published" title="${OLD}">then</abbr>`), undefined, OLD],
  ["a byline", `<h1>A</h1><p class="post-meta">By Ann, ${time("", OLD)}</p>`, undefined, OLD],
  ["a list of entries", entry(time("published", OLD)) + entry(time("published", NEW)), undefined, undefined],
  [
    "an entry before others",
    entry(`<h1>A</h1>${time("published", OLD)}`) + entry(time("published", NEW)),
    undefined,
    OLD,
  ],
  ["a comment", `${entry("")}<div id="comments">${time("published", NEW)}</div>`, undefined, undefined],
  ["a date in the text", entry(`<p>We played on ${time("", OLD)}.</p>`), undefined, undefined],
  ["an event's date", entry(`<div class="entry-meta">${time("event-date", OLD)}</div>`), undefined, undefined],
  ["Dublin Core", meta("DC.date.issued", OLD) + meta("DCTERMS.modified", NEW), NEW, OLD],
  [
    "the page inside its article",
    jsonLd({ mainEntityOfPage: { "@type": "WebPage", dateModified: NEW } }),
    NEW,
    undefined,
  ],
  [
    "a reader's review",
    jsonLd([
      { "@type": "Review", datePublished: NEW },
      { "@type": "ItemPage", url: `${SITE}/docs/page`, datePublished: OLD },
    ]),
    undefined,
    OLD,
  ],
  ["a page that is a review", jsonLd({ "@type": "Review", datePublished: OLD }), undefined, OLD],
  [
    "escaped CDATA",
    `<script type="application/ld+json">//<![CDATA[\n{"dateModified":"${NEW}"}//]]&gt;</script>`,
    NEW,
    undefined,
  ],
])("dates from %s", (_, html, modified, published) => {
  expect(datesOf(html)).toEqual([modified, published]);
});

test("the time of the response is no date, by our clock or by the server's", () => {
  const page = (date) => jsonLd({ "@type": "Article", dateModified: date }) + meta("dcterms.modified", OLD);
  expect(datesOf(page(new Date().toISOString()))[0]).toBe(OLD);
  expect(datesOf(page(NEW), { date: new Date(NEW).toUTCString() })[0]).toBe(OLD);
  expect(datesOf(page(NEW))[0]).toBe(NEW);
});

test("a page's date is never before its publication", () => {
  const none = { sitemapDate: null, sourceDate: null, sourceKind: null, headerDate: null };
  const claims = { ...none, statedModified: Date.parse(OLD), statedPublished: Date.parse(NEW) };
  expect(declaredDate(claims, {})).toEqual({ date: Date.parse(NEW), dateSource: "published" });
});

test("a site's name is Open Graph's, else that of its WebSite", () => {
  const website = jsonLd({ "@graph": [{ "@type": "WebSite", name: "Mill &amp; Co" }] });
  expect(readPage(website).siteName).toBe("Mill & Co");
  expect(readPage(`${website}<meta property="og:site_name" content="The Mill">`).siteName).toBe("The Mill");
});
