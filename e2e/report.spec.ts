import path from "node:path";
import { expect } from "@playwright/test";
import PostalMime from "postal-mime";
import { saveMailSettings } from "../lib/alerts/mail";
import { DAY, HOUR } from "../lib/base/clock";
import { pacificDate } from "../lib/coverage/pacific-time";
import { CAUSES } from "../lib/listing/incident-causes";
import { reportMonths } from "../lib/reports/months";
import { ensureSite, getSite } from "../lib/sites/site";
import { saveCoverageDay } from "../lib/store/coverage/days";
import { sql } from "../lib/store/database/sql";
import { expectAccessible, notice, screenshot, test } from "./support/browser";
import { pngLogo } from "./support/logo";
import { startMailServer } from "./support/mail-server";

test.use({ ownServer: true });

const MARKUP = `<x-injected onmouseover="throw 1">`;

/** Gives last month more pages than a report names, an incident of each cause, and coverage. */
function fillLastMonth(siteId: number) {
  sql("UPDATE Site SET createdAt = ? WHERE id = ?").run(Date.now() - 100 * DAY, siteId);
  const month = reportMonths(getSite(siteId))[1];
  const at = (day) => month.start + day * DAY;
  sql(
    "INSERT INTO Crawl (siteId, kind, state, phase, startedAt, updatedAt, finishedAt) VALUES (@siteId, 'full', 'finished', 'done', @at, @at, @at)",
  ).run({ siteId, at: at(27) });
  for (let page = 1; page <= 24; page++) {
    const title = page === 24 ? `${MARKUP} ${"Sourdough".repeat(20)}` : `How to bake loaf number ${page}`;
    sql("INSERT INTO ChangeLog (siteId, pageId, at, path, title, kind) VALUES (?, ?, ?, ?, ?, ?)").run(
      ...[siteId, page, at(page), `/recipes/loaf-${page}/`, title, ["new", "changed", "removed"][page % 3]],
    );
  }
  for (const [n, cause] of Object.keys(CAUSES).entries()) {
    const [state, endedAt] =
      n === 2 ? ["open", null] : [n === 3 ? "intended" : "ended", at(n + 1) + (n + 1) ** 2 * HOUR];
    const { lastInsertRowid } = sql(
      "INSERT INTO Incident (siteId, cause, state, since, openedAt, endedAt) VALUES (?, ?, ?, ?, ?, ?)",
    ).run(siteId, cause, state, at(n + 1), at(n + 1), endedAt);
    for (let page = 0; page <= n; page++) {
      sql(
        "INSERT INTO IncidentPage (incidentId, pageId, path, before, after, since, observedAt) VALUES (?, ?, '/', '', '', ?, 0)",
      ).run(lastInsertRowid, page, at(n + 1));
    }
  }
  saveCoverageDay(siteId, { day: pacificDate(at(-2)), listed: 1240, indexed: 700, notIndexed: 200 });
  saveCoverageDay(siteId, { day: pacificDate(at(27)), listed: 1250, indexed: 840, notIndexed: 160 });
  return month;
}

test("a report is branded, printed, mailed, and shared until its link is revoked", async ({ page, app, signInAs }) => {
  test.setTimeout(300_000);
  const address = { origin: "https://bakery.test", url: "https://bakery.test/", homePath: "/" };
  const { id } = await ensureSite(address, { name: "Millrace Bakery" });
  async function look(name) {
    await expect(page.locator("x-injected")).toHaveCount(0);
    for (const width of [390, 1280]) {
      await page.setViewportSize({ width, height: 900 });
      await expectAccessible(page);
    }
    await screenshot(page, `report-${name}`);
  }
  async function expectPrinted(name, pages) {
    const folder = process.env.MAPWRIGHT_SCREENSHOTS;
    for (const format of ["A4", "Letter"]) {
      const pdf = await page.pdf({
        format,
        displayHeaderFooter: true,
        path: folder && path.join(folder, `report-${name}-${format}.pdf`),
      });
      expect.soft(pdf.toString("latin1").match(/\/Type\s*\/Page\b/g), `${name} on ${format}`).toHaveLength(pages);
    }
  }

  await page.goto(`/sites/${id}/report`);
  await expect(page.getByRole("article").getByText("Not known", { exact: true })).toHaveCount(5);
  await expect(page.getByRole("link", { name: "Set one up" })).toBeVisible();
  await look("empty");
  await expectPrinted("empty", 1);

  await page.getByRole("link", { name: "Add your agency's name and logo" }).click();
  await page.getByRole("textbox", { name: "Agency name" }).fill("Northlight Digital");
  for (const [buffer, says] of [
    [Buffer.from("<svg/>"), "not a PNG, JPEG or WebP"],
    [pngLogo(), "Settings saved."],
  ]) {
    await page.getByLabel("Logo", { exact: true }).setInputFiles({ name: "logo.png", mimeType: "image/png", buffer });
    await page.getByRole("button", { name: "Save Changes" }).click();
    await expect(notice(page)).toContainText(says);
  }
  await look("agency");

  const mail = await startMailServer();
  try {
    await saveMailSettings(mail.settings, "right");
    mail.rules.unknown.add("bob@client.test");
    const month = fillLastMonth(id);
    await signInAs("editor", [id]);
    await page.goto(`/sites/${id}/report?month=${month.key}`);
    await expect(page.getByRole("article")).toContainText("84% were indexed: 840 of 1,000 pages. That is up 6 points");
    await page.getByRole("textbox", { name: "Recipients" }).fill("ann@client.test\nBob <bob@client.test>");
    await page.getByRole("button", { name: "Save Recipients" }).click();
    await page.getByRole("button", { name: "Send Now" }).click();
    await page.getByRole("button", { name: "Send", exact: true }).click();
    await expect(notice(page)).toContainText("took the report for ann@client.test.");
    await expect(page.getByRole("listitem").filter({ hasText: "bob@client.test" })).toContainText("Not sent");
  } finally {
    mail.close();
  }
  await page.getByRole("button", { name: "Create Link" }).click();
  const link = await page.getByText(/\/r\/[\w-]{43}$/).textContent();
  await look("full");
  await expectPrinted("full", 2);

  await signInAs("viewer", [id]);
  await page.reload();
  await expect(page.getByText("ann@client.test")).toBeVisible();
  await expect(page.getByRole("button", { name: /Send|Save|Link/ })).toHaveCount(0);
  expect(await page.content()).not.toContain(link.slice(-43));
  await look("viewer");

  await page.context().clearCookies();
  const response = await page.goto(link);
  expect(response.headers()).toMatchObject({ "referrer-policy": "no-referrer", "cache-control": "private, no-store" });
  expect(await page.locator("img").evaluate((logo) => logo.naturalWidth)).toBe(240);
  await look("link");
  await expectPrinted("link", 2);
  await page.getByRole("link").first().click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("so far");

  await signInAs("editor", [id]);
  await page.goto(`/sites/${id}/report`);
  await page.getByRole("button", { name: "Revoke Link" }).click();
  await page.getByRole("button", { name: "Revoke", exact: true }).click();
  await expect(notice(page)).toContainText("The link no longer works.");
  expect((await page.goto(link)).status()).toBe(404);
  expect(app.output()).not.toContain(link.slice(-43));

  const { html } = await PostalMime.parse(mail.sources[0]);
  await page.setContent(html.replace(/cid:[^"]+/, `data:image/png;base64,${pngLogo().toString("base64")}`));
  await look("mail");
});
