import fs from "node:fs";
import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { COMMAND_LINE } from "../lib/activity/record";
import { rejudge } from "../lib/pages/jobs";
import { requestCrawl } from "../lib/pipeline/requests";
import { ensureSite, updateSettings } from "../lib/sites/site";
import { groupCounts } from "../lib/store/pages/counts";
import { listRules } from "../lib/store/rules";
import { expectAccessible, notice, screenshot, test } from "./support/browser";
import { fetchedSite, putFetched } from "./support/fetched-pages";

const MARKUP = '<img src=x onerror="throw Error()">';
const numbered = (count, make) => Object.fromEntries(Array.from({ length: count }, (_, n) => make(n + 1)));

function shop(host) {
  const pages = {
    "/": { title: "Linen & Oak" },
    "/about/": { title: "About the workshop", date: Date.UTC(2024, 4, 6) },
    "/account/": { title: "Your account", noindex: '<meta name="robots" content="noindex">' },
    "/café/": { title: "Our café", needsReview: 1 },
    [`/${MARKUP}/page`]: { title: `=1+1 ${MARKUP}` },
    "/old-offer": { status: 404 },
    ...numbered(30, (n) => [`/shop/chair-${n}/`, { title: `Oak chair no. ${n}`, date: Date.UTC(2025, 0, n) }]),
    ...numbered(4, (n) => [`/tag/wood-${n}/`, { title: `Tagged wood ${n}` }]),
  };
  return fetchedSite(pages, `https://${host}.test/`);
}

const button = (within, name) => within.getByRole("button", { name, exact: true }).first();
const row = (page, text) => page.getByRole("row").filter({ hasText: text });

async function rowAction(page, text, name) {
  await row(page, text).hover();
  await button(row(page, text), name).click();
}

async function look(page, name) {
  await expectAccessible(page);
  await screenshot(page, name);
}

test("an editor reviews URLs, one at a time and in bulk, with Undo", async ({ page, signInAs }) => {
  const site = await shop("review");
  await updateSettings(site.id, { listing: { reviewNewUrls: true } });
  await rejudge(site.id);
  await signInAs("editor", [site.id]);
  await page.goto(`/sites/${site.id}/urls`);
  await expect(row(page, "/page")).toContainText(`=1+1 ${MARKUP}`);
  await expect(page.locator("main img")).toHaveCount(0);

  await rowAction(page, "/about/", "Exclude");
  await expect(notice(page)).toContainText("does not take a page out of search results");
  await expect(page.getByRole("link", { name: "Excluded (1)" })).toBeVisible();
  await look(page, "urls");
  await button(notice(page), "Undo").click();
  await expect(row(page, "/about/")).toContainText("In sitemap");

  await rowAction(page, "/about/", "Quick Edit");
  await page.getByText("Advanced", { exact: true }).click();
  await page.getByLabel("Priority", { exact: true }).fill("7");
  await page.getByLabel("Note", { exact: true }).fill("Asked for by sales");
  await button(page, "Update").click();
  await expect(page.getByLabel("Priority", { exact: true })).toHaveAccessibleDescription(/from 0 to 1/);
  await look(page, "urls-quick-edit");
  await page.getByLabel("Priority", { exact: true }).fill("0.8");
  await button(page, "Update").click();
  await expect(row(page, "/about/")).toContainText("Note: Asked for by sales");

  await page.getByRole("navigation", { name: "Folders" }).getByRole("link", { name: "shop/ 30" }).click();
  await expect(button(page, "Exclude This Folder")).toBeVisible();
  await page.getByRole("checkbox", { name: "Select all" }).check();
  await button(page, "Select all 30 matching").click();
  await page.getByLabel("Bulk action").first().selectOption("Exclude");
  await button(page, "Apply").click();
  await expect(notice(page)).toContainText("30 URLs excluded.");
  await button(notice(page), "Undo").click();
  await expect(page.getByRole("link", { name: "Excluded (0)" })).toBeVisible();
  await button(page, "Exclude This Folder").click();
  await expect(notice(page)).toContainText("a third or more");
  await screenshot(page, "urls-folder");

  await page.getByRole("link", { name: "Awaiting review (1)" }).click();
  await expect(page.getByRole("row")).toHaveCount(2);
  await rowAction(page, "/café/", "Approve");
  await expect(page.getByText("No new URLs are waiting")).toBeVisible();

  await page.goto(`/sites/${site.id}/urls?s=ONERROR`);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Export CSV" }).click(),
  ]);
  const lines = fs
    .readFileSync(await download.path(), "utf8")
    .trim()
    .split("\r\n");
  expect(lines.slice(1)).toEqual([expect.stringContaining(`"'=1+1 <img`)]);

  await signInAs("viewer", [site.id]);
  await page.reload();
  await expect(page.getByRole("row")).toHaveCount(2);
  await expect(page.getByRole("table").getByRole("button", { includeHidden: true })).toHaveCount(0);
});

