import { expect, type Page } from "@playwright/test";
import { saveMailSettings } from "../lib/alerts/mail";
import { getSite } from "../lib/sites/site";
import { expectAccessible, notice, screenshot, test } from "./support/browser";
import { startMailServer } from "./support/mail-server";

test.use({ ownServer: true });

const guide = (page: Page) => page.getByRole("region", { name: "Set-up" });
const button = (within, name: string) => within.getByRole("button", { name, exact: true }).first();
const currentStep = (page: Page) => guide(page).locator("[aria-current=step]");

async function look(page: Page, name: string) {
  await expectAccessible(page);
  await screenshot(page, `setup-${name}`);
}

test("one path leads from Add Site to a live, scheduled site, also from two tabs", async ({
  page,
  serve,
  signInAs,
}) => {
  const { email } = await signInAs("administrator");
  const mail = await startMailServer();
  await saveMailSettings(mail.settings, "right");
  let robots = "User-agent: *\nCrawl-delay: 1\n";
  const origin = await serve(({ url }, response) => {
    if (url === "/robots.txt") return response.end(robots);
    if (!["/", "/a", "/b", "/c"].includes(url)) return response.writeHead(404).end();
    response.setHeader("content-type", "text/html");
    response.end(
      `<title>Page ${url}</title><p>All about ${url}.</p><a href="/a">A</a><a href="/b">B</a><a href="/c">C</a>`,
    );
  });

  await page.goto("/sites/new");
  await page.getByRole("textbox").first().fill(origin);
  await page.getByRole("button", { name: /^Add Sites?$/ }).click();
  await page.getByLabel("Allow a private address").check();
  await page.getByRole("button", { name: /^Add Sites?$/ }).click();
  await expect(guide(page)).toContainText("The site's robots.txt allows one request every 1 second.");
  await screenshot(page, "setup-crawl");
  const id = Number(/\/sites\/(\d+)/.exec(page.url())[1]);

  await expect(guide(page)).toContainText("The sitemap will have 4 URLs.");
  await look(page, "review");
  await guide(page).getByRole("link", { name: "Review the URLs" }).click();
  await page.getByRole("link", { name: "Continue the set-up" }).click();
  await button(guide(page), "Publish").click();

  await expect(guide(page)).toContainText("Best for this site: Served by Mapwright.");
  await expect(currentStep(page)).toContainText("Not on the site yet");
  await look(page, "delivery");
  const oldTab = await page.context().newPage();
  await oldTab.goto(page.url());
  robots = await guide(page)
    .getByText(/^Sitemap: /)
    .innerText();
  await button(guide(page), "Check Now").click();

  await expect(guide(page)).toContainText("Verified, through robots.txt");
  await expect(guide(page).getByText("never announced to a public engine")).toHaveCount(1);
  await look(page, "engines");
  await button(guide(page), "Continue").click();

  await expect(page.getByLabel("Send alerts to")).toHaveValue(email);
  await look(page, "schedule");
  await page.getByLabel("Update the sitemaps").selectOption("Every week");
  await button(guide(page), "Finish").click();
  await expect(notice(page)).toContainText("The site is set up.");
  await expect(page.getByRole("region", { name: "Is the sitemap live?" })).toContainText("Yes");
  await look(page, "done");
  expect(getSite(id).settings.schedule).toMatchObject({ frequency: "weekly", recipients: [email] });

  await button(guide(oldTab), "Do this later").click();
  await expect(oldTab.getByRole("region", { name: "Is the sitemap live?" })).toBeVisible();
  mail.close();
});

test("a failed first crawl, a declined plugin and a skipped delivery each have a way on", async ({ page, serve }) => {
  let isClosed = true;
  const origin = await serve(({ url }, response) => {
    if (url !== "/") return response.writeHead(404).end();
    response.writeHead(isClosed ? 401 : 200, { "content-type": "text/html" });
    response.end('<title>Home</title><link rel="https://api.w.org/" href="/wp-json/"><p>All about us.</p>');
  });
  await page.goto("/sites/new");
  await page.getByRole("textbox").first().fill(origin);
  await button(page, "Add Site").click();
  await page.getByLabel("Allow a private address").check();
  await button(page, "Add Site").click();
  await expect(guide(page).getByRole("link", { name: "enter a login" })).toBeVisible();
  isClosed = false;
  await button(guide(page), "Crawl Again").click();
  await button(guide(page), "Publish").click();

  await expect(guide(page)).toContainText("Best for this site: WordPress plugin.");
  await guide(page).getByText("Use a line in robots.txt instead").click();
  await expect(guide(page).getByText(/^Sitemap: /)).toBeVisible();
  await look(page, "declined");
  await button(guide(page), "Do this later").click();
  await button(guide(page), "Continue").click();
  await button(guide(page), "Finish").click();
  await expect(notice(page)).toContainText("The sitemap has yet to be seen on the site.");
});
