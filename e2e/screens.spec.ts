import { expect, type Page } from "@playwright/test";
import { COMMAND_LINE } from "../lib/activity/record";
import { createInvitation } from "../lib/auth/invitations";
import { auditSite } from "../lib/health/audit";
import { addPages } from "../lib/pages/add";
import { saveImport } from "../lib/pages/import/imports";
import { reviewList } from "../lib/pages/import/review";
import { addRule } from "../lib/pages/rules/rules";
import { requestCrawl, requestPublish, requestSubmit } from "../lib/pipeline/requests";
import { startCheck } from "../lib/redirects/checks";
import { writeSamplePage } from "../lib/sample/pages";
import { trySample } from "../lib/sample/sample";
import { ensureSite, getSite } from "../lib/sites/site";
import { siteWork } from "../lib/status/work";
import { sql } from "../lib/store/database/sql";
import { recordHarm } from "../lib/store/monitor/incident-pages";
import { incidentFor, openIncident } from "../lib/store/monitor/incidents";
import { findPageId } from "../lib/store/pages/pages";
import { listChecks } from "../lib/store/redirects/checks";
import { write } from "../lib/store/transaction";
import { normalizePath } from "../lib/urls/identity";
import { createAccount } from "./support/accounts";
import { expectAccessible, screenshot, test } from "./support/browser";
import { entryFiles, routeOf } from "./support/entry-points";
import { until } from "./support/program.mjs";

test.use({ ownServer: true });
test.setTimeout(1_200_000);

/** Only for visitors who are not signed in: sign-in.spec.ts checks them. */
const SIGNED_OUT = ["/setup", "/sign-in"];
const SAMPLE_WORDS = /millrace|sourdough|\/breads\//i;

const MARKUP = `"'></title><x-injected onmouseover="throw 1">&amp;`;

const ROUTES = entryFiles.page.map(routeOf);
// Fixed paths first, so that /sites/new is not taken for a site, nor a download for a screen.
const ALL_ROUTES = [...ROUTES, ...entryFiles.route.map(routeOf)].sort(
  (a, b) => a.split("[").length - b.split("[").length,
);
const routeFor = (href: string) =>
  ALL_ROUTES.find((route) => new RegExp(`^${route.replace(/\[.+?\]/g, "[^/]+")}([?#]|$)`).test(href));

/** The sample site, published and submitted twice, with markup in its name, a title, a text, an address and a rule. */
async function fullSite() {
  const id = await trySample(COMMAND_LINE);
  const finish = async (...requests) => {
    for (const request of requests) {
      await request(id, COMMAND_LINE);
      await until(request.name, () => !siteWork(id).busy);
    }
  };
  await until("the crawl", () => sql("SELECT 1 FROM Crawl WHERE state = 'finished'").get() && !siteWork(id).busy);
  await finish(requestPublish, requestSubmit);
  sql("UPDATE Site SET name = ? WHERE id = ?").run(`Millrace ${MARKUP}`, id);
  const site = getSite(id);
  await writeSamplePage(site, { path: "/", title: MARKUP, text: MARKUP });
  await addPages(site, [{ path: normalizePath(`/a${MARKUP}`) }]);
  await addRule(site, { pattern: `/b${MARKUP}*`, action: "exclude", note: MARKUP }, COMMAND_LINE);
  await finish(requestCrawl, requestSubmit);
  const harm = { pageId: findPageId(id, normalizePath(`/a${MARKUP}`)), before: MARKUP, after: MARKUP, at: Date.now() };
  await write(() => {
    recordHarm(id, "noindex", harm);
    openIncident(incidentFor(id, "noindex", harm.at));
  });
  await auditSite(site);
  const list = Buffer.from(`/breads/rye/
/c${MARKUP}
https://elsewhere.test/
`);
  await startCheck(site, { source: { kind: "list", name: MARKUP, bytes: list }, samePath: true }, COMMAND_LINE);
  await until("the migration check", () => listChecks(id)[0].finishedAt);
  return { full: id, importId: await saveImport(id, "add", MARKUP, await reviewList(site, "add", list)) };
}

async function check(page: Page, address: string, name: string) {
  const response = await page.goto(address);
  expect.soft(response.status(), address).toBe(200);
  await expect(page.locator("[data-loading]")).toHaveCount(0);
  await expect.soft(page.getByRole("heading", { level: 1 }), address).toHaveCount(1);
  await expect.soft(page.locator("x-injected"), address).toHaveCount(0);
  for (const width of [390, 1440]) {
    await page.setViewportSize({ width, height: 900 });
    await expectAccessible(page);
  }
  await screenshot(page, name.replace(/\W+/g, "-"));
}

/** An address for each screen: by its route where that is enough, else from a link on a screen already found. */
async function findScreens(page: Page, { full, importId }) {
  const wanted = ROUTES.filter((route) => !SIGNED_OUT.includes(route));
  const addresses = new Map(
    wanted
      .map((route) => [route, route.replace("[siteId]", full)] as const)
      .filter(([, address]) => !address.includes("[")),
  );
  addresses.set("/invitation/[token]", `/invitation/${await createInvitation((await createAccount("viewer")).id)}`);
  addresses.set("/sites/[siteId]/import/[importId]", `/sites/${full}/import/${importId}`);
  addresses.set("/sites/[siteId]/check", `/sites/${full}/check?robots=open&url=/`);
  addresses.set("/sites/[siteId]/submit/[kind]", `/sites/${full}/submit/google`);
  addresses.set("/sites/[siteId]/health/[topic]", `/sites/${full}/health/broken-links`);
  for (const address of addresses.values()) {
    const html = await (await page.request.get(address)).text();
    for (const [, href] of html.matchAll(/<a [^>]*href="(\/[^"]*)"/g)) {
      const route = routeFor(href);
      if (wanted.includes(route) && !addresses.has(route)) addresses.set(route, href.replaceAll("&amp;", "&"));
    }
  }
  expect
    .soft(
      wanted.filter((route) => !addresses.has(route)),
      "screens that no link led to",
    )
    .toEqual([]);
  return addresses;
}

test("every screen is accessible at both widths, and shows markup as text", async ({ page }) => {
  for (const [route, address] of await findScreens(page, await fullSite())) await check(page, address, `full${route}`);
});

test("a new site's screens are accessible too, and its editor finds nothing of another's", async ({
  page,
  signInAs,
}) => {
  const seeded = await fullSite();
  const addresses = await findScreens(page, seeded);
  const empty = (await ensureSite({ origin: "https://empty.test", url: "https://empty.test/", homePath: "/" })).id;
  await signInAs("editor", [empty]);
  for (const [route, address] of addresses) {
    // Under their own site, the other's page, version and receipt ids must lead nowhere either.
    const disguised = address.replace(`/sites/${seeded.full}`, `/sites/${empty}`);
    for (const tried of new Set([address, disguised])) {
      const response = await page.request.get(tried);
      expect.soft(SAMPLE_WORDS.exec(await response.text())?.[0], tried).toBeUndefined();
      expect.soft(response.status(), tried).toBeLessThan(500);
      if (response.ok() && tried !== address) await check(page, tried, `empty${route}`);
    }
  }
});
