import { expect } from "@playwright/test";
import { HOUR } from "../lib/base/clock";
import { getSite } from "../lib/sites/site";
import { expectAccessible, expectReadOnly, notice, openSettings, screenshot, test } from "./support/browser";
import { range, storedSite } from "./support/listed-pages";

const OLD = Date.UTC(2024, 2, 5);
const PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"><path fill="#7aa" d="M0 0h4v3H0z"/></svg>';

/** The site itself only serves pictures: its pages are stored as a crawl would leave them. */
async function siteWith(serve, pages) {
  const origin = await serve((request, response) => {
    if (request.url.endsWith(".svg")) response.writeHead(200, { "content-type": "image/svg+xml" }).end(PICTURE);
    else response.writeHead(404).end();
  });
  return storedSite(pages(origin), `${origin}/`);
}

async function look(page, name) {
  await expectAccessible(page);
  await screenshot(page, name);
}

const row = (page, text) => page.getByRole("row").filter({ hasText: text });

test("each kind of file is previewed, published and served", async ({ page, serve, request }) => {
  test.slow();
  const site = await siteWith(serve, (origin) => {
    const alternates = (...codes) => codes.map((code) => ({ language: code, url: `${origin}/${code}/about` }));
    return {
      "/": { title: "Home", language: "en", description: "A shop for maps.", inSitemap: 1 },
      "/gone": { verdict: "not-found", inSitemap: 1 },
      "/blog/fish": { title: "Fish & <script>chips</script>", date: OLD, description: "Fried, with salt." },
      "/gallery": { title: "Gallery", media: { images: range(3, (n) => ({ url: `${origin}/photo-${n}.svg` })) } },
      "/tour": {
        title: "Tour",
        media: {
          videos: [
            {
              contentUrl: `${origin}/tour.mp4`,
              thumbnailUrl: `${origin}/tour.svg`,
              title: "A walk round",
              seconds: 93,
            },
            { contentUrl: `${origin}/bare.mp4` },
          ],
        },
      },
      "/news/today": {
        title: "Bridge opens",
        statedPublished: Date.now() - 2.5 * HOUR,
        media: { article: { isNews: true } },
      },
      "/en/about": { title: "About", alternates: alternates("en", "de", "fr", "jp") },
      "/de/about": { title: "Über uns", alternates: alternates("en", "de") },
      "/fr/about": { title: "À propos" },
      ...Object.fromEntries(range(25, (n) => [`/shop/map-${n}`, { title: `Map ${n}` }])),
    };
  });
  const files = `/sites/${site.id}/sitemaps`;
  const served = (name, headers = {}) => request.get(`/s/${getSite(site.id).publicId}/${name}`, { headers });

  await page.goto(files);
  await expect(row(page, "sitemap-pages-1.xml")).toContainText("33 URLs");
  await expect(page.getByText("1 only in the site's own")).toBeVisible();
  await look(page, "files-first");
  expect((await served("sitemap.xml")).status()).toBe(404);

  await page.getByRole("link", { name: "sitemap.xml", exact: true }).click();
  await expect(page.getByRole("table", { name: "Sitemaps" }).getByRole("link")).toHaveCount(4);
  await page.getByRole("link", { name: "sitemap-pages-1.xml" }).click();
  await expect(row(page, "/blog/fish")).toContainText("Fish & <script>chips</script>");
  await look(page, "files-pages");
  await page.getByRole("link", { name: "Next page" }).first().click();
  await expect(row(page, "/tour")).toBeVisible();
  await page.getByRole("link", { name: "Source" }).click();
  await expect(page.getByRole("list", { name: /^Source/ })).toContainText("<lastmod>2024-03-05T00:00:00Z</lastmod>");
  await look(page, "files-source");
  await page.getByRole("link", { name: "Languages" }).click();
  await expect(row(page, "One-way")).toContainText("/fr/about");
  await look(page, "files-languages");
  await page.getByRole("link", { name: "2 language alternates have faults" }).click();
  await expect(row(page, "Bad language code")).toContainText("jp");

  await page.goto(`${files}/sitemap-images-1.xml`);
  await look(page, "files-images");
  await page.getByRole("button", { name: /Exclude.*photo-2/ }).click();
  await expect(page.getByText("2 images")).toBeVisible();
  await notice(page).getByRole("button", { name: "Undo" }).click();
  await expect(page.getByText("3 images")).toBeVisible();
  await page.getByRole("button", { name: /Exclude.*photo-3/ }).click();
  await expect(page.getByRole("link", { name: "1 image is not in the sitemap" })).toBeVisible();

  await page.goto(`${files}/omitted?status=videos`);
  await row(page, "No thumbnail").hover();
  await page.getByRole("button", { name: "Quick Edit" }).click();
  await page.getByLabel("Thumbnail URL").fill("javascript:alert(1)");
  await page.getByRole("button", { name: "Save Details" }).click();
  await expect(page.getByLabel("Thumbnail URL")).toHaveAccessibleDescription(/not the URL of an image/);
  await look(page, "files-omitted");
  await page.getByLabel("Thumbnail URL").fill("/bare.svg");
  await page.getByRole("button", { name: "Save Details" }).click();
  await expect(page.getByText("None is missing from the sitemaps.")).toBeVisible();
  await page.goto(`${files}/sitemap-videos-1.xml`);
  await expect(page.getByRole("list", { name: "Videos" }).getByRole("heading")).toHaveText(["A walk round", "Tour"]);
  await look(page, "files-videos");

  await page.goto(`${files}/sitemap-news-1.xml`);
  await expect(row(page, "Bridge opens")).toContainText(/45 h (2\d|30) min/);
  for (const name of ["rss.xml", "atom.xml", "llms.txt"]) {
    await page.goto(`${files}/${name}`);
    await expect(row(page, "/blog/fish")).toContainText("Fried, with salt.");
  }
  await page.goto(`${files}/sitemap.txt?view=source`);
  await expect(page.getByRole("list", { name: /^Source/ }).getByRole("listitem")).toHaveCount(33);
  await page.goto(`${files}/sitemap.html`);
  await expect(page.getByTitle("Preview of sitemap.html")).toHaveAttribute("sandbox", "");
  await expect(page.frameLocator("iframe").getByRole("link", { name: "Fish & <script>chips</script>" })).toBeVisible();
  await look(page, "files-html");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download" }).click(),
  ]);
  expect(download.suggestedFilename()).toBe("sitemap.html");

  await page.goto(files);
  await page.getByRole("button", { name: "Publish", exact: true }).click();
  await expect(page.getByText("Up to date", { exact: true })).toBeVisible();
  await look(page, "files-live");

  const images = await served("sitemap-images-1.xml");
  expect((await images.text()).match(/photo-\d/g)).toEqual(["photo-1", "photo-2"]);
  expect(images.headers()).toMatchObject({
    "content-type": "application/xml; charset=utf-8",
    "x-content-type-options": "nosniff",
    "content-security-policy": expect.stringMatching(/^sandbox;/),
  });
  expect((await served("sitemap-images-1.xml", { "if-none-match": images.headers().etag })).status()).toBe(304);
  expect((await served("rss.xml")).headers()["content-type"]).toBe("application/rss+xml; charset=utf-8");
  expect((await request.get(`/s/${site.id}/sitemap.xml`)).status()).toBe(404);

  await page.setViewportSize({ width: 390, height: 700 });
  for (const name of ["sitemap.xml", "sitemap-pages-1.xml", "sitemap-images-1.xml"]) {
    await page.goto((await served(name)).url());
    const shown = await page.evaluate(() => ({
      entry: getComputedStyle(document.documentElement.children[0]).display,
      width: document.documentElement.scrollWidth,
    }));
    expect(shown, name).toEqual({ entry: "block", width: 390 });
  }
});

