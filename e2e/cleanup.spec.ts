import { expect } from "@playwright/test";
import { COMMAND_LINE } from "../lib/activity/record";
import { createToken } from "../lib/auth/tokens";
import { requestCrawl } from "../lib/pipeline/requests";
import { ensureSite, updateSettings } from "../lib/sites/site";
import { siteWork } from "../lib/status/work";
import { groupCounts } from "../lib/store/pages/counts";
import { createAccount } from "./support/accounts";
import { expectAccessible, notice, screenshot, test } from "./support/browser";
import { junkShop } from "./support/junk-shop";
import { until } from "./support/program.mjs";

const button = (within, name) => within.getByRole("button", { name }).first();
const link = (within, name) => within.getByRole("link", { name }).first();
const row = (page, text) => page.getByRole("row").filter({ hasText: text });

async function crawledShop(serve, enabled, pages = junkShop()) {
  const origin = await serve(({ url }, response) =>
    response.writeHead(pages[url] ? 200 : 404, { "content-type": "text/html" }).end(pages[url]),
  );
  const { id } = await ensureSite({ origin, url: `${origin}/`, homePath: "/" }, { allowPrivate: true });
  await updateSettings(id, { cleanup: { enabled } });
  await requestCrawl(id, COMMAND_LINE);
  const listed = () => groupCounts(id).listed;
  await until("the crawl", () => listed() > 0 && !siteWork(id).busy);
  return { id, listed };
}

async function look(page, name) {
  await expect(page.locator("[data-loading]")).toHaveCount(0);
  await expectAccessible(page);
  await screenshot(page, `cleanup-${name}`);
}

test("a stored site is offered Clean-up, and an editor takes it and its suggestions", async ({
  page,
  serve,
  signInAs,
}) => {
  const { id, listed } = await crawledShop(serve, false);
  await signInAs("editor", [id]);
  await page.goto(`/sites/${id}`);
  await link(page, "See what it would exclude").click();
  await expect(page.getByText("41 of the 55 URLs in the sitemap would leave it.")).toBeVisible();
  await look(page, "offer");
  expect(listed()).toBe(55);
  await button(page, "Turn Clean-up On").click();
  await expect(notice(page)).toContainText("Turned Clean-up on. That takes 41 of the 55 URLs out");

  await link(page, "Suggestions").click();
  await expect(page.getByText("4 of the 14 URLs in the sitemap would leave it.")).toBeVisible();
  await look(page, "suggestions");
  await button(page, "Apply All").click();
  await expect(notice(page)).toContainText("Applied 2 suggestions.");
  expect(listed()).toBe(10);
  await button(notice(page), "Undo").click();
  await expect(row(page, "glaze")).toBeVisible();
  expect(listed()).toBe(14);

  await link(page, "Recommendations").click();
  await expect(page.getByText("Clean-param: sort /")).toBeVisible();
  await look(page, "advice");
});

test("keeping a URL or a group fetches what was passed over", async ({ page, serve }) => {
  const { id, listed } = await crawledShop(serve, true);
  await page.goto(`/sites/${id}/cleanup`);
  await expect(row(page, "sort")).toContainText("not fetched");
  await look(page, "groups");
  await link(row(page, "sort"), "restyled view").click();
  await page.waitForURL(/group=/);
  await link(row(page, "Not fetched").first(), "sort=").click();
  await expect(page.getByText("Clean-up did not fetch this URL")).toBeVisible();
  await look(page, "url");
  await link(page, "restyled view").click();
  await page.waitForURL(/group=/);
  await button(row(page, "Not fetched").first(), "Keep").click();
  await expect(row(page, "Stop Keeping")).toContainText("In sitemap");
  await look(page, "group");
  expect(listed()).toBe(15);

  await link(page, "Back to Clean-up").click();
  await button(row(page, "restyled view"), "Keep").click();
  await expect(notice(page)).toContainText("36 URLs will be fetched");
  await expect.poll(listed).toBe(54);
});

test("a role is previewed first, and a preview that another tab has outdated is shown again", async ({
  page,
  serve,
}) => {
  const { id, listed } = await crawledShop(serve, true);
  await page.goto(`/sites/${id}/cleanup/parameters`);
  await expect(row(page, "sort=")).toContainText("Compared with");
  await expect(page.getByRole("columnheader", { name: "In sitemap" }).first()).toBeVisible();
  await look(page, "parameters");
  await page.getByLabel("Role of glaze").selectOption("view");
  await button(page, "Preview: glaze").click();
  await expect(page.getByText("2 of the 14 URLs")).toBeVisible();
  await look(page, "preview");

  const other = await page.context().newPage();
  await other.goto(`/sites/${id}/cleanup?status=suggested`);
  await link(row(other, "glaze"), "restyled view").click();
  await button(other, "Keep: /shop/?glaze=red").click();
  await expect(notice(other)).toContainText("1 URL kept.");

  await button(page, "Apply").click();
  await expect(notice(page)).toContainText("nothing was done");
  await expect(page.getByText("1 of the 14 URLs")).toBeVisible();
  await button(page, "Apply").click();
  await expect(row(page, "glaze=")).toContainText("Overruled");
  expect(listed()).toBe(13);
});

