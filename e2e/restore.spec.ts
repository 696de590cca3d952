import fs from "node:fs";
import { expect } from "@playwright/test";
import { createToken } from "../lib/auth/tokens";
import { closeDatabase } from "../lib/store/database/connection";
import { createAccount, PASSWORD } from "./support/accounts";
import { expectAccessible, notice, screenshot, test } from "./support/browser";
import { mapwright, startProgram } from "./support/program.mjs";

test.use({ signedIn: false, ownServer: true });

test("an administrator reviews a restored backup, removes who has left, and resumes", async ({ page, app }, info) => {
  const [stays, left] = [await createAccount("administrator"), await createAccount("administrator")];
  const tokens = [
    await createToken(stays, "Deploy"),
    await createToken(stays, "Leaked"),
    await createToken(left, "Laptop"),
  ];
  const [file, data] = [info.outputPath("site.backup"), info.outputPath("data")];
  await mapwright(["backup", file, "--data", app.data]);
  closeDatabase();
  await mapwright(["restore", file, "--data", data]);
  const restored = await startProgram(["--port", "0", "--data", data]);
  try {
    await page.goto(`${restored.url}/sites`);
    await page.getByLabel("E-mail address").fill(stays.email);
    await page.getByLabel("Password").fill(PASSWORD);
    await page.getByRole("button", { name: "Sign In" }).click();
    await page.getByRole("link", { name: "Review the backup and resume" }).click();
    await expect(page.getByText("The backup is of").locator("time")).toBeVisible();
    await expectAccessible(page);
    await screenshot(page, "restore");

    for (const [text, button] of [
      [left.email, "Remove"],
      ["Leaked", "Revoke"],
    ]) {
      const row = page.getByRole("row").filter({ hasText: text });
      await row.hover();
      await row.getByRole("button", { name: button }).click();
      await page.getByRole("alertdialog").getByRole("button", { name: button }).click();
      await expect(row).toHaveCount(0);
    }
    await page.getByRole("button", { name: "Resume Mapwright" }).click();
    await expect(notice(page)).toContainText("has resumed");
    await expect(page.getByText("restored from a backup")).toHaveCount(0);
    const ask = async (token) =>
      (await fetch(`${restored.url}/api/v1/sites`, { headers: { authorization: `Bearer ${token}` } })).status;
    expect(await Promise.all(tokens.map(ask))).toEqual([200, 401, 401]);
  } finally {
    await restored.signalAll("SIGTERM");
    fs.rmSync(data, { recursive: true });
  }
});
