import { expect, type Page } from "@playwright/test";
import { ensureSite, getSite } from "../lib/sites/site";
import { sql } from "../lib/store/database/sql";
import { expectAccessible, notice, openSettings, screenshot, test } from "./support/browser";

const menu = (page: Page) => page.getByRole("navigation", { name: "Main menu" });
const tabs = (page: Page) => page.getByRole("navigation", { name: "Publish Sitemaps" });
const link = (within, name: string) => within.getByRole("link", { name, exact: true }).first();
const rename = (siteId: number, name: string) => sql("UPDATE Site SET name = ? WHERE id = ?").run(name, siteId);

async function addSite(name: string) {
  const origin = `https://${name.toLowerCase()}.test`;
  const { id } = await ensureSite({ origin, url: `${origin}/`, homePath: "/" });
  rename(id, name);
  return id;
}

test("a missing or forbidden screen answers 404, and its layouts tell nothing of the site", async ({
  page,
  signInAs,
}) => {
  const [own, other] = [await addSite("Ours"), await addSite("Confidential")];
  await signInAs("viewer", [own]);
  const refused = [
    ...["", "/health", "/urls?thorough=1", "/settings"].map((screen) => `/sites/${other}${screen}`),
    ...["/settings", "/import", "/urls/999", "/health/nonsense", "/nonsense"].map((screen) => `/sites/${own}${screen}`),
    ...["/sites/999", "/sites/first", "/users"],
  ];
  for (const address of refused) {
    const response = await page.request.get(address);
    expect.soft(response.status(), address).toBe(404);
    expect.soft(await response.text(), address).not.toMatch(/confidential/i);
    // What the browser asks for when it follows a link.
    const payload = await page.request.get(address, { headers: { rsc: "1" } });
    expect.soft(await payload.text(), address).not.toMatch(/confidential/i);
  }
  await page.goto(`/sites/${own}/urls/999`);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Page not found");
});

test("a visitor is redirected to sign in, with the whole address to return to", async ({ page, request }) => {
  const next = `/sites/${await addSite("Returning")}/urls?status=error`;
  const response = await request.get(next, { maxRedirects: 0 });
  expect(response.status()).toBe(307);
  expect(response.headers().location).toBe(`/sign-in?${new URLSearchParams({ next })}`);

  await page.goto("/sign-in");
  const icon = await request.get(await page.locator("link[rel=icon]").getAttribute("href"));
  expect(icon.headers()["content-type"]).toBe("image/svg+xml");
});

test("the menu and tabs follow the user from screen to screen, and changes made elsewhere", async ({
  page,
  signInAs,
}) => {
  const [first, second] = [await addSite("Alder"), await addSite("Birch")];
  const user = await signInAs("editor", [first, second]);
  const current = (within) => within.locator("[aria-current=page]");
  await page.goto(`/sites/${first}/urls`);
  await expect(current(menu(page))).toHaveText("Review URLs");
  await link(menu(page), "Publish Sitemaps").click();
  await link(tabs(page), "Versions").click();
  await expect(current(tabs(page))).toHaveText("Versions");
  await expect(current(menu(page))).toHaveText("Publish Sitemaps");
  await page.goBack();
  await expect(current(tabs(page))).toHaveText("Sitemaps");

  rename(first, "Aspen");
  await link(tabs(page), "Delivery").click();
  await expect(menu(page)).toContainText("Aspen");
  await expect(link(menu(page), "Site Settings")).toBeVisible();
  sql("UPDATE User SET role = 'viewer' WHERE id = ?").run(user.id);
  await link(menu(page), "Track Results").click();
  await expect(current(menu(page))).toHaveText("Track Results");
  await expect(link(menu(page), "Site Settings")).toHaveCount(0);
  await expect(tabs(page)).toHaveCount(0);

  await link(menu(page), "Sites").click();
  await expect(menu(page)).not.toContainText("Aspen");
  await link(page.getByRole("main"), "Birch").click();
  await expect(link(menu(page), "Review URLs")).toHaveAttribute("href", `/sites/${second}/urls`);
});

