import { expect } from "@playwright/test";
import { beginCrawl } from "../lib/crawl/crawls";
import { runCrawl } from "../lib/crawl/run";
import { ensureSite, getSite } from "../lib/sites/site";
import { parseSiteAddress } from "../lib/urls/address";
import { expectAccessible, notice, openSettings, screenshot, test } from "./support/browser";

const MARKUP = '<img src=x onerror="throw Error()">';

function page(title, main, links = []) {
  return `<!doctype html><title>${title}</title><meta property="article:modified_time" content="2024-03-05T10:00:00Z">
    <nav>${links.map((path) => `<a href="${path}">Menu</a>`).join("")}</nav><main><h1>${title}</h1>${main}</main>`;
}

const ferry = (weather) =>
  page(
    "Ferry times",
    `<p class="weather">On the river today: ${weather}</p><h2>Timetable</h2>
    <div class="times"><p>The ferry leaves the <a href="/">harbour</a> at six, and rests on Sunday.</p></div>`,
  );

async function harbour(serve) {
  const pages = {
    "/": page("Harbour", "<p>Welcome.</p>", ["/ferry", "/fares", "/regatta"]),
    "/ferry": ferry("sunny"),
    "/fares": page("Fares", "<p>A return ticket costs €19.90 for adults.</p>"),
    "/regatta": page("Regatta", "<p>In May.</p>"),
  };
  const origin = await serve((request, response) => {
    response.writeHead(request.url in pages ? 200 : 404, { "content-type": "text/html; charset=utf-8" });
    response.end(pages[request.url]);
  });
  const { id } = await ensureSite(parseSiteAddress(origin), { name: "Harbour", allowPrivate: true });
  const crawl = async () => runCrawl(getSite(id), await beginCrawl(getSite(id), { kind: "full" }), {});
  await crawl();
  return { id, pages, crawl };
}

async function look(browser, name) {
  await expectAccessible(browser);
  await screenshot(browser, name);
}

