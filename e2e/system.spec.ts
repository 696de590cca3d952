import { expect } from "@playwright/test";
import { recordRestart } from "../lib/jobs/restarts";
import { expectAccessible, screenshot, test } from "./support/browser";
import { mapwright } from "./support/program.mjs";

test("the System screen lists the backups and the restarts", async ({ page, app }) => {
  await mapwright(["backup", "--daily", "--data", app.data]);
  await recordRestart("Worker", "It had stopped responding.");
  await page.goto("/system");
  await expect(page.getByRole("table", { name: "Backups" })).toContainText(`${app.data}/backups/daily-`);
  await expect(page.getByRole("table", { name: "Restarts" })).toContainText("It had stopped responding.");
  await expectAccessible(page);
  await screenshot(page, "system");
});