test("a rule's conditions are previewed, refused by their field, and edited", async ({ page, serve }) => {
  const { id, listed } = await crawledShop(serve, true);
  await page.goto(`/sites/${id}/rules`);
  const form = page.getByRole("form", { name: "Add a rule" });
  await expect(button(form, "Add Rule")).toBeEnabled();
  await form.getByText("Conditions", { exact: true }).click();
  await form.getByLabel("Parameter").fill("size");
  await form.getByLabel("Word count, at most").fill("50");
  await expect(form).toContainText("Matches 2 URLs.");
  await look(page, "rule");
  await form.getByLabel("Action").selectOption("skip");
  await button(form, "Add Rule").click();
  await expect(form.getByLabel("Action")).toHaveAccessibleDescription(/must be fetched/);
  await form.getByLabel("Action").selectOption("exclude");
  await button(form, "Add Rule").click();
  await expect(row(page, "Only if")).toContainText("parameter size; at most 50 words");
  expect(listed()).toBe(12);

  await row(page, "Only if").hover();
  await button(row(page, "Only if"), "Quick Edit").click();
  const edit = page.getByRole("form", { name: "Edit rule" });
  await edit.getByLabel("Parameter").fill("size=big");
  await button(edit, "Update Rule").click();
  await expect.poll(listed).toBe(13);
});

test("the API gives the groups, the parameters and the reasons, and takes conditions", async ({ app, serve }) => {
  const { id, listed } = await crawledShop(serve, true);
  const headers = { authorization: `Bearer ${await createToken(await createAccount("editor", [id]), "Test")}` };
  const call = async (path, init = {}) =>
    (await fetch(`${app.url}/api/v1/sites/${id}${path}`, { headers, ...init })).json();
  expect(await call("/cleanup?perPage=1")).toMatchObject({
    enabled: true,
    total: 4,
    items: [{ state: "removed", cause: "view", parameter: "sort", urls: 40 }],
  });
  expect((await call("/cleanup/parameters")).items[0]).toMatchObject({ name: "sort", learnedRole: "view", urls: 40 });
  expect((await call("/urls?reason=variant")).items).toContainEqual(
    expect.objectContaining({ notFetched: true, httpStatus: null }),
  );
  const add = (conditions) =>
    call("/rules", { method: "POST", body: JSON.stringify({ pattern: "*", action: "exclude", conditions }) });
  expect(await add({ colour: "red" })).toMatchObject({ error: { kind: "invalid-input" } });
  expect(await add({ parameter: "size" })).toMatchObject({ items: [{ conditions: { parameter: "size" } }] });
  expect(listed()).toBe(12);
});

test("a viewer sees Clean-up and can decide nothing", async ({ page, serve, signInAs }) => {
  const { id } = await crawledShop(serve, true);
  await signInAs("viewer", [id]);
  for (const path of ["", "?status=suggested", "/parameters"]) {
    await page.goto(`/sites/${id}/cleanup${path}`);
    await expect(page.getByRole("table")).toBeVisible();
    await expect(page.getByRole("button", { name: /Keep|Apply|Preview|Dismiss/ })).toHaveCount(0);
  }
  expect((await page.goto(`/sites/${id}/cleanup/preview?change=off`)).status()).toBe(404);
});

test("the first preview offers to exclude archive pages, with Undo", async ({ page, serve, signInAs }) => {
  const html = (title, { main = "" } = {}) =>
    `<html lang="en"><title>${title}</title><main><h1>${title}</h1>${main}</main>`;
  const list = (post, more = "") => html("Notes", { main: `<h2><a href="/${post}/">${post}</a></h2>${more}` });
  const { id, listed } = await crawledShop(serve, true, {
    "/": list("ash", '<a href="/page/2/">Older</a>'),
    "/page/2/": list("elm"),
    "/ash/": html("Ash"),
    "/elm/": html("Elm"),
  });
  await signInAs("editor", [id]);
  await page.goto(`/sites/${id}/sitemaps`);
  await expect(page.getByText("1 of the 4 URLs in the sitemap would leave it.")).toBeVisible();
  await look(page, "archives");
  await button(page, "Exclude Them").click();
  await expect(notice(page)).toContainText("That takes 1 URL out");
  expect(listed()).toBe(3);
  await button(notice(page), "Undo").click();
  await button(page, "No thanks").click();
  await expect(page.getByRole("button", { name: "Exclude Them" })).toHaveCount(0);
  expect(listed()).toBe(4);
});