test("an editor reads a crawl's changes, dismisses one and sets a date", async ({ page: browser, serve, signInAs }) => {
  const { id, pages, crawl } = await harbour(serve);
  await signInAs("editor", [id]);
  await browser.goto(`/sites/${id}/changes`);
  await expect(browser.getByRole("heading", { name: "No changes yet" })).toBeVisible();
  await look(browser, "changes-empty");

  delete pages["/regatta"];
  pages["/"] = page("Harbour", "<p>Welcome.</p>", ["/ferry", "/fares", "/café"]);
  pages["/caf%C3%A9"] = page("Café", "<p>Now open.</p>");
  pages["/ferry"] = ferry("rainy");
  pages["/fares"] = page("Fares", `<p>A return ticket costs €18.90 for adults. ${MARKUP.replace("<", "&lt;")}</p>`);
  await crawl();
  await browser.reload();
  const row = (text) => browser.getByRole("row").filter({ hasText: text });
  await expect(row("/fares").locator("dt:text-is('Before') + dd").getByRole("deletion")).toHaveText("19.90");
  await expect(row("/fares")).toContainText(MARKUP);
  await expect(row("/café")).toContainText("New");
  await look(browser, "changes");
  await browser.getByRole("link", { name: "Last month" }).click();
  await expect(browser.getByText("No such change was found on these days.")).toBeVisible();
  await browser.getByLabel("To", { exact: true }).fill("2999-01-01");
  await browser.getByRole("button", { name: "Show", exact: true }).click();
  await expect(row("/café")).toBeVisible();
  await browser.getByRole("searchbox").fill("FARES");
  await browser.getByRole("button", { name: "Search Changes" }).click();
  await expect(row("/café")).toHaveCount(0);
  const exported = await browser.request.get(
    await browser.getByRole("link", { name: "Export CSV" }).getAttribute("href"),
  );
  expect((await exported.text()).trim().split("\r\n")).toEqual([
    expect.any(String),
    expect.stringMatching(/\/fares.*19\.90/),
  ]);
  await browser.getByRole("searchbox").fill("");
  await browser.getByRole("button", { name: "Search Changes" }).click();
  await expect(row("/café")).toBeVisible();
  await browser.getByRole("link", { name: /^Removed/ }).click();
  await expect(browser).toHaveURL(/to=2999-01-01.*status=removed/);
  await expect(row("/fares")).toHaveCount(0);
  await expect(row("/regatta")).toContainText("no such page");
  await browser.getByRole("link", { name: /^Changed/ }).click();
  await browser.getByRole("link", { name: "/ferry" }).click();

  const history = browser
    .locator("section")
    .filter({ has: browser.getByRole("heading", { name: "Date and history" }) });
  const date = history.getByRole("definition").first();
  await expect(history.getByRole("insertion")).toHaveText("rainy");
  await expect(history).toContainText("From the crawl that saw the change");
  await look(browser, "page-history");
  await history.getByRole("button", { name: "This was not a real change" }).click();
  await expect(date).toContainText("5 Mar 2024");
  await notice(browser).getByRole("button", { name: "Undo" }).click();
  await expect(date).not.toContainText("2024");
  await history.getByRole("button", { name: "This was not a real change" }).click();
  await expect(history).toContainText("Changes to 1 part of this page don't count");
  pages["/ferry"] = ferry("foggy");
  await crawl();
  await browser.reload();
  await expect(date).toContainText("5 Mar 2024");

  await history.getByText("Set the date yourself").click();
  await history.getByLabel("Last changed on").fill("2199-01-01T00:00");
  await history.getByRole("button", { name: "Set Date" }).click();
  await expect(history).toContainText("That is in the future");
  await history.getByLabel("Last changed on").fill("2024-06-01T08:30");
  await history.getByRole("button", { name: "Set Date" }).click();
  await expect(date).toContainText("1 Jun 2024, 08:30");
  await look(browser, "page-history-edited");

  await signInAs("viewer", [id]);
  await browser.goto(`/sites/${id}/changes`);
  await expect(browser.getByText("found no changes")).toBeVisible();
  await browser.getByRole("link", { name: "/fares" }).click();
  await expect(history.getByRole("deletion")).toBeVisible();
  await expect(history.getByRole("button")).toHaveCount(0);
});

test("selectors are previewed before they are saved", async ({ page: browser, serve }) => {
  const { id } = await harbour(serve);
  const dates = await openSettings(browser, id, "dates");
  const press = (name) => dates.getByRole("button", { name, exact: true }).click();
  const read = browser.getByRole("region", { name: "Title and content" });

  await browser.getByLabel("Parts to ignore").fill(".weather\np:hover");
  await press("Save Changes");
  await expect(browser.getByLabel("Parts to ignore")).toHaveAccessibleDescription(/“:hover” cannot be used/);
  await browser.getByLabel("Parts to ignore").fill(".weather");
  await browser.getByLabel("Page to preview").fill("/absent");
  await press("Preview");
  await expect(browser.getByLabel("Page to preview")).toHaveAccessibleDescription(/returned status code 404/);

  await browser.getByLabel("Page to preview").fill("/ferry");
  await browser.getByLabel("Main content").fill(".misspelt");
  await press("Preview");
  await expect(browser.getByText("names nothing on this page")).toBeVisible();
  await expect(read).toContainText("Timetable");
  await expect(read).not.toContainText("sunny");
  await look(browser, "date-settings");
  await browser.getByLabel("Main content").fill(".times");
  await press("Preview");
  await expect(read).not.toContainText("Timetable");
  await expect(browser.getByText("names nothing on this page")).toHaveCount(0);
  expect(getSite(id).settings.dates.contentSelector).toBe("");

  await browser.getByLabel(/^Trust a date/).check();
  await press("Save Changes");
  await expect(notice(browser)).toContainText("Settings saved");
  expect(getSite(id).settings.dates).toEqual({
    contentSelector: ".times",
    ignoreSelectors: [".weather"],
    trustSharedDates: true,
  });
});
