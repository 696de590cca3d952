import { expect, type Page } from "@playwright/test";
import { getSite } from "../lib/sites/site";
import { sql } from "../lib/store/database/sql";
import { allSiteIds } from "../lib/store/sites";
import { recordProblem } from "../lib/store/statuses";
import { write } from "../lib/store/transaction";
import { expectAccessible, notice, screenshot, test } from "./support/browser";
import { storedSite } from "./support/sites";

test.use({ ownServer: true });
test.setTimeout(300_000);

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).first();
const rows = (page: Page) => page.getByRole("table", { name: "Sites" }).locator("tbody tr");

/** A home page that links to a tag, the basket and so many posts. */
function blog(posts: number) {
  const paths = ["/tag/news", "/basket/x", ...Array.from({ length: posts }, (_, n) => `/post-${n}`)];
  return ({ url }, response) => {
    if (url !== "/" && !paths.includes(url)) return response.writeHead(404).end();
    const links = url === "/" ? paths.map((path) => `<a href="${path}">${path}</a>`) : [];
    response.setHeader("content-type", "text/html");
    response.end(`<title>${url}</title><main><p>All about ${url}</p>${links.join(" ")}</main>`);
  };
}

/** Typing into a screen whose script is still loading can lose the selection, and a choice can go unnoticed. */
async function open(page: Page, path: string) {
  await page.goto(path);
  await expect(page.locator("[data-loading]")).toHaveCount(0);
}

async function look(page: Page, name: string) {
  await expect(page.locator("[data-loading]")).toHaveCount(0);
  for (const width of [390, 1280]) {
    await page.setViewportSize({ width, height: 900 });
    await expectAccessible(page);
  }
  await screenshot(page, `portfolio-${name}`);
}

