import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { expect, type Page } from "@playwright/test";
import { unzipSync } from "fflate";
import { COMMAND_LINE } from "../lib/activity/record";
import { serveFromMapwright } from "../lib/deliver/served";
import { requestCrawl, requestPublish } from "../lib/pipeline/requests";
import { ensureSite, getSite } from "../lib/sites/site";
import { siteWork } from "../lib/status/work";
import { parseSiteAddress } from "../lib/urls/address";
import { expectAccessible, expectReadOnly, notice, screenshot, test } from "./support/browser";
import { deliverBy } from "./support/versions";

const PAGES = {
  "/": '<a href="/about">About</a> <a href="/draft">Draft</a>',
  "/about": "Who we are",
  "/draft": "Not ready",
};

/** A small site that also shows whatever lies in its web root. */
function siteShowing(webRoot: string) {
  return (request, response) => {
    const file = path.join(webRoot, path.basename(request.url));
    const text = PAGES[request.url];
    if (!text) return fs.existsSync(file) ? response.end(fs.readFileSync(file)) : response.writeHead(404).end();
    const robots = request.url === "/draft" ? '<meta name="robots" content="noindex">' : "";
    response
      .writeHead(200, { "content-type": "text/html" })
      .end(`<title>${request.url}</title>${robots}<main>${text}</main>`);
  };
}

async function addSite(address: string, allowPrivate: boolean) {
  const { id } = await ensureSite(parseSiteAddress(address), { allowPrivate, name: "Field Notes" });
  await serveFromMapwright(id);
  return id;
}

const toggle = (page: Page, name: string) => page.getByRole("group", { name }).locator("summary").first().click();
const main = (page: Page) => page.getByRole("main");

async function download(page: Page, name: string) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name, exact: true }).click(),
  ]);
  return fs.readFileSync(await file.path());
}

test("a site goes from served to a folder, past a file of its own, until it is live", async ({
  page,
  app,
  serve,
  signInAs,
}) => {
  const webRoot = fs.mkdtempSync(path.join(os.tmpdir(), "mapwright-test-"));
  const origin = await serve(siteShowing(webRoot));
  const theirs = `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><url><loc>${origin}/draft</loc></url></urlset>`;
  fs.writeFileSync(path.join(webRoot, "sitemap.xml"), theirs);
  fs.writeFileSync(path.join(webRoot, "rss.xml"), "<rss/>");
  const id = await addSite(origin, true);
  await page.goto(`/sites/${id}/delivery`);
  await expect(main(page)).toContainText("Nothing is published yet.");
  await screenshot(page, "delivery-empty");

  for (const request of [requestCrawl, requestPublish]) {
    await request(id, COMMAND_LINE);
    await expect.poll(() => siteWork(id).busy).toBe(false);
  }
  await page.reload();
  await expect(main(page)).toContainText("Version 1 is at Mapwright's URL");
  await expect(main(page)).toContainText("Add the Sitemap line");
  await expect(page.getByText(/^Sitemap: /).first()).toBeVisible();
  await page.getByText("1 URL that should not be there").click();
  await expect(page.getByRole("link", { name: "/draft" })).toBeVisible();
  await expectAccessible(page);
  await screenshot(page, "delivery-served");

  await toggle(page, "On Your Site");
  await expect(main(page)).toContainText(`Sitemap: ${app.url}/s/`);
  await expect(main(page)).toContainText("The site has its own rss.xml, which these leave alone.");
  fs.rmSync(path.join(webRoot, "rss.xml"));
  expect(Object.keys(unzipSync(await download(page, "Download the Plugin")))).toContain("mapwright/mapwright.php");
  await page.getByText("nginx", { exact: true }).click();
  await expectAccessible(page);
  await screenshot(page, "delivery-site");

  await toggle(page, "On Your Site");
  await toggle(page, "Method");
  await page.getByRole("radio", { name: "Folder on this server" }).check();
  await page.getByRole("textbox", { name: "Folder" }).fill(`${webRoot}/typo`);
  await page.getByRole("button", { name: "Save Changes" }).click();
  await expect(notice(page)).toContainText("There is no folder");
  await page.getByRole("textbox", { name: "Folder" }).fill(webRoot);
  await page.getByRole("button", { name: "Test Connection" }).click();
  await expect(notice(page)).toContainText(`delete files in ${webRoot}`);
  await page.getByRole("button", { name: "Save Changes" }).click();
  await expect(notice(page)).toContainText("The connection works.");

  await toggle(page, "Method");
  await expect(main(page)).toContainText("sitemap.xml is already in");
  expect(fs.readdirSync(webRoot)).toEqual(["sitemap.xml"]);
  await screenshot(page, "delivery-conflict");
  fs.writeFileSync(path.join(webRoot, "robots.txt"), `Sitemap: ${origin}/sitemap.xml\n`);
  await page.getByRole("button", { name: "Replace sitemap.xml, Keeping a Copy" }).click();
  await expect(main(page)).toContainText("Version 2 is live");
  await expect(page.getByRole("row", { name: /robots\.txt/, includeHidden: true })).toContainText("Names the sitemap");
  const index = fs.readFileSync(path.join(webRoot, "sitemap.xml"));
  expect(index.toString()).toContain(`${origin}/sitemap-pages-1.xml`);
  expect((await download(page, "sitemap.xml")).toString()).toBe(theirs);
  expect(index.equals(unzipSync(await download(page, "Download ZIP"))["sitemap.xml"])).toBe(true);
  await screenshot(page, "delivery-live");

  await signInAs("editor", [id]);
  await page.goto(`/sites/${id}/delivery?open=method`);
  await expect(page.getByRole("button", { name: "Deliver Now" })).toBeVisible();
  fs.rmSync(path.join(webRoot, "sitemap-pages-1.xml"));
  await page.getByRole("button", { name: "Check Now" }).click();
  await expect(main(page)).toContainText("sitemap-pages-1.xml is missing");
  await expect(page.getByRole("radio")).toHaveCount(0);

  await signInAs("viewer", [id]);
  await page.goto(`/sites/${id}/delivery?open=site`);
  await expect(page.getByRole("row", { name: /sitemap-pages-1/ })).toContainText("Missing");
  await expect(page.getByText("On Your Site", { exact: true })).toHaveCount(0);
  await expectReadOnly(page);
  await screenshot(page, "delivery-viewer");
  fs.rmSync(webRoot, { recursive: true });
});