test("a rule shows what it matches before it is saved", async ({ page }) => {
  const site = await shop("rules");
  await page.goto(`/sites/${site.id}/rules`);
  await screenshot(page, "rules-empty");
  await button(page, "Exclude */tag/*").click();
  await expect(page.getByText(/^4 of the \d+ URLs in the sitemap would leave it/)).toBeVisible();
  await look(page, "rule-preview");
  await button(page, "Apply").click();
  await expect(notice(page)).toContainText("It matches 4 URLs");

  const form = page.getByRole("form", { name: "Add a rule" });
  await form.getByLabel("Pattern").fill("/shop/*");
  await expect(form).toContainText("Matches 30 URLs.");
  await expect(form).toContainText("a third or more");
  await look(page, "rules");
  await form.getByLabel("Pattern").fill("/tag/wood-1/");
  await form.getByLabel("Action").selectOption("Include");
  await expect(form).toContainText("1 URL would enter the sitemap.");
  await button(form, "Add Rule").click();
  await expect(row(page, "2. */tag/*")).toContainText("1 decided above");
  await expect(form.getByLabel("Pattern")).toHaveValue("");
  expect(groupCounts(site.id).excluded).toBe(3);

  await rowAction(page, "2. */tag/*", "Quick Edit");
  await page.getByRole("form", { name: "Edit rule" }).getByLabel("Action").selectOption("skip");
  await button(page, "Update Rule").click();
  await expect(row(page, "2. */tag/*")).toContainText("don’t fetch");
  await rowAction(page, "2. */tag/*", "Move Up");
  await expect(row(page, "Leaves the sitemap")).toContainText("/tag/wood-1/");
  await button(page, "Apply").click();
  await expect(row(page, "1. */tag/*")).toBeVisible();
  expect(groupCounts(site.id).excluded).toBe(4);
  // That one now decides nothing, so deleting it needs no preview.
  await rowAction(page, "2. /tag/wood-1/", "Delete");
  await expect(notice(page)).toContainText("Deleted the rule");

  await form.getByLabel("Pattern").fill("/about*");
  await expect(form).toContainText("Matches 1 URL.");
  await putFetched(site, ["/about/team/"]);
  await button(form, "Add Rule").click();
  await expect(notice(page)).toContainText("changed since that preview");
  await expect(form).toContainText("/about/team/");
  await button(form, "Add Rule").click();
  await expect(row(page, "2. /about*")).toBeVisible();
});

test("any address gets an answer, and can be checked on the spot", async ({ page, serve }) => {
  const pages = {
    "/": '<title>Home</title><a href="/hidden">Hidden</a>',
    "/hidden": '<title>&lt;b&gt;Hidden</title><meta name="robots" content="noindex"><p>Not yet.',
    "/orphan": "<title>Orphan</title><p>Nothing links here.",
  };
  const origin = await serve(({ url }, response) => {
    response.writeHead(pages[url] ? 200 : 404, { "content-type": "text/html" }).end(pages[url]);
  });
  const { id } = await ensureSite({ origin, url: `${origin}/`, homePath: "/" }, { allowPrivate: true });
  await page.goto(`/sites/${id}/urls`);
  await expect(page.getByText("No URLs are known yet.")).toBeVisible();
  await screenshot(page, "urls-empty");
  await requestCrawl(id, COMMAND_LINE);
  await expect.poll(() => groupCounts(id), { timeout: 60_000 }).toMatchObject({ all: 2, listed: 1 });

  await page.goto(`/sites/${id}/check`);
  const ask = async (address) => {
    await page.getByRole("textbox", { name: "URL", exact: true }).fill(address);
    await button(page, "Check").click();
  };
  await ask("https://elsewhere.test/");
  await expect(page.getByText("Outside this site")).toBeVisible();
  await ask(`${origin}/orphan?utm_source=mail`);
  await expect(page.getByText("No crawl has met this URL")).toBeVisible();
  const panel = (name) => page.locator("section").filter({ has: page.getByRole("heading", { name }) });
  await expect(panel("On the site now")).toContainText(/200.*Allowed for Googlebot.*Can be in the sitemap/);
  await expect(panel("Submissions")).toContainText("has not been submitted yet");
  expect(groupCounts(id).all).toBe(2);
  await look(page, "check-unknown");
  await button(page, "Add and Crawl It").click();
  await expect(page.getByText("In next sitemap")).toBeVisible();

  await ask("/hidden");
  await expect(panel("Is it in the sitemap?")).toContainText("remove noindex from the page");
  for (const name of ["On the site now", "At the last crawl"])
    await expect(panel(name)).toContainText(/Directives.*noindex/);
  await look(page, "check");
  await page.getByRole("link", { name: "History and links" }).click();
  await expect(page.getByText("Linked from 1 page.")).toBeVisible();
  await expect(page.getByText("<b>Hidden").first()).toBeVisible();
  await expect(button(page, "Include")).toHaveCount(0);
  await look(page, "url");
  pages["/hidden"] = "<title>Hidden no more</title><p>Here it is.";
  await button(page, "Check Now").click();
  await expect(page.getByText("In next sitemap")).toBeVisible();
});