test("ten pasted sites get defaults and tags, and are sorted and switched between", async ({
  page,
  serve,
  signInAs,
}) => {
  const hosts: string[] = [];
  for (let posts = 0; posts < 10; posts++) hosts.push(new URL(await serve(blog(posts))).host);
  const idOf = (host: string) => sql("SELECT id FROM Site WHERE name = ?").pluck().get(host);

  await test.step("save defaults", async () => {
    await open(page, "/sites/defaults");
    await page.getByLabel("Exclude", { exact: true }).fill("/basket/*");
    await page.getByLabel("Recipients").fill("not an address");
    await button(page, "Save Changes").click();
    await expect(page.getByLabel("Recipients")).toHaveAccessibleDescription(/not an e-mail address/);
    await look(page, "defaults");
    await page.getByLabel("Recipients").fill("");
    await button(page, "Save Changes").click();
    await expect(notice(page)).toContainText("Defaults saved");
  });

  await test.step("paste a spreadsheet", async () => {
    await open(page, "/sites/new");
    await look(page, "add");
    const sheet = [
      "Client\tWebsite",
      ...hosts.map((host, n) => `Client ${n}\t${host}\t12.50`),
      "",
      `http://${hosts[0]}/,`,
    ];
    await page.getByLabel("Site URLs").fill(sheet.join("\n"));
    await page.getByLabel("Tags").fill("Retainer");
    await button(page, "Add Sites").click();
    const progress = page.getByRole("status", { name: "Progress" });
    await expect(progress).toHaveText("10 waiting for your answer, 1 repeated, 1 skipped.");
    await expect(page.getByLabel("Site URLs")).toHaveValue("Client\tWebsite");
    await look(page, "pasted");
    await button(page, "Allow 10 Private Sites").click();
    await expect(progress).toHaveText("10 added, 1 repeated, 1 skipped.");
    await page.getByRole("link", { name: "Go to All Sites" }).click();
    await expect(rows(page).filter({ hasText: "retainer" })).toHaveCount(10);
    await expect(rows(page).filter({ hasText: /Crawling|Not crawled/ })).toHaveCount(0, { timeout: 120_000 });
  });

  await test.step("sort, and tag the two largest", async () => {
    await page.getByRole("columnheader", { name: "URLs" }).getByRole("link").click();
    await expect(rows(page).first()).toContainText(hosts[9]);
    await expect(rows(page).first().getByRole("link", { name: "11", exact: true })).toHaveAttribute(
      "href",
      /status=listed/,
    );
    await expect(rows(page).first()).toContainText("Not publishedNone11Not knownNever");
    for (const host of hosts.slice(8)) await page.getByLabel(`Select ${host}`).check();
    await page.getByLabel("Bulk action").first().selectOption("Add tags");
    await page.getByLabel("Tags, with commas between").fill("Shops");
    await page.keyboard.press("Enter");
    await expect(notice(page)).toContainText("Added “shops” to 2 sites.");
    await page.getByLabel("Tag", { exact: true }).selectOption("shops");
    await button(page, "Filter").click();
    await expect(rows(page)).toHaveCount(2);
  });

  await test.step("publish those two for the first time, after a question", async () => {
    await page.getByLabel("Select all", { exact: true }).check();
    await page.getByLabel("Bulk action").first().selectOption("Publish");
    await button(page, "Apply").first().click();
    const question = page.getByRole("alertdialog", { name: "Publish 2 sites for the first time?" });
    await expect(question).toContainText(`${hosts[9]}: 11 URLs`);
    await screenshot(page, "portfolio-first-publications");
    await button(question, "Publish").click();
    await expect(rows(page).filter({ hasText: "Not on the site" })).toHaveCount(2);
  });

  await test.step("apply new defaults to a tag, after a preview", async () => {
    await open(page, "/sites/defaults");
    await page.getByLabel("Exclude", { exact: true }).fill("/basket/*\n/post-*");
    await page.getByLabel("Run").selectOption("Every week");
    await page.getByLabel("IndexNow").check();
    await button(page, "Save Changes").click();
    await expect(notice(page)).toContainText("Defaults saved");
    await page.getByRole("link", { name: "Apply to Existing Sites" }).click();
    await page.getByLabel("Sites with a tag").check();
    await page.getByLabel("Tag", { exact: true }).selectOption("shops");
    await button(page, "Preview Changes").click();
    await expect(page.getByText("2 sites would change. 17 URLs would leave")).toBeVisible();
    await expect(page.getByRole("listitem").filter({ hasText: hosts[9] })).toContainText(
      /9 of the 11 URLs.*IndexNow stays off/,
    );
    await look(page, "preview");
    await button(page, "Apply to 2 Sites").click();
    await expect(notice(page)).toContainText("Applied the defaults to 2 sites.");
    expect(hosts.slice(7).map((host) => getSite(idOf(host)).settings.schedule.frequency)).toEqual([
      "daily",
      "weekly",
      "weekly",
    ]);

    await open(page, "/sites?tag=shops");
    await expect(rows(page).getByRole("link", { name: "2", exact: true })).toHaveCount(2);
    await page.getByLabel("Select all", { exact: true }).check();
    await page.getByLabel("Bulk action").first().selectOption("Apply Site Defaults…");
    await button(page, "Apply").click();
    await button(page, "Preview Changes").click();
    await expect(page.getByText("No change.")).toHaveCount(2);
  });

  await test.step("thirty sites, and what broke overnight", async () => {
    for (let n = 1; n <= 20; n++) await storedSite(`http://127.0.0.1:9/${n}/`, { name: `Client ${n} & Daughters` });
    const problem = { cause: "test", level: "error", remedy: "" } as const;
    await write(() => {
      recordProblem({ siteId: idOf(hosts[1]), subject: "crawl" }, { ...problem, message: "The home page is gone." });
      recordProblem(
        { siteId: idOf(hosts[2]), subject: "delivery" },
        { ...problem, message: "The password was refused." },
      );
    });
    await open(page, "/sites?sort=incidents&order=desc");
    await expect(rows(page)).toHaveCount(30);
    await expect(rows(page).first()).toContainText("1 incident");
    await look(page, "sites");
    expect.soft((await page.getByRole("table").boundingBox()).height).toBeLessThan(800);
    await open(page, "/");
    await expect(page.getByRole("listitem").filter({ hasText: "The home page is gone." }).last()).toContainText(
      hosts[1],
    );
    await look(page, "dashboard");
  });

  await test.step("switch sites by keyboard and on a phone, among 500", async () => {
    for (let n = (await allSiteIds()).length; n < 500; n++)
      await storedSite(`http://127.0.0.1:9/more-${n}/`, { name: `Site ${n}` });
    await open(page, `/sites/${idOf(hosts[0])}/rules`);
    const [switcher, search] = [page.getByRole("combobox", { name: /switch site/ }), page.getByLabel("Find a site")];
    await expect(switcher).toBeEnabled();
    await page.keyboard.press("Control+k");
    await expect(page.getByText("450 more")).toBeVisible();
    await page.keyboard.type("site 499");
    await expect(page.getByRole("listbox").getByRole("option")).toHaveCount(1);
    await page.keyboard.press("Enter");
    await expect(page).toHaveURL(`/sites/${idOf("Site 499")}/rules`);

    await page.setViewportSize({ width: 390, height: 800 });
    await switcher.click();
    await search.fill("shops");
    await expect(page.getByRole("listbox").getByRole("option")).toHaveCount(2);
    await look(page, "switcher");
    await page.getByRole("option", { name: hosts[9] }).click();
    await expect(page).toHaveURL(`/sites/${idOf(hosts[9])}/rules`);
  });

  await test.step("an editor tags their own site, and sees no other's tags", async () => {
    await signInAs("editor", [idOf(hosts[0])]);
    await open(page, `/sites/${idOf(hosts[0])}/settings`);
    const general = page.getByRole("form", { name: "General" });
    await expect(general.getByRole("button")).toBeEnabled();
    await general.getByLabel("Tags").fill("retainer, Bakery");
    await general.getByRole("button").click();
    await expect(notice(page)).toContainText("Settings saved.");
    await open(page, "/sites");
    await expect(page.getByLabel("Tag", { exact: true }).getByRole("option")).toHaveText([
      "All tags",
      "bakery",
      "retainer",
    ]);
    await page.getByRole("combobox", { name: "Go to a site" }).click();
    await expect(page.getByRole("listbox").getByRole("option")).toHaveText([`${hosts[0]} bakery · retainer`]);
  });
});
