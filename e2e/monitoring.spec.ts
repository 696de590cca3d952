import { expect } from "@playwright/test";
import { COMMAND_LINE } from "../lib/activity/record";
import { saveMailSettings } from "../lib/alerts/mail";
import { createToken } from "../lib/auth/tokens";
import { activeJobs } from "../lib/jobs/status";
import { sendAllAlerts } from "../lib/pipeline/alerts";
import { requestCrawl, requestPublish } from "../lib/pipeline/requests";
import { adoptSite } from "../lib/sites/register";
import { ensureSite } from "../lib/sites/site";
import { expectAccessible, notice, openSettings, screenshot, test } from "./support/browser";
import { startMailServer } from "./support/mail-server";
import { mapwright, until } from "./support/program.mjs";

test.use({ ownServer: true });

const POSTS = Array.from({ length: 99 }, (_, n) => `/blog/post-${n + 1}`);
const PATIENTLY = { timeout: 90_000 };

function blog(release: { noindex: string[]; robots: string; isDown?: boolean }) {
  return ({ url }, response) => {
    if (release.isDown) return response.writeHead(500).end();
    if (url === "/robots.txt") return response.writeHead(200, { "content-type": "text/plain" }).end(release.robots);
    if (url !== "/" && !POSTS.includes(url)) return response.writeHead(404).end();
    const head = release.noindex.includes(url) ? '<meta name="robots" content="noindex, <x-injected>">' : "";
    const links = url === "/" ? POSTS.map((path) => `<a href="${path}">${path}</a>`).join(" ") : "";
    response.writeHead(200, { "content-type": "text/html" });
    response.end(
      `<!doctype html><html lang="en"><title>${url}</title>${head}<main><p>All about ${url}.</p>${links}</main>`,
    );
  };
}

test("a bad release is mailed and shown, and its repair brings the all-clear", async ({
  page,
  app,
  serve,
  signInAs,
}) => {
  test.setTimeout(400_000);
  const release = { noindex: [], robots: "User-agent: *\nDisallow: /admin/\n" };
  const origin = await serve(blog(release));
  const mail = await startMailServer();
  await saveMailSettings(mail.settings, "right");
  const { id } = await ensureSite({ origin, url: `${origin}/`, homePath: "/" }, { allowPrivate: true, name: "Bakery" });
  await adoptSite(id);
  const finish = async (request) => {
    await request(id, COMMAND_LINE);
    // Not until the site is idle: its files are never put on it, so they are checked again and again.
    await until(request.name, () => !activeJobs(id).some(({ kind }) => kind === "crawl" || kind === "publish"));
  };
  const look = async (name) => {
    await expect(page.locator("x-injected")).toHaveCount(0);
    await expectAccessible(page);
    await screenshot(page, `monitoring-${name}`);
  };
  /** The worker does this once a minute. */
  const mailAbout = async (subject) => {
    await sendAllAlerts();
    return until(subject, () => mail.messages.find((message) => message.subject === `[Bakery] ${subject}`));
  };
  await finish(requestCrawl);
  await finish(requestPublish);

  await page.goto("/settings/mail");
  await page.getByLabel("Default recipients").fill("Team <team@example.test>");
  await page.getByRole("button", { name: "Save Changes" }).click();
  await expect(notice(page)).toContainText("Settings saved.");
  const token = await createToken(await signInAs("editor", [id]), "Monitor");
  const incidents = async (state) => {
    const headers = { authorization: `Bearer ${token}` };
    return (await (await page.request.get(`/api/v1/sites/${id}/incidents?state=${state}`, { headers })).json()).items;
  };

  release.noindex = POSTS.slice(20, 28);
  await finish(requestCrawl);
  const opening = await mailAbout("Incident: 8 pages became noindex");
  expect(opening).toMatchObject({
    to: ["team@example.test"],
    body: expect.stringContaining("/blog/post-21 (before: Indexable; after: "),
  });
  const open = {
    cause: "noindex",
    count: 8,
    state: "open",
    openedAt: expect.stringMatching(/^\d{4}-.*Z$/),
    endedAt: null,
  };
  expect(await incidents("open")).toMatchObject([open]);
  expect((await mapwright(["status"])).stdout).toMatch(/Incident +8 pages became noindex/);

  await page.goto("/");
  await expect(page.getByText("8 pages became noindex")).toBeVisible();
  await look("dashboard");
  await page.goto(`/sites/${id}`);
  await expect(page.getByRole("link", { name: "8 pages became noindex" })).toBeVisible();
  await look("overview");
  await page.goto(`/sites/${id}/health`);
  await expect(page.getByRole("link", { name: "Open the incident" })).toBeVisible();
  await page.goto(`/sites/${id}/report`);
  await expect(page.getByText("The site had 1 incident. 1 is still open.")).toBeVisible();
  await page.goto("/incidents");
  await expect(page.getByRole("row", { name: /8 pages became noindex.*Bakery.*Open/ })).toBeVisible();
  await look("all-sites");

  await page.goto(opening.body.match(new RegExp(`${app.url}\\S+`))[0]);
  await expect(page.getByRole("row", { name: /post-21.*Indexable.*noindex.*Affected/ })).toBeVisible();
  await look("incident");
  release.isDown = true;
  await page.getByRole("button", { name: "Check Again" }).click();
  await expect(page.getByText("The last check failed.")).toBeVisible(PATIENTLY);
  Object.assign(release, { noindex: [], isDown: false });
  await page.getByRole("button", { name: "Check Again" }).click();
  await expect(page.getByRole("link", { name: "Repaired (8)" })).toBeVisible(PATIENTLY);
  await mailAbout("Incident ended: 8 pages became noindex");
  expect(await incidents("open")).toEqual([]);
  expect(await incidents("ended")).toMatchObject([{ ...open, state: "ended", endedAt: expect.any(String) }]);

  const settings = await openSettings(page, id, "monitoring");
  await page.getByLabel("Key pages", { exact: true }).fill("/\n/blog/post-99");
  await settings.getByRole("button", { name: "Save Changes" }).click();
  await expect(notice(page)).toContainText("Settings saved.");
  await look("settings");
  release.robots = "User-agent: *\nDisallow: /blog/post-99\n";
  await finish(requestCrawl);
  await page.goto(`/sites/${id}/incidents`);
  await look("site");
  await page.getByRole("link", { name: "1 page became blocked by robots.txt" }).click();
  // The list has such a button too.
  await expect(page.getByRole("heading", { name: "1 page became blocked by robots.txt" })).toBeVisible();
  await page.getByRole("button", { name: "This is intended" }).click();
  await expect(notice(page)).toContainText("Marked as intended.");
  expect(await incidents("open")).toEqual([]);
  await page.getByRole("link", { name: "See what changed" }).click();
  await page.getByRole("link", { name: "Version 2" }).click();
  await expect(page.locator("dt:text-is('After') + dd ins")).toHaveText("+ Disallow: /blog/post-99");
  await expect(page.getByRole("table", { name: "Newly blocked URLs" })).toContainText("/blog/post-99");
  await look("robots");
  mail.close();
});
