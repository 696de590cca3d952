import { expect, type Page } from "@playwright/test";
import { COMMAND_LINE, recordActivity } from "../lib/activity/record";
import { findSession, startSession } from "../lib/auth/sessions";
import { workerHeartbeat } from "../lib/jobs/status";
import { addRule } from "../lib/pages/rules/rules";
import { ensureSite, getSite } from "../lib/sites/site";
import { sql } from "../lib/store/database/sql";
import { listRules } from "../lib/store/rules";
import { PASSWORD } from "./support/accounts";
import { expectAccessible, notice, screenshot, test } from "./support/browser";

const MARKUP = '<img src=x onerror="throw 1"> & Sons';

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).first();

/** A site that nothing ever fetches. */
async function addSite(name: string) {
  const origin = `https://${crypto.randomUUID()}.test`;
  return (await ensureSite({ origin, url: `${origin}/`, homePath: "/" }, { name })).id;
}

test("an invited editor sees only their site, until they are removed", async ({ page, browser, app }) => {
  await addSite(MARKUP);
  const other = await addSite("Another client");
  await page.goto("/users/new");
  await page.getByLabel("Name", { exact: true }).fill("Invited Editor");
  await page.getByLabel("E-mail address").fill("not an address");
  await page.getByRole("checkbox", { name: MARKUP }).check();
  await button(page, "Create Invitation").click();
  await expect(page.getByLabel("E-mail address")).toHaveAccessibleDescription(/Give an e-mail address/);
  await screenshot(page, "invite-error");
  await page.getByLabel("E-mail address").fill("invited@example.com");
  await button(page, "Create Invitation").click();
  const link = await page.locator("pre").innerText();
  await screenshot(page, "invited");

  const editor = await (await browser.newContext({ baseURL: app.url })).newPage();
  await editor.goto(link);
  await expectAccessible(editor);
  await editor.getByLabel("Password").fill(PASSWORD);
  await button(editor, "Save Password").click();
  await expect(editor.getByRole("link", { name: MARKUP, exact: true })).toBeVisible();
  await expect(editor.locator("body")).not.toContainText(/Another client|Settings|Add Site/);
  for (const path of [`/sites/${other}`, "/users", "/settings"]) expect((await editor.goto(path)).status()).toBe(404);
  await expectAccessible(editor);
  await screenshot(editor, "not-found");
  await editor.goto(link);
  await expect(editor.getByText("This link has been used")).toBeVisible();
  await editor.goto("/profile");
  await editor.getByLabel("Name").fill("Typed too late");

  await page.goto("/users");
  await page.getByRole("searchbox").fill("INVITED@");
  await button(page, "Search Users").click();
  await expect(page.getByRole("row")).toHaveCount(2);
  await page.getByRole("checkbox", { name: "Select all" }).check();
  await page.getByLabel("Bulk action").first().selectOption("Remove");
  await button(page, "Apply").click();
  await expect(page.getByRole("alertdialog")).toBeVisible();
  await expectAccessible(page);
  await screenshot(page, "confirm");
  await page.getByRole("alertdialog").getByRole("button", { name: "Remove" }).click();
  await expect(notice(page)).toContainText("1 user removed.");
  await expect(page.getByRole("table")).not.toContainText("Invited Editor");

  await button(editor, "Save Changes").click();
  await expect(notice(editor)).toContainText("no longer signed in");
  await expect(editor.getByLabel("Name")).toHaveValue("Typed too late");
  await editor.context().close();
});

test("a new password needs the old one, and ends the other sessions", async ({ page, signInAs }) => {
  const { email } = await signInAs("viewer");
  const elsewhere = await startSession(email, PASSWORD);
  await page.goto("/profile");
  await expect(page.getByText("also signed in on 1 other browser")).toBeVisible();
  await page.getByLabel("Current password").fill("a guess");
  await page.getByLabel("New password").fill("a brand new password");
  await button(page, "Change Password").click();
  await expect(page.getByLabel("Current password")).toHaveAccessibleDescription(/not your current password/);
  await page.getByLabel("Current password").fill(PASSWORD);
  await button(page, "Change Password").click();
  await expect(page.getByText("signed in only here")).toBeVisible();
  await expect(page.getByLabel("New password")).toBeEmpty();
  expect(await findSession(elsewhere)).toBeUndefined();
  expect(await startSession(email, "a brand new password")).toBeDefined();
});

