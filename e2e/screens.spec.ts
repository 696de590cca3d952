import { expect, type Page } from "@playwright/test";
import { createInvitation } from "../lib/auth/invitations";
import { createAccount } from "./support/accounts";
import { brokenSite, emptySite, fullSite } from "./support/agency";
import { expectAccessible, screenshot, test } from "./support/browser";
import { entryFiles, routeOf } from "./support/entry-points";

test.use({ ownServer: true });
test.setTimeout(1_200_000);

/** Only for visitors who are not signed in: sign-in.spec.ts checks them. */
const SIGNED_OUT = ["/setup", "/sign-in"];
const SAMPLE_WORDS = /millrace|sourdough|\/breads\//i;
/** Editors know other words for these. */
const OUR_OWN_WORDS =
  /.{0,30}\b(the guard|receipts?|re-dated|left out|needs attention|URLs? listed|(site|web|public|its) address)\b.{0,30}/i;

const ROUTES = entryFiles.page.map(routeOf);
// Fixed paths first, so that /sites/new is not taken for a site, nor a download for a screen.
const ALL_ROUTES = [...ROUTES, ...entryFiles.route.map(routeOf)].sort(
  (a, b) => a.split("[").length - b.split("[").length,
);
const routeFor = (href: string) =>
  ALL_ROUTES.find((route) => new RegExp(`^${route.replace(/\[.+?\]/g, "[^/]+")}([?#]|$)`).test(href));

async function check(page: Page, address: string, name: string) {
  const response = await page.goto(address);
  expect.soft(response.status(), address).toBe(200);
  await expect(page.locator("[data-loading]")).toHaveCount(0);
  await expect.soft(page.getByRole("heading", { level: 1 }), address).toHaveCount(1);
  await expect.soft(page.locator("x-injected"), address).toHaveCount(0);
  expect.soft(OUR_OWN_WORDS.exec(await page.getByRole("main").textContent())?.[0], address).toBeUndefined();
  for (const width of [390, 1280]) {
    await page.setViewportSize({ width, height: 900 });
    await expectAccessible(page);
  }
  await screenshot(page, name.replace(/\W+/g, "-"));
}

const linksIn = (html: string) =>
  [...html.matchAll(/<a [^>]*href="(\/[^"]*)"/g)].map(([, href]) => href.replaceAll("&amp;", "&"));

/** Adds each screen that a link leads to, from the screens known so far. */
async function followLinks(page: Page, addresses: Map<string, string>, wanted: string[]) {
  for (const address of addresses.values()) {
    for (const href of linksIn(await (await page.request.get(address)).text())) {
      const route = routeFor(href);
      if (wanted.includes(route) && !addresses.has(route)) addresses.set(route, href);
    }
  }
  return addresses;
}

/** An address for each screen: by its route where that is enough, else from a link on a screen already found. */
async function findScreens(page: Page, { id, importId }) {
  const wanted = ROUTES.filter((route) => !SIGNED_OUT.includes(route));
  const addresses = new Map(
    wanted
      .map((route) => [route, route.replace("[siteId]", id)] as const)
      .filter(([, address]) => !address.includes("[")),
  );
  addresses.set("/invitation/[token]", `/invitation/${await createInvitation((await createAccount("viewer")).id)}`);
  addresses.set("/sites/[siteId]/import/[importId]", `/sites/${id}/import/${importId}`);
  addresses.set("/sites/[siteId]/check", `/sites/${id}/check?robots=open&url=/`);
  addresses.set("/sites/[siteId]/submit/[kind]", `/sites/${id}/submit/google`);
  addresses.set("/sites/[siteId]/health/[topic]", `/sites/${id}/health/broken-links`);
  await followLinks(page, addresses, wanted);
  expect
    .soft(
      wanted.filter((route) => !addresses.has(route)),
      "screens that no link led to",
    )
    .toEqual([]);
  return addresses;
}

/** The screens that links lead to from a site's overview. */
function screensOfSite(page: Page, siteId: number) {
  const ofSite = ROUTES.filter((route) => route.startsWith("/sites/[siteId]"));
  return followLinks(page, new Map([["/sites/[siteId]", `/sites/${siteId}`]]), ofSite);
}

test("among 30 sites, every screen is accessible at both widths, and shows markup as text", async ({ page, serve }) => {
  const [full, broken] = await Promise.all([fullSite(), brokenSite(serve)]);
  for (let n = 3; n <= 30; n++) await emptySite(`https://client-${n}.test`);
  for (const [route, address] of await findScreens(page, full)) await check(page, address, `full${route}`);
  for (const [route, address] of await screensOfSite(page, broken)) await check(page, address, `error${route}`);
});

test("a new site's screens are accessible too, and its editor finds nothing of another's", async ({
  page,
  serve,
  signInAs,
}) => {
  const full = await fullSite();
  const addresses = await findScreens(page, full);
  const empty = await emptySite(await serve((_, response) => response.writeHead(404).end()));
  await signInAs("editor", [empty]);
  for (const [route, address] of addresses) {
    // Under their own site, the other's page, version and submission ids must lead nowhere either.
    const disguised = address.replace(`/sites/${full.id}`, `/sites/${empty}`);
    for (const tried of new Set([address, disguised])) {
      const response = await page.request.get(tried);
      expect.soft(SAMPLE_WORDS.exec(await response.text())?.[0], tried).toBeUndefined();
      expect.soft(response.status(), tried).toBeLessThan(500);
      if (response.ok() && tried !== address) await check(page, tried, `empty${route}`);
    }
  }
});

test("a viewer meets no form that is switched off, and no link that is closed to them", async ({
  page,
  serve,
  signInAs,
}) => {
  const ids = await Promise.all([fullSite().then(({ id }) => id), brokenSite(serve)]);
  await signInAs("viewer", ids);
  for (const id of ids) {
    // A screen that only an editor may open is among these if a link leads to it.
    for (const [route, address] of await screensOfSite(page, id)) {
      expect.soft((await page.goto(address)).status(), address).toBe(200);
      await expect(page.locator("[data-loading]")).toHaveCount(0);
      await expect
        .soft(
          page.getByRole("main").locator(":is(input, select, textarea, button:not([aria-label$=page])):disabled"),
          address,
        )
        .toHaveCount(0, { timeout: 2000 });
      await screenshot(page, `viewer-${id}${route}`.replace(/\W+/g, "-"));
    }
  }
});