test("on a phone the next screen opens at its top, with the menu closed", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 500 });
  await page.goto(`/sites/${await addSite("Pocket")}/urls`);
  await page.getByRole("button", { name: "Menu", exact: true }).click();
  await link(menu(page), "Site Settings").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Site Settings");
  await expect(menu(page)).toBeHidden();

  await link(page, "Delete Site…").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Delete Site");
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(0);
});

test("a link opens one section of Settings and scrolls to it, and saving leaves the sections as they are", async ({
  page,
}) => {
  const id = await addSite("Folded");
  await page.setViewportSize({ width: 390, height: 600 });
  const opened = page.locator("details[open] > summary > strong");
  const monitoring = page.getByRole("group", { name: "Monitoring" });
  await page.goto(`/sites/${id}/settings?open=nonsense`);
  await expect(page.getByLabel("Send alerts to")).toBeVisible();
  await expect(opened).toHaveCount(0);

  await page.goto(`/sites/${id}/incidents`);
  await page.locator('main a[href$="open=monitoring"]').first().click();
  await expect(opened).toHaveText(["Monitoring"]);
  await expect(monitoring.locator("summary")).toBeFocused();
  await expect(page.getByLabel("Open an incident at")).toBeInViewport();

  await page.getByText("Access", { exact: true }).click();
  await page.getByLabel("User name").fill("typed, not saved");
  await page.getByLabel("Open an incident at").fill("7");
  await monitoring.getByRole("button", { name: "Save Changes" }).click();
  await expect(notice(page)).toContainText("Settings saved");
  await expect(notice(page)).toBeInViewport();
  await expect(opened).toHaveText(["Monitoring", "Access"]);
  await expect(page.getByLabel("User name")).toHaveValue("typed, not saved");

  await page.getByLabel("Open an incident at").fill("-1");
  // Folded again before the answer comes.
  await monitoring.evaluate((fold: HTMLDetailsElement) => {
    fold.querySelector("form").requestSubmit();
    fold.open = false;
  });
  await expect(page.getByLabel("Open an incident at")).toBeFocused();

  // axe does not look inside what is folded.
  for (const summary of await page.locator("details:not([open]) > summary").elementHandles()) await summary.click();
  await expectAccessible(page);
  await screenshot(page, "settings-unfolded");
});

test("a failed form keeps its text, lists, drop-downs and ticks, and has the message by the field", async ({
  page,
}) => {
  const id = await addSite("Typed");
  const fold = await openSettings(page, id, "crawling");
  const save = fold.getByRole("button", { name: "Save Changes" });
  const [parameters, hold, rate] = ["Parameters to ignore", "Hold new URLs", "Rate"].map((name) =>
    fold.getByLabel(name),
  );
  const agent = page.getByLabel("Read robots.txt as");
  await expect(save).toBeEnabled();
  await parameters.fill("ref\nsort");
  await hold.check();
  const [chosen] = await agent.selectOption({ index: 1 });
  await rate.fill("-5");
  await save.click();

  await expect(rate).toHaveAccessibleDescription(/^Give /);
  await expect(rate).toBeFocused();
  await expect(rate).toHaveValue("-5");
  await expect(parameters).toHaveValue("ref\nsort");
  await expect(hold).toBeChecked();
  await expect(agent).toHaveValue(chosen);

  await rate.fill("");
  await save.click();
  await expect(notice(page)).toContainText("Settings saved");
  await expect(rate).not.toHaveAttribute("aria-invalid");
  expect(getSite(id).settings).toMatchObject({
    crawl: { dropParameters: ["ref", "sort"] },
    listing: { reviewNewUrls: true, robotsAgent: chosen },
    speed: { requestsPerMinute: null },
  });
});
