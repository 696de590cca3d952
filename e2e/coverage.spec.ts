import { expect } from "@playwright/test";
import { trySample } from "../lib/sample/sample";
import { EDITOR } from "./engines/website";
import { expectAccessible, notice, screenshot, test } from "./support/browser";

// The sample site belongs to the whole installation.
test.use({ ownServer: true });

const button = (within, name) => within.getByRole("button", { name, exact: true });

test("the sample's coverage leads from each number to its URLs, and excluding one with clicks asks first", async ({
  page,
}) => {
  const id = await trySample(EDITOR);
  await expect(async () => {
    await page.goto(`/sites/${id}/coverage`);
    await expect(page.getByText("83% of those are indexed")).toBeVisible({ timeout: 1000 });
  }).toPass({ timeout: 60_000 });
  await expect(page.getByText("Sample data.")).toBeVisible();
  await expect(page.getByRole("row", { name: "/christmas-orders/" })).toContainText("Not found by a crawl");
  await expect(page.getByRole("table", { name: "Other canonicals" })).toContainText("/info/delivery/");
  await expectAccessible(page);
  await screenshot(page, "coverage");

  await test.step("each count is the length of the list behind it", async () => {
    const links = await page
      .locator("main a[href*='/urls?']")
      .evaluateAll((all) => all.map((link) => [link.getAttribute("href"), link.textContent]));
    expect(links.length).toBeGreaterThan(30);
    for (const [href, text] of new Map(links.filter(([, text]) => !text.endsWith("%")))) {
      const count = text.match(/\d+/g).at(-1);
      expect(await (await page.request.get(href)).text(), href).toContain(`<span>${count} item`);
    }
  });

  await page.goto(`/sites/${id}/urls?sort=clicks&order=desc`);
  await screenshot(page, "coverage-urls");
  const row = page.getByRole("row", { name: "/recipes/starter/" });
  await row.hover();
  await button(row, "Exclude").click();
  const dialog = page.getByRole("alertdialog");
  await expect(dialog).toContainText("286 clicks");
  await screenshot(page, "coverage-warning");
  await button(dialog, "Cancel").click();
  await expect(dialog).toBeHidden();
  await expect(button(row, "Exclude")).toBeFocused();
  await button(row, "Exclude").click();
  await button(dialog, "Exclude Anyway").click();
  await expect(notice(page)).toContainText("1 URL excluded");

  await page.goto(`/sites/${id}/urls?folder=/recipes/`);
  await button(page, "Exclude This Folder").click();
  await expect(dialog).toContainText("2 URLs that get visitors from Google: 132 clicks");
  await button(dialog, "Exclude Anyway").click();
  await expect(notice(page)).toContainText("Added the rule");
});