test("a list can be pasted, and a file that is not Unicode is read as the editor chooses", async ({ page }) => {
  const site = await shop("paste");
  await page.goto(`/sites/${site.id}/import`);
  await page.getByLabel("Paste URLs").fill("/about");
  await page.getByLabel("Exclude them").check();
  await button(page, "Preview").click();
  await expect(row(page, "Leaves the sitemap")).toContainText("/about/");
  await button(page, "Exclude 1 URL").click();
  await expect(page.getByRole("link", { name: "Excluded (1)" })).toBeVisible();

  await page.goto(`/sites/${site.id}/import`);
  const buffer = Buffer.from("URL\r\n/\xec\xe8\xf0/\r\n", "latin1");
  await page.getByLabel("Or upload a file").setInputFiles({ name: "old.csv", mimeType: "text/csv", buffer });
  await button(page, "Preview").click();
  await expect(notice(page)).toContainText("not in Unicode");
  await look(page, "import-encoding");
  await page.getByLabel("Cyrillic (Windows)").check();
  await button(page, "Preview").click();
  await expect(button(page, "Add 1 URL")).toBeVisible();
  await expect(page.getByText("/мир/")).toBeVisible();
});

test("a list is previewed, then imported; settings and rules go to another site", async ({ page }) => {
  const [site, other] = [await shop("import"), await shop("import-too")];
  await page.goto(`/sites/${site.id}/import`);
  const upload = (buffer) =>
    page.getByLabel("Or upload a file").setInputFiles({ name: "old.csv", mimeType: "text/csv", buffer });
  await upload(Buffer.alloc(23 * 1024 * 1024, "a"));
  await button(page, "Preview").click();
  await expect(notice(page)).toContainText("larger than the limit of 20 MiB");
  await look(page, "import");

  const list = `\ufeffOld pages;\r\nURL;Owner\r\n/about/;Sales\r\n\r\nimport.test/café/;Bar\r\n${MARKUP};\r\nhttps://x.test/;\r\n`;
  await upload(Buffer.from(list.padEnd(6 * 1024 * 1024), "utf16le"));
  await page.getByLabel("Exclude them").check();
  await button(page, "Preview").click();
  await expect(row(page, "Line 6")).toContainText(MARKUP);
  await expect(row(page, "Line 7")).toContainText("on another site");
  await look(page, "import-preview");
  expect(groupCounts(site.id).excluded).toBe(0);
  await button(page, "Exclude 2 URLs").click();
  await expect(page.getByRole("link", { name: "Excluded (2)" })).toBeVisible();

  await page.goto(`/sites/${site.id}/rules`);
  await button(page, "Exclude */tag/*").click();
  await button(page, "Apply").click();
  await expect(notice(page)).toContainText("Added the rule");
  await page.goto(`/sites/${site.id}/import`);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download Settings and Rules" }).click(),
  ]);
  const chooser = page.getByLabel("Settings and rules file");
  const choose = (text) =>
    chooser.setInputFiles({ name: "s.json", mimeType: "application/json", buffer: Buffer.from(text) });
  const setup = await readFile(await download.path(), "utf8");
  await choose(setup.replace('"rules"', '"Rules"'));
  await page.getByLabel("import-too.test").check();
  await page.getByLabel("Replace each site’s rules").check();
  await button(page, "Show Changes").click();
  await expect(notice(page)).toContainText("unknown key, “Rules”. Did you mean “rules”?");

  await choose(setup.replace('"feedSize": 50', '"feedSize": 20'));
  await button(page, "Show Changes").click();
  const changes = page.getByRole("region", { name: "Changes to import-too.test" });
  await expect(changes.getByRole("row", { name: "entries in a feed 50 20" })).toBeVisible();
  await expect(changes).toContainText("1 rule will be added");
  await look(page, "import-settings");
  expect(await listRules(other.id)).toEqual([]);
  await button(page, "Apply to 2 Sites").click();
  await expect(notice(page)).toContainText("to 2 sites");
  await expect(changes).toBeHidden();
  expect(await listRules(other.id)).toMatchObject([{ pattern: "*/tag/*", action: "exclude" }]);
});
