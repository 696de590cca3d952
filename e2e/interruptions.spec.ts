import { expect, type Locator, type Page } from "@playwright/test";
import { COMMAND_LINE } from "../lib/activity/record";
import { addRule } from "../lib/pages/rules/rules";
import { ensureSite, getSite, updateSettings } from "../lib/sites/site";
import { sql } from "../lib/store/database/sql";
import { expectAccessible, notice, screenshot, test } from "./support/browser";

const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });
const offline = (page: Page) => page.getByRole("alert").filter({ hasText: "You are offline" });

/** A site of two pages. The second does not answer while `state.hangs`. */
async function slowSite(serve, name) {
  const state = { hangs: true, waiting: [] };
  const origin = await serve(({ url }, response) => {
    const answer = () =>
      response
        .writeHead(url === "/" || url === "/slow" ? 200 : 404, { "content-type": "text/html" })
        .end(`<title>${url}</title><main><p>All about ${url}.</p><a href="/slow">More</a></main>`);
    if (url === "/slow" && state.hangs) state.waiting.push(answer);
    else answer();
  });
  const { id } = await ensureSite({ origin, url: `${origin}/`, homePath: "/" }, { allowPrivate: true, name });
  await updateSettings(id, { speed: { timeout: 120 } });
  function release() {
    state.hangs = false;
    for (const answer of state.waiting) answer();
  }
  return { id, release };
}

async function press(control: Locator) {
  await expect(control).toBeEnabled();
  await expect(control).not.toHaveAttribute("aria-disabled", "true");
  await control.press("Enter");
}

test("through a network cut, a screen says so, and then goes on refreshing, following links and saving", async ({
  page,
  context,
  serve,
  signInAs,
}) => {
  const { id, release } = await slowSite(serve, "Cut site");
  await page.goto(`/sites/${id}`);
  await button(page, "Crawl Now").click();
  await expect(button(page, "Pause")).toBeVisible();
  // The browser still has a network here, as when the cut is farther away or Mapwright restarts.
  await page.route("**/*", (route) => route.abort("connectionrefused"));
  await expect(offline(page)).toBeVisible();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Cut site");
  await screenshot(page, "offline");
  release();
  await page.unrouteAll();
  await expect(page.getByText("Finished", { exact: true })).toBeVisible();
  await expect(offline(page)).toBeHidden();

  await context.setOffline(true);
  await page.getByRole("navigation", { name: "Main menu" }).locator(`[href="/sites/${id}/settings"]`).first().click();
  await expect(offline(page)).toBeVisible();
  await context.setOffline(false);
  await expect(page).toHaveURL(/settings$/);

  const save = button(page.getByRole("form", { name: "General" }), "Save Changes");
  await expect(save).toBeEnabled();
  await page.getByRole("textbox", { name: "Site name" }).fill("Mended site");
  await context.setOffline(true);
  await save.click();
  await expect(offline(page)).toBeVisible();
  await expectAccessible(page);
  await context.setOffline(false);
  await expect(notice(page)).toContainText("Settings saved");

  await page.goto("/activity");
  await expect(page.getByRole("row").nth(1)).toContainText("Name: from Cut site to Mended site");
  await expectAccessible(page);
  await screenshot(page, "activity");
  // The widget shows only a few sites, and other tests have added theirs.
  await signInAs("editor", [id]);
  await page.goto("/");
  await expect(page.getByRole("listitem").filter({ hasText: /^Mended site.*not checked$/ })).toBeVisible();
  await screenshot(page, "dashboard-after-crawl");
});

test("an action whose answer is lost is done once", async ({ page }) => {
  await page.goto("/profile/tokens");
  await page.getByRole("textbox", { name: "Name" }).fill("Sent twice");
  await page.route("**/profile/tokens", (route) => route.fetch().then(() => route.abort("connectionreset")), {
    times: 1,
  });
  await button(page, "Create Token").click();
  await expect(page.getByText(/^mw_/)).toBeVisible();
  expect(sql("SELECT count(*) FROM ApiToken WHERE name = 'Sent twice'").pluck().get()).toBe(1);
});

test("a screen whose refresh is cut off half way loads again when the network is back", async ({
  page: _,
  context,
}) => {
  // A tab of its own, where the script error that this causes does not fail the test.
  const tab = await context.newPage();
  await tab.goto("/system");
  await tab.route("**/icon.svg", (route) => route.abort());
  await tab.route(/\/system\?_rsc/, async (route) => {
    const response = await route.fetch();
    const body = await response.text();
    await route.fulfill({ response, body: body.slice(0, body.indexOf("\n", body.search(/^0:/m)) + 1) });
  });
  await expect(tab.getByText("You may be offline")).toBeVisible();
  await tab.unrouteAll({ behavior: "wait" });
  await expect(tab.getByRole("heading", { level: 1 })).toHaveText("System");
});

test("the keyboard keeps its place after Undo, Resume and moving a widget", async ({ page, serve, signInAs }) => {
  const { id, release } = await slowSite(serve, "Keyed site");
  const focused = page.locator("main:focus, main :focus");
  await signInAs("editor", [id]);
  await page.goto(`/sites/${id}`);
  for (const name of ["Crawl Now", "Pause", "Resume"]) await press(button(page, name));
  await expect(button(page, "Pause")).toBeVisible();
  await expect(focused).toContainText("Pause");
  release();
  await expect(page.getByText("Finished", { exact: true })).toBeVisible();
  await expect(focused).toContainText("Crawl Now");

  await page.goto(`/sites/${id}/settings`);
  await press(button(page, "Pause Site"));
  await press(button(page, "Undo"));
  await expect(notice(page)).toContainText("Undone");
  await expect(focused).toContainText("Undone");
  await page.keyboard.press("Tab");
  await expect(button(page, "Dismiss this notice")).toBeFocused();
  await press(button(page, "Pause Site"));
  await expect(button(page, "Resume Site")).toBeVisible();
  await page.goto(`/sites/${id}`);
  await press(button(page, "Resume the site"));
  await expect(button(page, "Resume the site")).toBeHidden();
  await expect(focused).toHaveCount(1);

  await addRule(getSite(id), { pattern: "/tag/*", action: "exclude" }, COMMAND_LINE);
  await page.goto("/activity");
  await press(button(page, /^Undo: Added the rule/));
  await expect(focused).toContainText(/^Added the rule.*Undone/);

  await page.goto("/");
  for (const direction of ["down", "down", "up"]) {
    const move = button(page, `Move At a Glance ${direction}`);
    await Promise.all([page.waitForResponse((one) => one.request().method() === "POST"), press(move)]);
    await expect(page.locator("[data-loading]")).toHaveCount(0);
    await expect(move).toBeFocused();
    await expect(move).toBeInViewport();
  }
});

test("a phone's menu closes after any choice, also of the screen that is open", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  const menu = page.getByRole("navigation", { name: "Main menu" });
  await page.goto("/activity?page=2");
  for (const name of ["Activity", "Dashboard", "Dashboard"]) {
    await button(page, "Menu").click();
    await menu.getByRole("link", { name }).first().click();
    await expect(menu).toBeHidden();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(name);
    await expect(page.getByRole("main")).toBeFocused();
  }
});
