import { expect } from "@playwright/test";
import { COMMAND_LINE } from "../lib/activity/record";
import { addRule } from "../lib/pages/rules/rules";
import { getSite } from "../lib/sites/site";
import { sql } from "../lib/store/database/sql";
import { write } from "../lib/store/transaction";
import { createAccount } from "./support/accounts";
import { expectAccessible, notice, screenshot, test } from "./support/browser";
import { fetchedSite, idsOf } from "./support/fetched-pages";

const field = (tab, name) => tab.locator(`[name="${name}"]`).first();

/** Types into a field, and saves the form that holds it. */
async function save(tab, name, value) {
  await field(tab, name).fill(value);
  await tab.locator(`form:has([name="${name}"]) [type=submit]`).first().click();
}

async function open(tab, path, opener?) {
  await tab.goto(path);
  // Buttons are disabled until the page's script has loaded.
  await expect(tab.locator("[data-loading]")).toHaveCount(0);
  await opener?.(tab);
}

const quickEdit = (tab) => tab.getByRole("button", { name: "Quick Edit" }).first().press("Enter");

test("no form saves over a change that was made in another tab", async ({ page, signInAs }) => {
  const site = await fetchedSite(["/a"], "https://two-tabs.test/");
  await addRule(site, { pattern: "/tag/*", action: "exclude" }, COMMAND_LINE);
  const colleague = await createAccount("viewer");
  await signInAs("administrator");
  const other = await page.context().newPage();
  const [root, url] = [`/sites/${site.id}`, `/sites/${site.id}/urls/${idsOf(site, "/a")[0]}`];
  for (const [path, name, one, two, opener] of [
    [`${root}/settings`, "name", "One", "Two"],
    [`${root}/settings?open=crawling`, "speed.timeout", "11", "12"],
    [`${root}/settings?open=access`, "user", "one", "two"],
    [`${root}/settings?open=dates`, "contentSelector", "main", "article"],
    [`${root}/settings?open=sitemaps`, "feedSize", "11", "12"],
    [`${root}/settings?open=safety-check`, "lossUrls", "11", "12"],
    [`${root}/settings`, "time", "11:00", "12:00"],
    [`${root}/settings?open=staging`, "publicUrl", "https://one.test/", "https://two.test/"],
    [`${root}/rules`, "note", "One", "Two", quickEdit],
    [url, "note", "One", "Two"],
    [url, "date", "2025-01-01T09:00", "2025-02-02T09:00", (tab) => tab.getByText("Set the date yourself").click()],
    [`/users/${colleague.id}`, "name", "One", "Two"],
    ["/profile", "name", "One", "Two"],
  ]) {
    await test.step(`${path} ${name}`, async () => {
      await Promise.all([open(page, path, opener), open(other, path, opener)]);
      const within = (tab) => (opener === quickEdit ? tab.getByRole("table") : tab);
      await save(within(other), name, one);
      await expect(notice(other)).toContainText(/saved|Changed|updated|Date set/);
      await save(within(page), name, two);
      await expect(notice(page)).toContainText("Nothing was saved");
      await expect(field(within(page), name)).toHaveAccessibleDescription(new RegExp(`is now “${one}”`));
      await expect(field(within(page), name)).toHaveValue(two);
      await expect(field(within(page), name)).toBeFocused();
      await save(within(page), name, two);
      await expect(notice(page)).toContainText(/Settings saved|User saved|Profile saved|Changed the|updated|Date set/);
    });
  }
});

test("a conflict names a choice by its label, and unfolds the field that it is about", async ({ page }) => {
  const site = await fetchedSite(["/a"], "https://labels.test/");
  await addRule(site, { pattern: "/tag/*", action: "exclude" }, COMMAND_LINE);
  await open(page, `/sites/${site.id}/rules`, quickEdit);
  await write(() =>
    sql(`UPDATE Rule SET action = 'skip', conditions = '{"minDepth":2}' WHERE siteId = ?`).run(site.id),
  );
  const table = page.getByRole("table");
  await save(table, "pattern", "/tags/*");
  await expect(field(table, "action")).toHaveAccessibleDescription(/It is now “Exclude, and don’t fetch”/);
  await expect(table.getByText("It is now “2”")).toBeVisible();
});

test("typing outlasts a reload of the screen's data, and other fields take a colleague's values", async ({
  page,
  signInAs,
}) => {
  const site = await fetchedSite([], "https://typing.test/");
  await signInAs("administrator");
  const other = await page.context().newPage();
  const path = `/sites/${site.id}/settings`;
  await Promise.all([open(page, path), open(other, path)]);
  await field(page, "name").fill("Mine");
  await field(other, "timeZone").selectOption("Europe/Rome");
  await save(other, "name", "Theirs");
  await expect(notice(other)).toContainText("Settings saved");

  await page.getByRole("button", { name: "Pause Site" }).click();
  await expect(page.getByRole("button", { name: "Resume Site" })).toBeVisible();
  await expect(field(page, "name")).toHaveValue("Mine");
  await page.getByRole("form", { name: "General" }).getByRole("button", { name: "Save Changes" }).click();
  await expect(field(page, "name")).toHaveAccessibleDescription(/It is now “Theirs”/);
  await expectAccessible(page);
  await screenshot(page, "edit-conflict");
  await page.getByRole("form", { name: "General" }).getByRole("button", { name: "Save Changes" }).click();
  await expect(field(page, "timeZone")).toHaveValue("Europe/Rome");
  expect(getSite(site.id)).toMatchObject({ name: "Mine", settings: { general: { timeZone: "Europe/Rome" } } });

  await open(page, `${path}?open=crawling`);
  await field(page, "speed.delay").pressSequentially("5e");
  await page.getByRole("form", { name: "Crawling" }).getByRole("button", { name: "Save Changes" }).click();
  await expect(field(page, "speed.delay")).toHaveAccessibleDescription(/Give a number/);
});
