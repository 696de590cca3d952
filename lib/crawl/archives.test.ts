import { expect, test } from "vitest";
import { crawledSite, html, numbered } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { paragraph } from "@/e2e/support/recorded-site";
import { EDITOR } from "@/e2e/support/sample-cycle";
import { ARCHIVE_GROUP } from "../listing/cleanup";
import { changeCleanup, undoCleanup } from "../pages/cleanup/edit";
import { planCleanup } from "../pages/cleanup/plan";
import { previewArchiveSuggestion } from "../pages/cleanup/preview";

freshDataFolder();

const ENGINES = {
  "WordPress with pretty permalinks": {
    post: "/2024/01/05/post-#/",
    lists: { "/": "/page/#/", "/category/walks/": "/category/walks/page/#/" },
    dates: ["/2024/", "/2024/01/", "/2024/01/05/"],
    comments: ["/2024/01/05/post-1/comment-page-2/"],
    stay: ["/2024/01/05/post-1/2/", "/2024/02/", "/page/77/"],
  },
  "WordPress with plain permalinks": {
    post: "/?p=#",
    lists: { "/": "/?paged=#", "/?cat=3": "/?cat=3&paged=#" },
    dates: ["/?m=2024", "/?m=202401"],
    comments: ["/?p=1&cpage=2"],
    stay: ["/?p=1&page=2", "/?p=2024"],
  },
  "Drupal, Joomla and Jekyll": {
    post: "/node/#",
    lists: { "/": "/page#/", "/articles": "/articles?page=#", "/news": "/news?start=#0" },
    dates: ["/archive/2024-01"],
    comments: [],
    stay: ["/node/1?page=2", "/reports/2024"],
  },
};

const page = (title, main, links = []) => html(`${title} – Notes`, { main, links });

function blog({ post, lists, dates, comments, stay }, count = 6) {
  const postPath = (number) => post.replace("#", number);
  const link = (number) => `<a href="${postPath(number)}">Post ${number}</a>`;
  const teaser = (number) => `<article><h2>${link(number)}</h2><p>${paragraph(number, 20)}</p></article>`;
  const pages = Object.fromEntries(
    numbered(count, (number) => [postPath(number), page(`Post ${number}`, `<p>${paragraph(number)}</p>`)]),
  );
  const later = [];
  for (const [first, pattern] of Object.entries(lists)) {
    for (let number = 1; number * 2 <= count; number++) {
      const path = number === 1 ? first : pattern.replace("#", number);
      const next = number * 2 < count ? `<a rel="next" href="${pattern.replace("#", number + 1)}">Older</a>` : "";
      const main = `<p>${paragraph(first, 30)}</p>${teaser(number * 2 - 1)}${teaser(number * 2)}${next}`;
      pages[path] = page(`List ${paragraph(first, 1)}`, main, [...Object.keys(lists), ...dates, ...comments, ...stay]);
      if (number > 1) later.push(path);
    }
  }
  for (const path of dates) pages[path] = page(`Archive ${paragraph(path, 1)}`, teaser(1) + teaser(2));
  for (const path of comments) pages[path] = page("Post 1", `<p>${paragraph(1)}</p><p>${paragraph(path)}</p>`);
  for (const path of stay) pages[path] = page("Post 1, continued", `<p>${paragraph(path)}</p><p>${link(5)}</p>`);
  return { pages, archives: [...later, ...dates, ...comments].sort(), postPath };
}

const apply = { change: "apply", group: ARCHIVE_GROUP } as const;

test.each(Object.keys(ENGINES))("the archive pages of %s are one suggestion, with Undo", async (engine) => {
  const { pages, archives, postPath } = blog(ENGINES[engine]);
  const web = await crawledSite(pages);
  await web.crawl();
  const all = Object.keys(pages).sort();
  expect(web.listed()).toEqual(all);

  const { decisions } = await planCleanup(web.site(), apply);
  const { approval, leaves } = await previewArchiveSuggestion(web.site());
  const { undoId } = await changeCleanup(web.site(), { ...apply, approval }, EDITOR);
  expect(all.filter((path) => !web.listed().includes(path))).toEqual(archives);
  expect([leaves, await previewArchiveSuggestion(web.site())]).toEqual([archives.length, undefined]);

  // They are still crawled, so a post that only a new last page links to is found.
  const grown = blog(ENGINES[engine], 24);
  Object.assign(pages, grown.pages);
  await web.crawl();
  expect(web.listed()).toContain(postPath(24));
  expect(web.listed().filter((path) => grown.archives.includes(path))).toEqual([]);

  await undoCleanup(web.site(), decisions, undoId);
  expect(web.listed()).toEqual(Object.keys(pages).sort());
});
