import { expect, type Locator, type Page } from "@playwright/test";
import { createAccount, PASSWORD } from "./support/accounts";
import { notice, test } from "./support/browser";

test.use({ ownServer: true, signedIn: false });

/** Presses Tab until the control has the focus, which must be plain to see. */
async function tabTo(page: Page, control: Locator, key = "Tab") {
  await expect(control).toBeEnabled();
  for (let presses = 0; !(await control.evaluate((element) => element === document.activeElement)); presses++) {
    expect(presses, `presses of ${key} to reach ${control}`).toBeLessThan(150);
    await page.keyboard.press(key);
  }
  await expect(control).toHaveCSS("outline-style", "solid");
  await expect(control.locator("..")).toHaveCSS("opacity", "1");
  await expect(control).toBeInViewport();
}

test("from signing in to submitting, by keyboard alone", async ({ page, app }) => {
  const named = (role, name) => page.getByRole(role, { name, exact: true }).first();
  const press = async (control: Locator, key?: string) => {
    await tabTo(page, control, key);
    await page.keyboard.press("Enter");
  };
  const open = async (name: string, address: RegExp) => {
    await press(page.getByRole("navigation", { name: "Main menu" }).getByRole("link", { name }).first(), "Shift+Tab");
    await expect(page).toHaveURL(address);
    await expect(page.getByRole("main")).toBeFocused();
  };

  const { email } = await createAccount("administrator");
  await page.goto(app.url);
  await expect(named("button", "Sign In")).toBeEnabled();
  await tabTo(page, page.getByLabel("E-mail address"));
  await page.keyboard.type(email);
  await page.keyboard.press("Tab");
  await page.keyboard.type(`${PASSWORD}\n`);
  await press(named("button", "Try the sample site"));
  await expect(page.getByText(/\d+ URLs in sitemap/).first()).toBeVisible();

  await open("Review URLs", /urls$/);
  await page.reload();
  await press(named("link", "Skip to main content"));
  await expect(page.getByRole("main")).toBeFocused();
  await tabTo(page, page.getByRole("searchbox"));
  await page.keyboard.type("rye\n");
  await expect(page.getByRole("row")).toHaveCount(3);
  await press(named("button", "Exclude"));
  await expect(notice(page)).toContainText("excluded");
  await press(named("button", "Undo"), "Shift+Tab");
  await expect(notice(page)).toContainText("Undone");

  await open("Publish Sitemaps", /sitemaps$/);
  await press(named("button", "Publish"));
  await expect(page.getByText(/^Sitemap: http/)).toBeVisible();
  await open("Submit to Engines", /submit$/);
  await press(named("button", "Submit"));
  await expect(page.getByRole("main")).toContainText("Received");
});
