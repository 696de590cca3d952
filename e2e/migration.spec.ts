import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { COMMAND_LINE } from "../lib/activity/record";
import { requestCrawl, requestPublish } from "../lib/pipeline/requests";
import { ensureSite } from "../lib/sites/site";
import { siteWork } from "../lib/status/work";
import { expectAccessible, notice, screenshot, test } from "./support/browser";
import { until } from "./support/program.mjs";

const article = (title) => `<title>${title} | Harbour</title><main><h1>${title}</h1><p>All about ${title}.</p></main>`;
const withHome = (pages) => ({
  "/": `<title>Harbour</title><main>${Object.keys(pages).map((path) => `<a href="${path}">${path}</a>`)}</main>`,
  ...pages,
});

test("an editor checks a rebuilt site, reviews the suggestions and takes the rules", async ({
  page,
  serve,
  signInAs,
}) => {
  const old = ["Ferry times", "Fares and tickets", "Regatta", "Moorings", "Harbour walk", "Old news"];
  let pages = withHome(Object.fromEntries(old.map((title, n) => [`/p?id=${n}`, article(title)])));
  const redirects = {};
  const origin = await serve(({ url }, response) => {
    if (redirects[url]) response.writeHead(redirects[url][0], { location: redirects[url][1] }).end();
    else response.writeHead(pages[url] ? 200 : 404, { "content-type": "text/html" }).end(pages[url]);
  });
  const { id } = await ensureSite({ origin, url: `${origin}/`, homePath: "/" }, { allowPrivate: true });
  const finish = async (request) => {
    await request(id, COMMAND_LINE);
    await until(request.name, () => !siteWork(id).busy);
  };
  await finish(requestCrawl);
  await finish(requestPublish);
  const slug = (title) => `/${title.toLowerCase().replaceAll(" ", "-")}/`;
  pages = withHome(Object.fromEntries(old.slice(0, -1).map((title) => [slug(title), article(title)])));
  Object.assign(redirects, { "/p?id=2": [301, "/regatta/"], "/p?id=3": [302, "/moorings/"], "/p?id=4": [301, "/"] });
  await finish(requestCrawl);

  const button = (name, within = page) => within.getByRole("button", { name, exact: true }).first();
  const row = (n) => page.getByRole("row").filter({ hasText: `/p?id=${n}` });
  const press = async (n, name) => {
    await row(n).hover();
    await button(name, row(n)).click();
  };
  const download = async (name) => {
    const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name }).click()]);
    return readFile(await file.path(), "utf8");
  };
  await signInAs("editor", [id]);
  await page.goto(`/sites/${id}/migration`);
  await expect(button("Start the Check")).toBeEnabled();
  await page.getByLabel("A file or a pasted list").check();
  await page.getByLabel("Or paste URLs").fill("no address");
  await button("Start the Check").click();
  await expect(notice(page)).toContainText("No old URL was found.");
  await screenshot(page, "migration-new");
  await page.getByLabel("A published version").check();
  await page.getByRole("combobox", { name: "Version" }).selectOption("1");
  await button("Start the Check").click();
  await expect(page.getByText("Checked 7 URLs")).toBeVisible({ timeout: 60_000 });
  await expect(row(0)).toContainText(/Lost.*404.*\/ferry-times\/.*Suggested by/);
  await expect(row(2)).toContainText("One permanent redirect");
  await expect(row(4)).toContainText(/To the home page.*\/harbour-walk\//);
  await expect(row(5)).toContainText("No suggestion");

  await press(1, "Reject");
  await expect(row(1)).toContainText("Rejected");
  await press(0, "Accept");
  await expect(row(0)).toContainText("Accepted");
  await press(5, "Quick Edit");
  await page.getByRole("textbox", { name: "New page" }).fill("/nowhere");
  await button("Accept This Page").click();
  await expect(notice(page)).toContainText("No crawl has found a page there");
  await page.getByRole("textbox", { name: "New page" }).fill("/regatta/");
  await button("Accept This Page").click();
  await expect(row(5)).toContainText("Accepted");
  await expectAccessible(page);
  await screenshot(page, "migration-result");
  expect((await download("nginx")).match(/(?<=return 301 ")[^"]+/g)).toEqual([
    `${origin}/ferry-times/`,
    `${origin}/regatta/`,
  ]);

  redirects["/p?id=0"] = [301, "/ferry-times/"];
  await button("Check All Again").click();
  await expect(row(0)).toContainText(/One permanent redirect.*Accepted/, { timeout: 60_000 });
  await page.getByRole("link", { name: "Lost (2)" }).click();
  await expect(row(0)).toHaveCount(0);
  expect((await download("Export CSV")).trim().split("\r\n")).toHaveLength(3);
});