test("a held publication is explained, forced, compared and undone by a restore", async ({ page, serve, signInAs }) => {
  const posts = range(12, (n) => `/post-${n}`);
  const site = await siteWith(serve, () => ["/", "/about", ...posts]);
  await site.publish();
  await site.put(posts, { verdict: "noindex" });
  await site.put({ "/about": { date: OLD, revision: 2 } });
  await site.publish();

  await page.goto(`/sites/${site.id}`);
  await expect(page.getByText("Publishing is held.")).toBeVisible();
  for (const name of ["Crawl Again", "Publish Anyway"])
    await expect(page.getByRole("button", { name }).first()).toBeVisible();
  await look(page, "overview-held");
  await page.getByRole("link", { name: "See what would change" }).click();
  await expect(page).toHaveURL(/\/sitemaps$/);
  await expect(page.getByText("12 of the 14 published URLs would be lost (Marked noindex: 12).")).toBeVisible();
  await look(page, "files-held");
  await page.getByRole("link", { name: "12 URLs removed" }).click();
  await expect(row(page, "Marked noindex")).toHaveCount(12);
  await look(page, "versions-compare");

  await page.goto(`/sites/${site.id}/sitemaps`);
  const publishAnyway = async () => {
    await page.getByRole("button", { name: "Publish Anyway" }).click();
    await page.getByRole("alertdialog").getByRole("button", { name: "Publish Anyway" }).click();
  };
  await expect(page.getByRole("button", { name: "Publish Anyway" })).toBeEnabled();
  await site.put(["/not-shown"]);
  await publishAnyway();
  await expect(page.getByText("Nothing was published,")).toBeVisible();
  await expect(page.getByRole("link", { name: "1 added" })).toBeVisible();
  await look(page, "files-outdated");
  await publishAnyway();
  await expect(page.getByRole("heading", { name: "Version 2 is published" })).toBeVisible();

  await page.goto(`/sites/${site.id}/versions`);
  await page.getByRole("button", { name: "Compare" }).click();
  await page.getByRole("link", { name: "lastmod updated (1)" }).click();
  await expect(page.getByLabel("Before")).toHaveValue("1");
  await expect(page.getByLabel("After")).toHaveValue("2");
  await expect(page.getByRole("columnheader")).toHaveText(["Page", "Before (version 1)", "After (version 2)"]);
  await look(page, "versions-lastmod");
  await expect(row(page, "/about")).toContainText("5 Mar 2024");
  await page.goto(`/sites/${site.id}/versions/1`);
  await look(page, "version");
  await page.getByRole("button", { name: "Restore" }).click();
  await page.getByRole("alertdialog").getByRole("button", { name: "Restore" }).click();
  await expect(row(page, "Version 1 restored")).toContainText("Current");
  expect(site.text("sitemap-pages-1.xml")).toBe(site.text("sitemap-pages-1.xml", 1));
  await look(page, "versions");
  await page.getByRole("button", { name: "Resume Automatic Publishing" }).click();
  await expect(page.getByText("Automatic publishing is paused")).toBeHidden();

  await signInAs("viewer", [site.id]);
  await page.goto(`/sites/${site.id}/sitemaps`);
  await expect(page.getByText("The safety check would hold this publication.")).toBeVisible();
  await look(page, "files-viewer");
  for (const screen of [
    "sitemaps",
    "sitemaps/sitemap-pages-1.xml",
    "sitemaps/omitted",
    "versions",
    "versions/1",
    "versions/compare",
  ]) {
    await page.goto(`/sites/${site.id}/${screen}`);
    await expectReadOnly(page);
  }
});

