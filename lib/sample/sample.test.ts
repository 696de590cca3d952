import { expect, test } from "vitest";
import { crawledSample, EDITOR, work } from "@/e2e/support/sample-cycle";
import { cleanupGroups } from "../pages/cleanup/groups";
import { requestPublish } from "../pipeline/requests";
import { versionFiles } from "../publish/versions/versions";
import { deleteSite } from "../sites/delete";
import { sql } from "../store/database/sql";
import { verdictCounts } from "../store/pages/counts";
import { writeSamplePage } from "./pages";
import { serveSample, stopServingSample, trySample } from "./sample";

const { site, read } = crawledSample();

test("a crawl finds each kind of URL that a newcomer should meet", async () => {
  const unlisted = sql("SELECT path, verdict FROM Page WHERE verdict <> 'listed'").raw().all();
  expect(Object.fromEntries(unlisted)).toEqual({
    "/basket/": "noindex",
    "/privacy/": "noindex",
    "/breads/?sort=price": "not-canonical",
    "/info/delivery/": "duplicate",
    "/shop/": "redirect",
    "/opening-hours/": "redirect",
    "/staff/rota/": "robots",
    "/classes/": "not-found",
    "/pantry/?order=name": "variant",
    "/pantry/?order=newest": "variant",
    "/pantry/sign-in/": "utility",
  });
  expect(verdictCounts(site().id).listed).toBe(36);
  expect((await cleanupGroups(site())).filter(({ state }) => state === "suggested")).toMatchObject([
    { key: "view /* shelf", urls: 2 },
  ]);
});

test("once published it has every kind of file, in its own root and named in its robots.txt", async () => {
  expect(await read("/robots.txt")).not.toContain("Sitemap:");
  await requestPublish(site().id, EDITOR);
  await work();
  const counts = Object.fromEntries(versionFiles(site().id, 1).map(({ kind, count }) => [kind, count]));
  expect(counts).toMatchObject({ pages: 36, videos: 1, news: 2, text: 36 });
  expect(await read("/robots.txt")).toContain(`Sitemap: ${site().url}sitemap.xml`);
  expect(await read("/sitemap-images-1.xml")).toContain("/media/walnut.png");
  expect(await read("/sitemap-pages-1.xml")).toContain('hreflang="fr"');
});

test("its address and edits outlast a restart, and typed text stays text", async () => {
  const page = { section: "/news/", title: "<b>Ünï</b>", text: "</script> & more" };
  const paths = [await writeSamplePage(site(), page), await writeSamplePage(site(), page)];
  expect(paths).toEqual(["/news/b-%C3%BCn%C3%AF-b/", "/news/b-%C3%BCn%C3%AF-b-2/"]);
  stopServingSample();
  await serveSample();
  const html = await read(paths[0]);
  expect(html).toContain("<p>&lt;/script&gt; &amp; more</p>");
  expect(html).not.toContain("<b>");
  expect(await read("/news/")).toContain(paths[1]);
});

test("there is only one, and it closes when its site is deleted", async () => {
  const { id, url } = site();
  expect(await trySample(EDITOR)).toBe(id);
  await deleteSite(id);
  await serveSample();
  await expect(fetch(url)).rejects.toThrow();
});