test("a list keeps its state in the address, and its Screen Options and time zone for each user", async ({
  page,
  signInAs,
}) => {
  const siteId = await addSite("Busy site");
  for (let n = 1; n <= 45; n++)
    await recordActivity({ siteId, actor: COMMAND_LINE, kind: "test", summary: `Step ${n}.` });
  // Last evening in UTC is this morning in Tokyo. The worker would take a future time for a wrong clock, and correct it.
  const today = new Date();
  const lastEvening = Date.UTC(today.getUTCFullYear(), today.getUTCMonth(), today.getUTCDate() - 1, 20, 30);
  sql("UPDATE Activity SET at = ? WHERE siteId = ?").run(lastEvening, siteId);
  await signInAs("viewer", [siteId]);
  await page.goto("/profile");
  await page.getByLabel("Time zone").selectOption("Asia/Tokyo");
  await button(page, "Save Changes").click();
  await expect(notice(page)).toContainText("Profile saved.");
  await page.getByRole("link", { name: "Activity" }).click();
  const firstRow = page.getByRole("row").nth(1);
  await expect(firstRow).toContainText(new RegExp(`Step 45\\..*\\D${today.getUTCDate()} \\w+ \\d{4}, 05:30`));
  await expect(notice(page)).toBeEmpty();

  await page.getByRole("link", { name: "When" }).click();
  await expect(page.getByRole("columnheader", { name: "When" })).toHaveAttribute("aria-sort", "ascending");
  await page.getByRole("link", { name: "Next page" }).first().click();
  await expect(firstRow).toContainText("Step 21.");
  await page.goBack();
  await expect(firstRow).toContainText("Step 1.");
  await page.goto("/activity?page=99&order=sideways&site=x");
  await expect(firstRow).toContainText("Step 5.");
  await page.goto("/activity?s=nothing+like+it");
  await page.getByRole("link", { name: "Clear the search and filters" }).click();
  await expect(page.getByRole("row")).toHaveCount(21);

  await button(page, "Screen Options").click();
  await page.getByRole("checkbox", { name: "Who" }).uncheck();
  await page.getByLabel("Rows per page").fill("7");
  await button(page, "Apply").click();
  await expect(page.getByRole("row")).toHaveCount(8);
  await expectAccessible(page);
  await screenshot(page, "screen-options");
  await page.reload();
  await expect(page.getByRole("columnheader")).toHaveText(["What", "Site", "When"]);
  await signInAs("viewer", [siteId]);
  await page.reload();
  await expect(page.getByRole("row")).toHaveCount(21);
});

test("dashboard widgets fold and move by keyboard, and stay so; a phone has the menu behind a button", async ({
  page,
  signInAs,
}) => {
  const siteId = await addSite("Growing site");
  await signInAs("editor", [siteId]);
  await page.goto("/");
  await expect(page.getByRole("link", { name: "1 Not published" })).toHaveAttribute(
    "href",
    "/sites?status=unpublished",
  );

  const saved = async (act: () => Promise<void>) => {
    await Promise.all([page.waitForResponse((response) => response.request().method() === "POST"), act()]);
  };
  await expect(button(page, "Move At a Glance down")).toBeEnabled();
  await button(page, "Move At a Glance down").focus();
  for (const key of ["Enter", "Enter"]) await saved(() => page.keyboard.press(key));
  await page.keyboard.press("Tab");
  await saved(() => page.keyboard.press("Space"));
  await saved(() =>
    page
      .getByRole("heading", { name: "Submissions" })
      .locator("span")
      .dragTo(page.getByRole("heading", { name: "Incidents" })),
  );
  await page.reload();
  await expect(page.getByRole("heading", { level: 2 })).toHaveText([
    "Submissions",
    "Incidents",
    "Ready to Publish",
    "Recommendations",
    "At a Glance",
    "Recent Changes",
    "Activity",
  ]);
  await expect(button(page, "Show At a Glance")).toHaveAttribute("aria-expanded", "false");

  await page.setViewportSize({ width: 390, height: 800 });
  await expect(page.getByRole("navigation", { name: "Main menu" })).toBeHidden();
  await button(page, "Menu").click();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Profile" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Profile");
  await expect(page.getByRole("navigation", { name: "Main menu" })).toBeHidden();
});

test("a screen that fails says so without the error's text", async ({ page, signInAs }) => {
  const siteId = await addSite("Damaged site");
  await signInAs("editor", [siteId]);
  sql("UPDATE Site SET settings = 'not JSON' WHERE id = ?").run(siteId);
  const response = await page
    .goto(`/sites/${siteId}`)
    .finally(() => sql("UPDATE Site SET settings = '{}' WHERE id = ?").run(siteId));
  expect(response.status()).toBe(500);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Something went wrong");
  expect(await page.content()).not.toContain("not JSON");
  await expectAccessible(page);
  await screenshot(page, "error");
  await button(page, "Try Again").click();
  await expect(page.getByRole("navigation", { name: "Main menu" })).toContainText("Damaged site");
});

test("the activity log offers Undo once, to those who could have made the change", async ({ page, signInAs }) => {
  const siteId = await addSite("Ruled site");
  await addRule(getSite(siteId), { pattern: "/tag/*", action: "exclude" }, COMMAND_LINE);
  const undo = page.getByRole("button", { name: /^Undo: / });
  await signInAs("viewer", [siteId]);
  await page.goto("/activity");
  await expect(page.getByRole("table")).toContainText("/tag/*");
  await expect(undo).toHaveCount(0);

  await signInAs("editor", [siteId]);
  const secondTab = await page.context().newPage();
  await secondTab.goto("/activity");
  await page.reload();
  await undo.click();
  await expect(page.getByRole("row").nth(1)).toContainText(/Undid: .*Test editor/);
  expect(await listRules(siteId)).toEqual([]);
  await secondTab.getByRole("button", { name: /^Undo: / }).click();
  await expect(notice(secondTab)).toContainText("undone already");
});

test("screens say when no worker is running", async ({ page }) => {
  const warning = page.getByText("No worker is running");
  // The real worker's next heartbeat may get in first.
  await expect(async () => {
    await workerHeartbeat.set(0);
    await page.goto("/profile");
    expect(await warning.count()).toBe(1);
  }).toPass();
  await workerHeartbeat.set(Date.now());
  await page.reload();
  await expect(warning).toHaveCount(0);
});