test("file settings shape the files, and refuse what cannot work", async ({ page, serve }) => {
  const site = await siteWith(serve, () => ({}));
  await page.goto(`/sites/${site.id}/sitemaps`);
  await expect(page.getByRole("heading", { name: "Nothing to publish yet" })).toBeVisible();
  await site.put(["/", "/blog/a"]);
  const fold = await openSettings(page, site.id, "sitemaps");
  const save = () => fold.getByRole("button", { name: "Save Changes" }).click();

  await page.getByLabel("RSS feed", { exact: true }).fill("../feed");
  await save();
  await expect(page.getByLabel("RSS feed", { exact: true })).toHaveAccessibleDescription(/only small letters/);
  await page.getByLabel("RSS feed", { exact: true }).fill("sitemap");
  await save();
  await expect(notice(page)).toContainText("Two files would be called sitemap.xml.");
  await page.getByLabel("RSS feed", { exact: true }).fill("feed");
  await page.getByLabel("Publish an Atom feed").uncheck();
  await save();
  await expect(notice(page)).toContainText("Settings saved.");
  await look(page, "file-settings");

  await openSettings(page, site.id, "sections");
  await fold.getByLabel("Section name").fill("blog");
  await fold.getByLabel("Pages", { exact: true }).fill("/blog/*");
  await page.getByRole("button", { name: "Add Section" }).click();
  await expect(row(page, "sitemap-pages-blog-1.xml")).toBeVisible();
  await look(page, "file-sections");

  await openSettings(page, site.id, "feeds");
  await fold.getByLabel("Feed name").fill("german");
  await page.getByLabel("Language", { exact: true }).fill("DE");
  await page.getByRole("button", { name: "Add Feed" }).click();
  await expect(row(page, "feed-german.xml")).toBeVisible();

  await openSettings(page, site.id, "safety-check");
  await page.getByLabel("Any loss of").fill("100");
  await save();
  await expect(notice(page)).toContainText("Settings saved.");
  expect(getSite(site.id).settings.guard.massLossUrls).toBe(100);
  await look(page, "safety-check-settings");

  await page.goto(`/sites/${site.id}/sitemaps`);
  await expect(row(page, "sitemap-pages-blog-1.xml")).toContainText("1 URL");
  await expect(row(page, "Atom feed")).toHaveCount(0);
  await page.getByRole("link", { name: "feed-german.xml" }).click();
  await expect(page.getByText("pages will enter it as they change")).toBeVisible();
});
