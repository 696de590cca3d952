import { expect, type Page } from "@playwright/test";
import { saveMailSettings } from "../lib/alerts/mail";
import { findSession } from "../lib/auth/sessions";
import { createToken } from "../lib/auth/tokens";
import { appCode, createAccount, giveTwoFactor, PASSWORD } from "./support/accounts";
import { expectAccessible, notice, screenshot, test } from "./support/browser";
import { startMailServer } from "./support/mail-server";
import { until } from "./support/program.mjs";

// Both tests change settings of the whole installation.
test.use({ ownServer: true, signedIn: false });

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const link = (page: Page, name: string) => page.getByRole("link", { name, exact: true });
const heading = (page: Page) => page.getByRole("heading", { level: 1 });
const codeField = (page: Page) => page.getByLabel("Authentication code");

async function look(page: Page, name: string) {
  for (const width of [390, 1280]) {
    await page.setViewportSize({ width, height: 900 });
    await expectAccessible(page);
  }
  await screenshot(page, `accounts-${name}`);
}

async function givePassword(page: Page, email: string) {
  await page.getByLabel("E-mail address").fill(email);
  await page.getByLabel("Password").fill(PASSWORD);
  await button(page, "Sign In").click();
}

/** Returns the recovery codes. */
async function setUpTwoFactor(page: Page, name: string) {
  await page.getByLabel("Current password").fill(PASSWORD);
  await button(page, "Set Up").click();
  await expect(page.getByRole("img", { name: /QR code/ })).toBeVisible();
  await look(page, `${name}-scan`);
  await codeField(page).fill(appCode(await page.locator("pre").innerText()));
  await button(page, "Turn On").click();
  await expect(page.getByRole("heading", { name: "Save your recovery codes" })).toBeFocused();
  await look(page, `${name}-codes`);
  const codes = (await page.locator("pre").innerText()).split("\n");
  const [download] = await Promise.all([page.waitForEvent("download"), link(page, "Download").click()]);
  expect(Buffer.concat(await (await download.createReadStream()).toArray()).toString()).toBe(codes.join("\n"));
  await link(page, "I Have Saved Them").click();
  return codes;
}

test("two-factor sign-in is set up, required of everyone, used and reset", async ({ page, signInAs, request }) => {
  const editor = await createAccount("editor");
  const headers = { authorization: `Bearer ${await createToken(editor, "Deploy script")}` };
  const admin = await signInAs("administrator");
  await page.goto("/settings");
  await page.getByLabel("Require it for everyone").check();
  await button(page, "Save Changes").click();
  await expect(notice(page)).toContainText("You do not use two-factor sign-in yourself yet");
  await look(page, "settings");
  await link(page, "Set up your own").click();
  const [recoveryCode] = await setUpTwoFactor(page, "profile");
  await expect(page.getByText("You have 10 recovery codes left")).toBeVisible();
  await look(page, "profile");
  await page.goto("/settings");
  await page.getByLabel("Require it for everyone").check();
  await button(page, "Save Changes").click();
  await expect(notice(page)).toContainText("Settings saved");
  await button(page, "Sign Out").click();
  await expect(heading(page)).toHaveText("Sign in");

  await test.step("a user without it can only set it up, while their token goes on working", async () => {
    await page.goto("/activity");
    await givePassword(page, editor.email);
    await expect(page).toHaveURL("/two-factor?next=%2Factivity");
    await look(page, "required");
    expect((await request.get("/api/v1/sites", { headers })).status()).toBe(200);
    await setUpTwoFactor(page, "required");
    await expect(heading(page)).toHaveText("Activity");
    await button(page, "Sign Out").click();
    await expect(heading(page)).toHaveText("Sign in");
  });

  await page.goto("/users");
  await givePassword(page, admin.email);
  await expect(codeField(page)).toBeFocused();
  expect(await page.context().cookies()).toEqual([]);
  await button(page, "Sign In").click();
  await expect(codeField(page)).toHaveAccessibleDescription(/code is missing/);
  await look(page, "code");
  await codeField(page).fill(recoveryCode);
  await button(page, "Sign In").click();
  await expect(notice(page)).toContainText("9 recovery codes left");
  await expect(page.getByRole("cell", { name: "On", exact: true })).toHaveCount(2);
  await look(page, "users");

  await link(page, editor.name).click();
  await expect(heading(page)).toContainText("Edit User");
  await look(page, "user");
  await button(page, "Reset Two-Factor Sign-In").click();
  await button(page, "Reset").click();
  await expect(page.getByText("Not set up.")).toBeVisible();

  await page.goto("/profile/two-factor");
  await expect(page.getByRole("radio")).toHaveCount(2);
  await look(page, "manage");
  await page.getByLabel("Current password").fill(PASSWORD);
  await button(page, "Continue").click();
  await expect(page.locator("pre")).toHaveText(/^([\da-f-]{24}\n?){10}$/);
});

test("a lost password and an invitation go by mail, once that is set up", async ({ page, request, app }) => {
  const user = await createAccount("administrator");
  const { key } = await giveTwoFactor(user);
  await page.goto("/sign-in");
  await look(page, "sign-in");
  await link(page, "Lost your password?").click();
  await expect(page.getByText("Ask an administrator")).toBeVisible();
  await look(page, "lost-no-mail");

  const mail = await startMailServer();
  try {
    await saveMailSettings(mail.settings, "right");
    await page.reload();
    await look(page, "lost");
    await page.getByLabel("E-mail address").fill(user.email);
    await button(page, "Send Me a Link").click();
    await expect(notice(page)).toContainText("a link is on its way");
    await until("the mail", () => mail.messages.length > 0);
    const [url] = /^http\S+/m.exec(mail.messages[0].body);
    expect(url).toContain(`${app.url}/invitation/`);
    // As a mail scanner would.
    expect((await request.get(url)).status()).toBe(200);

    await page.goto(url);
    await page.getByLabel("Password").fill("a brand new password");
    await button(page, "Save Password").click();
    await expect(codeField(page)).toHaveAccessibleDescription(/code is missing/);
    await look(page, "link");
    await codeField(page).fill(appCode(key, 1));
    await button(page, "Save Password").click();
    await expect(heading(page)).toHaveText("Dashboard");
    expect(await findSession(user.token)).toBeUndefined();
    await page.goto(url);
    await expect(page.getByText("This link has been used")).toBeVisible();
    await look(page, "spent");

    await page.goto("/settings/mail");
    await look(page, "mail");
    await page.goto("/users/new");
    await page.getByLabel("Name", { exact: true }).fill("Client");
    await page.getByLabel("E-mail address").fill("client@example.com");
    await button(page, "Send Invitation").click();
    await expect(notice(page)).toContainText("was mailed to client@example.com");
    expect(mail.messages[1].to).toEqual(["client@example.com"]);
    await page.goto("/users");
    await link(page, "Client").click();
    await button(page, "Make a Link to Pass On").click();
    await expect(page.locator("pre")).toContainText("/invitation/");
    await look(page, "by-hand");
    expect(mail.messages).toHaveLength(2);
  } finally {
    mail.close();
  }
});