test("each client library loads, and a login and its tick stay with their server", async ({ page, serve }) => {
  const origin = await serve((_request, response) => response.end("not storage"));
  const id = await addSite(origin, true);
  await page.goto(`/sites/${id}/delivery?open=method`);
  await expect(page.locator("summary:focus")).toContainText("Method");
  const save = () => page.getByRole("button", { name: "Save Changes" }).click();
  const tick = page.getByRole("checkbox", { name: "Allow a private address" });

  await page.getByRole("radio", { name: "S3-compatible storage" }).check();
  const storage = { "Storage URL": origin, Bucket: "site", "Access key ID": "id", "Secret key": "hunter2" };
  for (const [label, value] of Object.entries(storage)) await page.getByLabel(label, { exact: true }).fill(value);
  await save();
  await expect(notice(page)).toContainText("Allow a private address");
  await tick.check();
  await save();
  await expect(notice(page)).toContainText("does not respond as S3-compatible storage does");

  // Its port is the test's own, and closed again by the time that it is used.
  const closed = await serve((request) => request.socket.server.close().closeAllConnections());
  await fetch(closed).catch(() => {});
  const { port } = new URL(closed);
  for (const name of ["FTPS", "SFTP"]) {
    await page.getByRole("radio", { name }).check();
    await expect(tick).not.toBeChecked();
    const login = { Server: "127.0.0.1", Port: port, "User name": "editor" };
    for (const [label, value] of Object.entries(login)) await page.getByLabel(label, { exact: true }).fill(value);
    await tick.check();
    await save();
    await expect(page.getByLabel("Password")).toHaveAccessibleDescription(/Enter the password/);
    await page.getByLabel("Password").fill("hunter2");
    await page.getByRole("button", { name: "Test Connection" }).click();
    await expect(notice(page)).toContainText(`127.0.0.1:${port} refused the connection.`);
    await save();
    await expect(notice(page)).toContainText("Nothing was saved");
    await expect(page.getByLabel("Password")).toHaveValue("hunter2");
  }
  await expect(page.getByLabel("Private key")).toBeHidden();
  await page.getByText("Advanced", { exact: true }).click();
  await expect(page.getByLabel("Private key")).toBeVisible();
  await expectAccessible(page);
  await screenshot(page, "delivery-method");
  await page.reload();
  await expect(page.getByRole("radio", { name: "SFTP" })).not.toBeChecked();

  const sftp = { kind: "sftp", host: "127.0.0.1", port, user: "editor", path: "" };
  await deliverBy(getSite(id), sftp, { secret: { password: "hunter2" } });
  await page.reload();
  await expect(page.getByLabel("Password")).toHaveAccessibleDescription(/A login is saved/);
  expect(await page.content()).not.toContain("hunter2");
  await page.getByLabel("Port").fill("2222");
  await expect(tick).not.toBeChecked();
  await save();
  await expect(page.getByLabel("Password")).toHaveAccessibleDescription(/never sent to another/);
});

test("a public site is offered no line that names a loopback address", async ({ page }) => {
  // Never crawled or published, so the name is never looked up.
  await page.goto(`/sites/${await addSite("https://field-notes.example", false)}/delivery?open=site`);
  const fold = page.getByRole("group", { name: "On Your Site" });
  await expect(fold).toContainText("Search engines can't reach");
  await expect(fold).not.toContainText("/s/");
  await screenshot(page, "delivery-loopback");
});
