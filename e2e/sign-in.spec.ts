import http from "node:http";
import { expect, type Page } from "@playwright/test";
import { resetPassword } from "../lib/auth/passwords";
import { setupToken } from "../lib/auth/setup-token";
import { createAccount, PASSWORD } from "./support/accounts";
import { expectAccessible, notice, screenshot, test } from "./support/browser";
import { forwardTo, selfSigned } from "./support/reverse-proxy";
import { freePort } from "./support/servers/program";
import { nginx } from "./support/servers/web";

test.use({ signedIn: false, ignoreHTTPSErrors: true });

const heading = (page: Page) => page.getByRole("heading", { level: 1 });

async function fillSetup(page: Page, password = PASSWORD) {
  await page.getByLabel("Name").fill("First Admin");
  await page.getByLabel("E-mail address").fill(" Admin@Example.com ");
  await page.getByLabel("Password").fill(password);
  await page.getByRole("button", { name: "Create Administrator" }).click();
}

async function signIn(page: Page, email: string, password: string) {
  await page.getByLabel("E-mail address").fill(email);
  await page.getByLabel("Password").fill(password);
  const answered = page.waitForResponse((response) => response.request().method() === "POST");
  await page.getByRole("button", { name: "Sign In" }).click();
  await answered;
}

/** Node's own client, since fetch will not send a Host header. */
function ask(url: string, options: http.RequestOptions) {
  return new Promise<{ status: number; body: string }>((resolve, reject) => {
    const request = http.request(url, options, async (response) => {
      resolve({ status: response.statusCode, body: Buffer.concat(await response.toArray()).toString() });
    });
    request.on("error", reject).end();
  });
}

test.describe("a new installation", () => {
  test.use({ ownServer: true, timezoneId: "Asia/Tokyo" });

  test("is set up through the printed link, and not without its token even at the machine itself", async ({
    page,
    app,
  }) => {
    await page.goto("/");
    await fillSetup(page);
    await expect(notice(page)).toContainText("not the set-up token");

    await page.goto(app.setupPath);
    await fillSetup(page, "short");
    await expect(page.getByLabel("Password")).toHaveAccessibleDescription(/at least 10 characters/);
    await expect(page.getByLabel("Password")).toBeFocused();
    await expect(page.getByLabel("Name")).toHaveValue("First Admin");
    await expectAccessible(page);
    await screenshot(page, "setup");
    await fillSetup(page);
    await expect(page.getByRole("main").getByRole("link", { name: "Add Site" })).toBeVisible();
    await expectAccessible(page);
    await screenshot(page, "welcome");
    await page.goto("/profile");
    await expect(page.getByLabel("Time zone")).toHaveValue("Asia/Tokyo");

    await page.getByRole("button", { name: "Sign Out", exact: true }).click();
    await expect(heading(page)).toHaveText("Sign in");
    await page.goto("/setup");
    await expect(heading(page)).toHaveText("Sign in");
    await page.goto("/users?status=administrator");
    await signIn(page, "ADMIN@example.com", PASSWORD);
    await expect(page).toHaveURL("/users?status=administrator");
  });

  test("behind nginx with a plain proxy_pass, which makes every visitor look local, wants the token", async ({
    page,
    app,
  }) => {
    test.skip(!nginx.found && !process.env.CI, `It needs nginx: ${nginx.install}`);
    const port = await freePort();
    const stop = await nginx.start(port, [], { site: () => `location / { proxy_pass ${app.url}; }` });
    try {
      await page.goto(`http://127.0.0.1:${port}/`);
      await fillSetup(page);
      await expect(notice(page)).toContainText("not the set-up token");

      await page.goto(`http://127.0.0.1:${port}${app.setupPath}`);
      await fillSetup(page);
      await expect(heading(page)).toHaveText("Dashboard");
    } finally {
      await stop();
    }
  });

  test("behind an HTTPS proxy that rewrites Host, wants the printed token and sets a secure cookie", async ({
    page,
    app,
    serve,
  }) => {
    const proxy = await serve(forwardTo(app.url), selfSigned());
    await page.goto(proxy);
    await expect(page).toHaveURL(`${proxy}/setup`);
    await page.getByLabel("Set-up token").fill("0".repeat(24));
    await fillSetup(page);
    await expect(notice(page)).toContainText("not the set-up token");

    expect(app.output()).toContain(setupToken());
    await page.getByLabel("Set-up token").fill(setupToken());
    await fillSetup(page);
    await expect(heading(page)).toHaveText("Dashboard");
    expect(await page.context().cookies()).toMatchObject([
      { name: expect.stringMatching(/^__Host-/), secure: true, httpOnly: true, sameSite: "Lax" },
    ]);

    await page.goto(`${proxy}/users/new`);
    await page.getByLabel("Name").fill("Client");
    await page.getByLabel("E-mail address").fill("client@example.com");
    await page.getByRole("button", { name: "Create Invitation" }).click();
    await expect(page.locator("pre")).toContainText(`${proxy}/invitation/`);
    await page.getByRole("button", { name: "Sign Out", exact: true }).click();
    await expect(page).toHaveURL(new RegExp(`^${proxy}/sign-in`));
    expect(await page.context().cookies()).toEqual([]);
  });
});

test("five wrong passwords stop even the right one, until the password is reset", async ({ page }) => {
  const { email } = await createAccount("viewer");
  await page.goto("/sign-in?next=//elsewhere.example");
  for (let attempt = 0; attempt < 5; attempt++) {
    await signIn(page, email, `wrong ${attempt}`);
    await expect(notice(page)).toContainText("address or password is wrong");
  }
  await signIn(page, email, PASSWORD);
  await expect(notice(page)).toContainText("Try again in 15 minutes");
  await expectAccessible(page);
  await screenshot(page, "sign-in");

  await resetPassword(email, "a brand new password");
  await signIn(page, email, "a brand new password");
  await expect(page).toHaveURL("/");
  await expect(page.getByText("You have no sites yet")).toBeVisible();
});

test("every script needs the answer's own nonce, and another site's posts are refused", async ({ app }) => {
  await createAccount("viewer");
  const nonces = [];
  for (const path of ["/sign-in", "/sign-in", "/no-such-page"]) {
    const response = await fetch(app.url + path);
    const [, nonce] = /script-src 'nonce-(.+?)' 'strict-dynamic';/.exec(
      response.headers.get("content-security-policy"),
    );
    const scripts = (await response.text()).match(/<script[^>]*>/g);
    expect(scripts.filter((script) => !script.includes(`nonce="${nonce}"`))).toEqual([]);
    nonces.push(nonce);
  }
  expect(new Set(nonces).size).toBe(3);

  for (const headers of [
    { origin: "https://elsewhere.example" },
    { origin: "null" },
    { "sec-fetch-site": "same-site" },
  ]) {
    expect((await ask(`${app.url}/sign-in`, { method: "POST", headers })).status).toBe(403);
  }
});
