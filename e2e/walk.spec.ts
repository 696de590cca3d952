import fs from "node:fs";
import { expect, type Page } from "@playwright/test";
import { findSite, getSite } from "../lib/sites/site";
import { PASSWORD } from "./support/accounts";
import { expectAccessible, notice, screenshot, test } from "./support/browser";

// A newcomer's first visit, by the screens alone.
test.use({ ownServer: true, signedIn: false });

const button = (within, name: string) => within.getByRole("button", { name, exact: true }).first();
const link = (within, name: string) => within.getByRole("link", { name, exact: true }).first();
const row = (page: Page, text: string) => page.getByRole("row").filter({ hasText: text });
const guide = (page: Page) => page.getByRole("region", { name: "Set-up" });
const answer = (page: Page, question: RegExp) => page.getByRole("region", { name: question });
const siteIdOf = (page: Page) => Number(/\/sites\/(\d+)/.exec(page.url())[1]);
const locations = (xml: string) => [...xml.matchAll(/<loc>(.*?)<\/loc>/g)].map(([, url]) => url);

async function look(page: Page, name: string) {
  await expectAccessible(page);
  await screenshot(page, `walk-${name}`);
}

/** A blog that has no end, so that its crawl can be watched. */
function endlessBlog({ url }, response) {
  const number = /^\/blog\/(\d*)$/.exec(url)?.[1];
  if (number === undefined) return response.writeHead(404).end();
  response.setHeader("content-type", "text/html");
  setTimeout(() => response.end(`<title>Post ${number}</title><a href="/blog/${Number(number) + 1}">Next</a>`), 200);
}

