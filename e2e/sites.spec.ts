import { expect, type Page } from "@playwright/test";
import { latestCrawl } from "@/lib/store/crawl/crawls";
import { findSite, getSite, updateSettings } from "../lib/sites/site";
import { expectAccessible, notice, openSettings, screenshot, test } from "./support/browser";
import { startMailServer } from "./support/mail-server";
import { storedSite } from "./support/sites";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const guide = (page: Page) => page.getByRole("region", { name: "Set-up" });

/** A site whose pages are made up on request; `links` says where each leads. */
function pages(links: (path: string) => string[] = () => []) {
  return ({ url }, response) => {
    if (!/^\/$|^\/(blog|loop)\//.test(url) || /\.\w+$/.test(url)) return response.writeHead(404).end();
    const anchors = links(url).map((href) => `<a href="${href}">${href}</a>`);
    response.setHeader("content-type", "text/html");
    response.end(`<title>${url}</title><main><p>About ${url}</p>${anchors.join(" ")}</main>`);
  };
}

async function knownSite(origin: string, name?: string) {
  return (await storedSite(origin, { allowPrivate: true, name })).id;
}

async function inspect(page: Page, name: string) {
  await expectAccessible(page);
  await screenshot(page, name);
}

test.describe("on a server of its own", () => {
  // The log names the worker's process.
  test.use({ ownServer: { env: { MAPWRIGHT_LOG: "debug" } } });

  test("a crawl is watched, outlives its worker, and is paused, resumed and stopped", async ({ page, app, serve }) => {
    const endless = pages((path) => [1, 2].map((step) => `/blog/${Number(/\d+/.exec(path)?.[0] ?? 0) + step}/`));
    const id = await knownSite(await serve(endless));
    await updateSettings(id, { speed: { delay: 150 } });
    await page.goto(`/sites/${id}`);
    await inspect(page, "overview-empty");
    await button(page, "Start Crawl").click();
    const fetched = page.getByRole("listitem").filter({ hasText: "Fetched" });
    await expect(fetched).toHaveText(/^([3-9]|\d\d+) /);
    await inspect(page, "overview-crawling");

    const { id: crawlId } = latestCrawl(id);
    process.kill(app.pidOf("worker"), "SIGKILL");
    const atTheKill = latestCrawl(id).fetched;
    await expect.poll(() => latestCrawl(id).fetched).toBeGreaterThan(atTheKill + 3);
    expect(latestCrawl(id).id).toBe(crawlId);

    await button(page, "Pause").click();
    await expect(guide(page)).toContainText("Paused");
    await page.goto("/sites");
    await expect(page.getByRole("cell", { name: "Crawl paused" })).toBeVisible();
    await page.goto("/");
    await expect(page.getByText("1 site has not been fully checked")).toBeVisible();
    await page.goto(`/sites/${id}`);
    const before = await fetched.textContent();
    await button(page, "Resume Crawl").click();
    await expect(fetched).not.toHaveText(before);
    await button(page, "Stop").click();
    await expect(page.getByText("The crawl was stopped after")).toBeVisible();
    await expect(guide(page)).toContainText("Stopped");
  });
});

test("a login wall is named, a password gets past it, and a trap gets its rule in one click", async ({
  page,
  serve,
}) => {
  const trapped = pages((path) => [path === "/" ? "/loop/" : "again/"]);
  const origin = await serve((request, response) => {
    if (request.headers.authorization === `Basic ${btoa("ed:s3cret")}`) trapped(request, response);
    else response.writeHead(401, { "www-authenticate": "Basic" }).end();
  });
  const id = await knownSite(origin, "<i>Staging</i>");
  await page.goto(`/sites/${id}`);
  await button(page, "Start Crawl").click();
  await expect(guide(page)).toContainText("access settings");
  await inspect(page, "overview-failed");

  const access = await openSettings(page, id, "access");
  await page.getByLabel("User name").fill("ed");
  await page.getByLabel("Password", { exact: true }).fill("s3cret");
  await page.getByLabel("Headers").fill("X-Pass: t0ken");
  await page.getByLabel("Expires on").fill(new Date(Date.now() + 5 * 86_400_000).toISOString().slice(0, 10));
  await button(access, "Save Changes").click();
  await expect(page.getByLabel("Headers")).toHaveValue("X-Pass:");
  await inspect(page, "access");
  await page.reload();
  expect(await page.content()).not.toMatch(/s3cret|t0ken/);

  await page.goto(`/sites/${id}`);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("<i>Staging</i>");
  await expect(page.getByText("expires within 5 days")).toBeVisible();
  await button(page, "Crawl Again").click();
  await expect(page.getByText("A crawl trap was cut off")).toBeVisible();
  await inspect(page, "overview-notes");
  await page.getByRole("button", { name: "Don't Fetch" }).click();
  await expect(page.getByText("Done", { exact: true })).toBeVisible();
});

test("settings keep what was typed, and editors are not shown what is an administrator's", async ({
  page,
  serve,
  signInAs,
}) => {
  const id = await knownSite(await serve(pages()));
  const crawling = await openSettings(page, id, "crawling");
  await page.getByLabel("Parameters to ignore").fill("ref, ?sort=price");
  await page.getByLabel("Rate", { exact: true }).fill("120");
  await page.getByLabel("Quiet from").fill("09:00");
  await button(crawling, "Save Changes").click();
  await expect(page.getByLabel("Quiet until")).toHaveAccessibleDescription(/two different times/);
  await inspect(page, "crawling");
  await page.getByLabel("Quiet until").fill("17:00");
  await button(crawling, "Save Changes").click();
  await expect(notice(page)).toContainText("Settings saved");

  await signInAs("editor", [id]);
  await page.reload();
  await expect(page.getByLabel("Rate", { exact: true })).toHaveCount(0);
  await expect(page.getByRole("group", { name: /^(Access|Staging copy)$/ })).toHaveCount(0);
  await expect(page.getByLabel("Webhook URL")).toHaveCount(0);
  await page.getByLabel("Hold new URLs").check();
  await button(crawling, "Save Changes").click();
  await expect(notice(page)).toContainText("judged again");
  expect(getSite(id).settings).toMatchObject({
    crawl: { dropParameters: ["ref", "sort"] },
    listing: { reviewNewUrls: true },
    speed: { requestsPerMinute: 120, quietHours: { from: "09:00", to: "17:00" } },
  });
});

test("a schedule, mail and the hook are set up, and the hook starts a crawl", async ({ page, serve, request }) => {
  const id = await knownSite(await serve(pages()));
  const mail = await startMailServer();
  await page.goto("/settings/mail");
  await page.getByLabel("Mail server").fill("127.0.0.1");
  await page.getByLabel("Port").fill(String(mail.settings.port));
  await page.getByLabel("Allow a private address").check();
  await page.getByLabel("Encryption").selectOption("none");
  await page.getByLabel("User name").fill("mapwright");
  await page.getByLabel("Password", { exact: true }).fill("right");
  await page.getByLabel("Send from").fill("mapwright@example.test");
  await button(page, "Save Changes").click();
  await button(page, "Send a Test Message").click();
  await expect(notice(page)).toContainText("took a test message");
  await inspect(page, "mail");

  await page.goto(`/sites/${id}/settings`);
  const schedule = page.getByRole("form", { name: "Schedule" });
  await expect(button(schedule, "Save Changes")).toBeEnabled();
  await page.getByLabel("Update the sitemaps").selectOption("cron");
  await page.getByLabel("Cron expression").fill("every night");
  await page.getByLabel("Send alerts to").fill("Ann <Ann@example.test>; bo@example.test");
  await button(schedule, "Save Changes").click();
  await expect(page.getByLabel("Cron expression")).toHaveAccessibleDescription(/not a cron expression/);
  await page.getByLabel("Cron expression").fill("30 4 * * 1-5");
  await button(schedule, "Save Changes").click();
  await expect(page.getByText(/The next run is on .*04:30/)).toBeVisible();
  await button(page, "Send a Test Alert").click();
  await expect(notice(page)).toContainText("by e-mail");
  expect(mail.messages.at(-1).to).toEqual(["ann@example.test", "bo@example.test"]);

  mail.rules.unknown.add("bo@example.test");
  await page.getByText("Webhooks", { exact: true }).click();
  const webhook = page.getByRole("form", { name: "Webhook" });
  await webhook.getByLabel("Webhook URL").fill(await serve((_, response) => response.writeHead(404).end("no_service")));
  await webhook.getByLabel("Allow a private address").check();
  await button(page, "Save Webhook").click();
  await expect(page.getByText("Not tried yet")).toBeVisible();
  await button(page, "Send a Test Alert").click();
  await expect(notice(page)).toContainText("refused mail for bo@example.test");
  mail.close();
  await page.reload();
  await page.getByText("Webhooks Failing").click();
  await expect(page.getByText(/The webhook gets no alerts.*no_service/)).toBeVisible();

  await button(page, "Turn the Hook On").click();
  const address = await page.getByText(/\?token=[0-9a-f]{64}$/).textContent();
  await inspect(page, "schedule");
  expect((await request.post(address.slice(0, -1))).status()).toBe(401);
  expect(await (await request.post(address)).json()).toEqual({ queued: "crawl" });
  await page.goto(`/sites/${id}`);
  await expect(guide(page)).toContainText("1 URL in sitemap");
  await expect(page.getByText("A recipient gets no alerts")).toBeVisible();
  await inspect(page, "dead-channels");
});

test("a site moves to a new address, and the list searches, sorts and acts in bulk", async ({ page, serve }) => {
  const origin = await serve(pages());
  const ids = [];
  for (let n = 1; n <= 51; n++) ids.push(await knownSite(`${origin}/blog/${n}/`, `Agency client ${n}`));
  await page.goto("/sites?s=agency+CLIENT&sort=name&order=desc");
  await expect(page.getByRole("row").nth(1)).toContainText("Agency client 51");
  await page.getByLabel("Select all", { exact: true }).check();
  await button(page, "Select all 51 matching").click();
  await page.getByLabel("Bulk action").first().selectOption("Pause");
  await button(page, "Apply").first().click();
  await expect(notice(page)).toContainText("Paused 51 sites.");
  expect(ids.every((id) => findSite(id).paused)).toBe(true);
  await inspect(page, "sites");

  const moved = await serve(pages());
  await page.goto(`/sites/${ids[0]}/settings`);
  await inspect(page, "general");
  await page.getByRole("link", { name: "Move to a New URL…" }).click();
  await page.getByLabel("New URL").fill(moved);
  await button(page, "Move Site").click();
  await page.getByLabel("They moved too").check();
  await button(page, "Move Site").click();
  await page.getByLabel("Allow a private address").check();
  await inspect(page, "move");
  await button(page, "Move Site").click();
  await expect(guide(page)).toContainText("1 URL in sitemap");
  expect(getSite(ids[0]).url).toBe(`${moved}/`);
});
