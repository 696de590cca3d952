import path from "node:path";
import { expect } from "@playwright/test";
import { COMMAND_LINE } from "../lib/activity/record";
import { requestCrawl } from "../lib/pipeline/requests";
import { ensureSite } from "../lib/sites/site";
import { sql } from "../lib/store/database/sql";
import { expectAccessible, notice, screenshot, test } from "./support/browser";

const PATIENTLY = { timeout: 90_000 };
const POSTS = Array.from({ length: 24 }, (_, n) => `/blog/post-${n + 1}`);
const MARKUP = `<x-injected>&amp; ${"and a very long title ".repeat(12)}`;

function faultySite(state: { edition: number }) {
  const anchors = (paths) => paths.map((href) => `<a href="${href}">${href}</a>`).join(" ");
  const page = (title, main = "") =>
    `<!doctype html><html lang="en"><title>${title}</title><main><p>All about ${title}.</p>${main}</main>`;
  return ({ url, headers }, response) => {
    const locs = ["/", "/gone", "/old", "/lonely"].map((href) => `<url><loc>http://${headers.host}${href}</loc></url>`);
    const location = { "/old": "/older", "/older": "/copy" }[url];
    const body = POSTS.includes(url)
      ? page(`${url} ${MARKUP}`, `<p>Edition ${state.edition} of ${url}, with ${anchors(["/gone"])}</p>`)
      : {
          "/": page("Home", anchors([...POSTS, "/old", "/copy-2"])),
          "/copy": page("Copy"),
          "/copy-2": page("Copy"),
          "/lonely": page("Lonely"),
          "/robots.txt": "User-agent: *\nDisallow: /admin/\n",
          "/sitemap.xml": `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${locs.join("")}</urlset>`,
        }[url];
    const type = { ".txt": "text/plain", ".xml": "application/xml" }[path.extname(url)] ?? "text/html";
    if (location) response.writeHead(301, { location }).end();
    else response.writeHead(body ? 200 : 404, { "content-type": type }).end(body);
  };
}

test("an editor works through Site Health and tries robots.txt", async ({ page, serve, signInAs }) => {
  test.setTimeout(300_000);
  const state = { edition: 1 };
  const origin = await serve(faultySite(state));
  const { id } = await ensureSite({ origin, url: `${origin}/`, homePath: "/" }, { allowPrivate: true, name: "Bakery" });
  const look = async (name) => {
    await expect(page.locator("x-injected")).toHaveCount(0);
    await expectAccessible(page);
    await screenshot(page, name);
  };
  await signInAs("editor", [id]);
  await page.goto(`/sites/${id}/health`);
  await expect(page.getByRole("heading", { name: "Nothing to check yet" })).toBeVisible();
  await screenshot(page, "health-empty");

  for (const edition of [1, 2]) {
    state.edition = edition;
    const jobId = await requestCrawl(id, COMMAND_LINE);
    await expect.poll(() => sql("SELECT state FROM Job WHERE id = ?").pluck().get(jobId), PATIENTLY).toBe("done");
  }
  await page.reload();
  await expect(page.getByRole("heading", { name: "1 critical issue" })).toBeVisible(PATIENTLY);
  await expect(page.getByText("The checks are being run")).toBeHidden(PATIENTLY);
  await expect(page.getByRole("heading", { name: "5 recommendations" })).toBeVisible();
  await expect(page.getByText("No canonical names a dead")).toBeHidden();
  for (const text of [/passed checks/, "Some links lead to pages", "lists URLs that it should not"]) {
    await page.getByText(text).click();
  }
  await expect(page.getByText("No canonical names a dead")).toBeVisible();
  await look("health");

  await page.getByRole("table", { name: "Broken links" }).getByRole("link", { name: "See all 24" }).click();
  await expect(page.getByRole("heading", { name: "Pages that link to /gone" })).toBeVisible();
  await expect(page.getByRole("table", { name: "Pages" }).getByRole("link")).toHaveCount(20);
  await page.goto(`/sites/${id}/health/sitemap-missing?page=2`);
  await expect(page.getByRole("table", { name: "Findings" }).getByRole("link")).toHaveCount(5);
  await look("health-list");

  await page.goto(`/sites/${id}/health/broken-links`);
  await page.getByRole("link", { name: "/gone" }).click();
  await page.getByRole("button", { name: "Exclude" }).click();
  await expect(notice(page)).toContainText("excluded");
  await page.goto(`/sites/${id}/health`);
  await expect(page.getByRole("heading", { name: /critical/ })).toBeHidden(PATIENTLY);
  await expect(page.getByText("The checks are being run")).toBeHidden(PATIENTLY);
  await page.goto("/");
  await expect(page.getByText("5 recommendations")).toBeVisible();
  await screenshot(page, "dashboard");

  await page.goto(`/sites/${id}/check`);
  await page.getByText("Try a change to robots.txt", { exact: true }).click();
  await expect(page.getByRole("button", { name: "Test" })).toBeEnabled();
  await expect(page.getByRole("textbox", { name: "robots.txt" })).toHaveValue(/Disallow: \/admin\//);
  await page.getByRole("textbox", { name: "robots.txt" }).fill("User-agent: *\nDisallow: /blog/\nAllow: /blog/post-7");
  await page.getByRole("textbox", { name: "URLs" }).fill("/blog/post-7\n/about\nhttps://other.test/");
  await page.getByRole("button", { name: "Test" }).click();
  await expect(page.getByText("This would keep Googlebot from 23 of the 27 URLs in the sitemap.")).toBeVisible();
  await expect(page.getByRole("row", { name: "/blog/post-7" })).toContainText("Allowed Allow: /blog/post-7");
  await look("robots-tester");
});

test("a token is shown once, shows its last use, and stops working when revoked", async ({ page, app, signInAs }) => {
  await signInAs("viewer");
  await page.goto("/profile/tokens");
  await page.getByRole("textbox", { name: "Name" }).fill("Deploy script");
  await page.getByRole("button", { name: "Create Token" }).click();
  const token = await page.getByText(/^mw_/).textContent();
  await expect(page.getByRole("row", { name: "Deploy script" })).toContainText("Never");
  await expectAccessible(page);
  await screenshot(page, "tokens");
  const use = async () =>
    (await fetch(`${app.url}/api/v1/sites`, { headers: { authorization: `Bearer ${token}` } })).status;
  expect(await use()).toBe(200);

  await page.reload();
  expect(await page.content()).not.toContain(token);
  await expect(page.getByRole("row", { name: "Deploy script" })).not.toContainText("Never");
  await page.getByRole("row", { name: "Deploy script" }).hover();
  await page.getByRole("button", { name: "Revoke" }).click();
  await page.getByRole("alertdialog").getByRole("button", { name: "Revoke" }).click();
  await expect(notice(page)).toContainText("revoked");
  expect(await use()).toBe(401);
});
