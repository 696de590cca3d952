import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import path from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";
import type { Role } from "../../lib/auth/permissions";
import { cookieName } from "../../lib/auth/sessions";
import { type SettingsSection, settingsAt, sitePath } from "../../lib/base/paths";
import { createAccount } from "./accounts";
import { type App, startApp } from "./app";

interface Fixtures {
  /** Start a server for each test, with these arguments and variables, instead of sharing one. */
  ownServer: boolean | Parameters<typeof startApp>[0];
  /** Whether `page` starts signed in as a new administrator. */
  signedIn: boolean;
  app: App;
  /** Signs `page` in as a new user. */
  signInAs(role: Role, siteIds?: number[]): ReturnType<typeof createAccount>;
  /** Serves on a free loopback port until the test ends, and returns the origin. */
  serve(handler: http.RequestListener, tls?: https.ServerOptions): Promise<string>;
}

export const test = base.extend<Fixtures, { sharedApp(): Promise<App> }>({
  ownServer: [false, { option: true }],
  signedIn: [true, { option: true }],
  sharedApp: [
    async ({ browserName: _ }, use) => {
      let started: Promise<App> | undefined;
      await use(() => {
        started ??= startApp();
        return started;
      });
      await (await started)?.stop();
    },
    { scope: "worker" },
  ],
  app: async ({ ownServer, sharedApp }, use, info) => {
    const app = await (ownServer ? startApp(ownServer === true ? {} : ownServer) : sharedApp());
    app.attach();
    await use(app);
    if (info.status !== info.expectedStatus) console.error(app.output().slice(-4000));
    if (ownServer) await app.stop();
  },
  baseURL: ({ app }, use) => use(app.url),
  signInAs: ({ app, context }, use) =>
    use(async (role, siteIds) => {
      const account = await createAccount(role, siteIds);
      await context.addCookies([{ name: cookieName(false), value: encodeURIComponent(account.token), url: app.url }]);
      return account;
    }),
  page: async ({ page, signedIn, signInAs }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(`${page.url()}: ${error.message}`));
    page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
    // Crawled pages name images on other hosts, which a test must never contact.
    await page.context().route(
      (url) => !/^(127\.[\d.]+|localhost|\[::1\])$/.test(url.hostname),
      (route) => route.abort(),
    );
    if (signedIn) await signInAs("administrator");
    await use(page);
    expect(faults, "script errors and policy violations").toEqual([]);
  },
  serve: async ({ browserName: _ }, use) => {
    const servers: http.Server[] = [];
    await use(async (handler, tls) => {
      const server = (tls ? https.createServer(tls, handler) : http.createServer(handler)).listen(0, "127.0.0.1");
      servers.push(server);
      await once(server, "listening");
      return `${tls ? "https" : "http"}://127.0.0.1:${server.address().port}`;
    });
    for (const server of servers) server.close().closeAllConnections();
  },
});

/** Where the notices of actions appear. */
export function notice(page: Page) {
  return page.getByRole("status", { name: "Notices" });
}

/** Opens a site's Settings at one of the folded sections, and returns that section. */
export async function openSettings(page: Page, siteId: number, section: SettingsSection) {
  await page.goto(sitePath(siteId, settingsAt(section)));
  await expect(page.locator("[data-loading]")).toHaveCount(0);
  return page.locator("details[open][aria-label]");
}

/** A screen made for reading: no form that saves, nothing switched off, and no button but those that only show things. */
export async function expectReadOnly(page: Page) {
  const main = page.getByRole("main");
  await expect(page.locator("[data-loading]")).toHaveCount(0);
  await expect(main.locator(":disabled, form[novalidate]")).toHaveCount(0);
  const showing = /^\s*(Help|Screen Options|Copy|Compare|Search|Filter|Apply)/;
  await expect(main.locator("button").filter({ hasText: /\w/, hasNotText: showing })).toHaveText([]);
}

/** No WCAG 2.2 AA violation that axe can find, and no sideways scrolling. */
export async function expectAccessible(page: Page) {
  const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  // A sandboxed preview runs no scripts, axe's included.
  const axe = new AxeBuilder({ page }).options({ iframes: false, runOnly: tags, resultTypes: ["violations"] });
  const { violations } = await axe.setLegacyMode().analyze();
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html.slice(0, 160)} ${node.failureSummary}`),
  );
  const overflow = await page.evaluate(
    () => document.documentElement.scrollWidth - document.documentElement.clientWidth,
  );
  if (overflow > 0) found.push(`the page scrolls sideways by ${overflow}px`);
  expect.soft(found, `${page.url()} at ${page.viewportSize()?.width}px`).toEqual([]);
}

/** Saves NAME-1280.png and NAME-390.png, when MAPWRIGHT_SCREENSHOTS names a folder. */
export async function screenshot(page: Page, name: string) {
  const folder = process.env.MAPWRIGHT_SCREENSHOTS;
  if (!folder) return;
  const before = page.viewportSize();
  for (const width of [390, 1280]) {
    await page.setViewportSize({ width, height: 900 });
    await page.evaluate(() => scrollTo(0, 0));
    await page.screenshot({ path: path.join(folder, `${name}-${width}.png`), fullPage: true });
  }
  await page.setViewportSize(before);
}