test("from an empty installation to the engines' receipts", async ({ page, app, serve, request }) => {
  test.slow();
  await test.step("create the administrator, sign out and in", async () => {
    await page.goto(app.setupPath);
    await page.getByLabel("Name").fill("First Admin");
    await page.getByLabel("E-mail address").fill("admin@example.com");
    await page.getByLabel("Password").fill(PASSWORD);
    await button(page, "Create Administrator").click();
    await button(page, "Sign Out").click();
    await expect(button(page, "Sign In")).toBeEnabled();
    await page.goto("/sites");
    await page.getByLabel("E-mail address").fill("admin@example.com");
    await page.getByLabel("Password").fill(PASSWORD);
    await button(page, "Sign In").click();
    await expect(page.getByText("No sites yet")).toBeVisible();
    await look(page, "no-sites");
  });

  await test.step("add a site as people type it", async () => {
    const { host } = new URL(await serve(endlessBlog));
    const address = page.getByLabel("Site URLs");
    await link(page, "Add Sites").click();
    await address.fill("ftp://files");
    await button(page, "Add Site").click();
    await expect(address).toHaveAccessibleDescription(/Only http and https/);
    await expect(address).toHaveValue("ftp://files");
    await address.fill(`  HTTP://${host}/blog/7?utm_source=mail `);
    await button(page, "Add Site").click();
    await page.getByLabel("Only /blog/", { exact: true }).check();
    await button(page, "Add Site").click();
    await expect(page.getByText("not on the public web")).toBeVisible();
    await look(page, "add");
    await page.getByLabel("Allow a private address").check();
    await button(page, "Add Site").click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(`${host}/blog`);
  });

  await test.step("watch its crawl and stop it", async () => {
    const figure = (label) => page.getByRole("listitem").filter({ hasText: new RegExp(`^[\\d.]+ ${label}$`) });
    await expect(figure("Fetched")).toHaveText(/^([3-9]|\d\d+) /);
    for (const label of ["Found", "In sitemap", "Errors", "URLs a second"]) await expect(figure(label)).toBeVisible();
    await button(page, "Stop").click();
    await expect(guide(page)).toContainText("Stopped");
  });

  await test.step("publish it, and find its files at Mapwright's address", async () => {
    const { id, publicId, url } = getSite(siteIdOf(page));
    await link(guide(page), "Preview the Sitemaps").click();
    await button(page, "Publish").click();
    const index = `${app.url}/s/${publicId}/sitemap.xml`;
    await expect(page.getByText(`Sitemap: ${index}`)).toBeVisible();
    const [child] = locations(await (await request.get(index)).text());
    expect(locations(await (await request.get(child)).text())).toEqual(expect.arrayContaining([url, `${url}2`]));

    await link(page, "Site Settings").click();
    await page.getByLabel("Site name").fill("Endless blog");
    await button(page.getByRole("form", { name: "General" }), "Save Changes").click();
    await expect(page).toHaveTitle(/Endless blog/);
    await button(page, "Pause Site").click();
    await expect(button(page, "Resume Site")).toBeVisible();
    await link(page, "Delete Site…").click();
    await expect(page.getByText(`Remove the line “Sitemap: ${index}”`)).toBeVisible();
    await look(page, "delete");
    const [zip] = await Promise.all([page.waitForEvent("download"), link(page, "Download ZIP").click()]);
    expect(fs.readFileSync(await zip.path()).includes("sitemap-pages-1.xml")).toBe(true);
    await button(page, "Delete Site").click();
    await button(page, "Delete for Good").click();
    await expect(notice(page)).toContainText("deleted");
    await expect.poll(() => findSite(id)).toBeUndefined();
    expect((await request.get(index)).status()).toBe(404);
  });

  await test.step("try the sample site", async () => {
    await page.goto("/");
    await button(page, "Try the sample site").click();
    await expect(guide(page)).toContainText("36 URLs in sitemap");
    await look(page, "overview");
  });
  const { id, publicId, url: root, indexNowKey } = getSite(siteIdOf(page));

  await test.step("review its URLs", async () => {
    await link(page, "Review all 47").click();
    await page.getByRole("link", { name: "Errors (1)" }).click();
    await row(page, "/classes/").getByRole("link").first().click();
    await expect(page.getByText("Correct or remove the links to it")).toBeVisible();
    await expect(page.getByRole("link").filter({ hasText: "/about/" }).first()).toBeVisible();

    await page.goto(`/sites/${id}/urls`);
    await page.getByRole("searchbox").fill("rye");
    await page.getByRole("searchbox").press("Enter");
    await expect(page.getByRole("row")).toHaveCount(3);
    await page.getByRole("checkbox", { name: "Select all" }).check();
    await page.getByLabel("Bulk action").first().selectOption("Exclude");
    await button(page, "Apply").click();
    await expect(notice(page)).toContainText("2 URLs excluded");
    await button(notice(page), "Undo").click();
    await expect(row(page, "/breads/rye/")).toContainText("In sitemap");
    await row(page, "/breads/rye/").hover();
    await button(row(page, "/breads/rye/"), "Exclude").click();
    await expect(row(page, "/breads/rye/")).toContainText("Excluded");

    await link(page, "Rules").click();
    await expect(button(page, "Add Rule")).toBeEnabled();
    await page.getByLabel("Pattern", { exact: true }).fill("/journal/*");
    await expect(page.getByText("/journal/harvest/")).toBeVisible();
    await button(page, "Add Rule").click();
    await expect(row(page, "/journal/*")).toBeVisible();
  });

  await test.step("preview each file", async () => {
    await link(page, "Overview").click();
    await link(guide(page), "Preview the Sitemaps").click();
    await expect(row(page, "sitemap-pages-1.xml")).toContainText("30 URLs");
    const shows = {
      "sitemap.xml": "sitemap-pages-1.xml",
      "sitemap-pages-1.xml": "/breads/brioche/",
      "sitemap.txt": "/breads/brioche/",
      "sitemap.html": "Brioche",
      "rss.xml": "The bridge reopens on Monday",
      "atom.xml": "The bridge reopens on Monday",
    };
    for (const [name, text] of Object.entries(shows)) {
      await link(page, name).click();
      for (const view of ["Contents", "Source"]) {
        await link(page.getByRole("navigation", { name: "Views" }), view).click();
        await expect(link(page, view)).toHaveAttribute("aria-current", "page");
        await expect(page.getByRole("main")).toContainText(text);
      }
      await link(page, "All Sitemaps").click();
      await expect(page.getByRole("heading", { level: 1 })).toHaveText("Sitemaps");
    }
    expect((await request.get(`${root}sitemap.xml`)).status()).toBe(404);
  });

  await test.step("publish, and fetch the files without signing in", async () => {
    await button(page, "Publish").click();
    await expect(page.getByText(`Sitemap: ${root}sitemap.xml`)).toBeVisible();
    const types = {
      "sitemap.xml": "application/xml",
      "sitemap.txt": "text/plain",
      "sitemap.html": "text/html",
      "rss.xml": "application/rss+xml",
      "atom.xml": "application/atom+xml",
    };
    for (const [name, type] of Object.entries(types)) {
      const served = await request.get(`/s/${publicId}/${name}`);
      expect(served.headers()["content-type"]).toContain(type);
      expect(await served.text()).toBe(await (await request.get(root + name)).text());
      const again = await request.get(served.url(), { headers: { "if-none-match": served.headers().etag } });
      expect(again.status()).toBe(304);
    }
    const listed = locations(await (await request.get(`${root}sitemap-pages-1.xml`)).text());
    expect(listed).toHaveLength(30);
    expect(listed.join()).not.toMatch(/breads\/rye|journal|basket|staff|classes|shop|info|sort=/);
    expect((await (await request.get(`${root}sitemap.txt`)).text()).trim().split("\n").sort()).toEqual(listed.sort());
    expect((await (await request.get(`${root}${indexNowKey}.txt`)).text()).trim()).toBe(indexNowKey);
  });

  await test.step("press Submit once", async () => {
    const pings: string[] = [];
    const ping = await serve(({ url }, response) => response.end(String(pings.push(url))));
    await page.goto(`/sites/${id}/submit?open=advanced`);
    const form = page.getByRole("form", { name: "New ping URL" });
    await form.getByRole("textbox").fill(`${ping}/ping?sitemap=`);
    await form.getByLabel("Allow a private address").check();
    await button(form, "Add ping URL").click();
    await expect(page.getByRole("main")).toContainText(new URL(ping).host);

    await link(page, "Overview").click();
    await expect(guide(page)).toContainText("Verified");
    await button(guide(page), "Submit").click();
    await button(guide(page), "Finish").click();
    await expect(answer(page, /sitemap live/)).toContainText("Yes Verified: version 1, 30 URLs");
    await expect(answer(page, /engines know/)).toContainText("Yes Received");
    await expect(answer(page, /need me/)).toContainText(/Yes 0 open incidents.*1 critical issue/);
    await look(page, "done");
    expect(pings).toEqual([`/ping?sitemap=${encodeURIComponent(`${root}sitemap.xml`)}`]);
    expect(await (await request.get(`${root}stand-ins/received.json`)).json()).toMatchObject({
      indexNow: [{ status: 200, urls: [root] }],
      hub: ["rss.xml", "atom.xml"].map((name) => ({ status: 204, feeds: [root + name] })),
    });
    await page.goto(`/sites/${id}/submissions`);
    await expect(row(page, "IndexNow (stand-in)")).toContainText("200");
    await expect(row(page, "Received")).toHaveCount(4);
  });

  await test.step("add a page to the sample, and see it reach the stand-ins", async () => {
    await link(page, "Overview").click();
    await link(page, "Edit or add a page").click();
    await page.getByLabel("Section").selectOption("/recipes/");
    await page.getByLabel("Title").fill("Cheese straws");
    await page.getByLabel("Text").fill("Twist, and bake until golden.");
    await look(page, "sample");
    await button(page, "Save Page").click();
    await expect(answer(page, /sitemap live/)).toContainText("version 2");
    await button(answer(page, /engines know/), "Submit").click();
    await expect(answer(page, /engines know/)).toContainText("Yes Received");
    await page.goto(`${root}stand-ins/`);
    await expect(page.getByText(`${root}recipes/cheese-straws/`)).toBeVisible();
    await screenshot(page, "walk-stand-ins");
    await page.goto(`${root}gallery/`);
    await expect(page.getByRole("img").first()).toHaveJSProperty("naturalWidth", 320);
    await screenshot(page, "walk-gallery");
  });

  expect(app.output()).not.toContain("MaxListenersExceededWarning");
});
