// Takes the manual's screenshots from the sample site: npm run screenshots [-- --data DIR, to keep what it makes].
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { startProgram } from "../e2e/support/program.mjs";
import { ensureChromium } from "./browser.mjs";
import { ensureBuilt } from "./build/ensure.mjs";
import { inRoot } from "./build/parts.mjs";

const { values } = parseArgs({ options: { data: { type: "string" } } });
if (!(await ensureBuilt(["driver", "cli", "web"]))) process.exit(1);
const executablePath = await ensureChromium();
if (!executablePath) process.exit(1);

const data = values.data ?? fs.mkdtempSync(path.join(os.tmpdir(), "mapwright-screenshots-"));
const app = await startProgram(["--port", "0", "--data", data]);
const { chromium } = await import("playwright-core");
const browser = await chromium.launch({ executablePath, args: ["--disable-background-networking"] });
const page = await browser.newPage({ baseURL: app.url, viewport: { width: 1280, height: 760 } });
page.setDefaultTimeout(120_000);

const press = (name) => page.getByRole("button", { name, exact: true }).first().click();
const follow = (name) => page.getByRole("link", { name, exact: true }).first().click();
const see = (text) => page.getByText(text).first().waitFor();

async function shoot(name, address) {
  await page.goto(address);
  await page.waitForFunction(() => !document.querySelector("[data-loading]"));
  await page.mouse.move(0, 600);
  await page.screenshot({ path: inRoot("docs/images", `${name}.png`) });
}

try {
  await page.goto(app.setupPath);
  await page.getByLabel("Name").fill("Administrator");
  await page.getByLabel("E-mail address").fill("admin@example.com");
  await page.getByLabel("Password").fill("only for screenshots");
  await press("Create Administrator");
  await press("Try the sample site");
  await see(/\d+ URLs in sitemap/);
  const site = new URL(page.url()).pathname;

  await page.goto(`${site}/urls`);
  const row = page.getByRole("row").filter({ hasText: "/breads/rye/" });
  await row.hover();
  await row.getByRole("button", { name: "Exclude", exact: true }).click();
  await see("1 URL excluded");

  await follow("Rules");
  await page.getByLabel("Pattern", { exact: true }).fill("/journal/*");
  await see("/journal/harvest/");
  await press("Add Rule");
  await page.getByRole("row").filter({ hasText: "/journal/*" }).first().waitFor();

  await page.goto(site);
  await press("Publish");
  await see("Verified");
  await press("Submit");
  await press("Finish");
  await see("The site is set up");
  await see("Received by");
  await see(/\d+ recommendation/);
  await shoot("overview", site);
  await shoot("urls", `${site}/urls`);
} finally {
  await browser.close();
  await app.signalAll("SIGTERM");
  if (!values.data) fs.rmSync(data, { recursive: true, force: true });
}
