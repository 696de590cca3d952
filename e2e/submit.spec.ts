import { expect } from "@playwright/test";
import { requestPublish } from "../lib/pipeline/requests";
import { trySample } from "../lib/sample/sample";
import { hubStandIn } from "../lib/sample/stand-ins/hub";
import { indexNowStandIn } from "../lib/sample/stand-ins/indexnow";
import { getSite } from "../lib/sites/site";
import { siteWork } from "../lib/status/work";
import { verdictCounts } from "../lib/store/pages/counts";
import { setServiceAddresses } from "../lib/submit/engines/change-endpoints";
import { googleStandIn } from "./engines/google";
import { EDITOR, GOOGLE_ACCOUNT, website } from "./engines/website";
import { expectAccessible, expectReadOnly, notice, screenshot, test } from "./support/browser";

// The engines' addresses and the sample site belong to the whole installation.
test.use({ ownServer: true });

const button = (page, name) => page.getByRole("button", { name, exact: true });
const plan = (page) => page.getByRole("table", { name: "Search engines" });
const idle = (siteId) => expect.poll(() => siteWork(siteId).busy).toBe(false);

async function pressSubmit(page, siteId, words = "Submit has started") {
  await expect(button(page, "Submit")).toBeEnabled();
  await button(page, "Submit").click();
  await expect(notice(page)).toContainText(words);
  await idle(siteId);
}

async function look(page, name) {
  await expectAccessible(page);
  await screenshot(page, name);
}

test("one edited page of the sample site goes out once, with its sitemap and the two feeds", async ({
  page,
  serve,
}) => {
  const id = await trySample(EDITOR);
  await expect.poll(() => verdictCounts(id).listed ?? 0).toBeGreaterThan(0);
  await idle(id);
  await requestPublish(id, EDITOR);
  await idle(id);
  const root = getSite(id).url;
  const google = googleStandIn({ account: GOOGLE_ACCOUNT, properties: {} });

  await test.step("an administrator sets up Search Console", async () => {
    await page.goto("/settings/engines?open=endpoints");
    await page.getByRole("textbox", { name: "Google Search Console" }).fill(await serve(google.handle));
    await page.getByRole("checkbox", { name: /for Google Search Console/ }).check();
    await button(page, "Save Changes").click();
    await expect(notice(page)).toContainText("Settings saved.");

    await page.goto(`/sites/${id}/submit`);
    await page.getByRole("link", { name: "Set Up Google Search Console" }).click();
    await expect(page.getByLabel("Key file")).toBeVisible();
    await page.getByText("Advanced").click();
    await page.getByLabel("Or the key's text").fill('{"web": {}}');
    await button(page, "Add Account").click();
    await expect(notice(page)).toContainText("not the key of a service account");
    await look(page, "engine-account");
    const buffer = Buffer.from(GOOGLE_ACCOUNT.file);
    await page.getByLabel("Key file").setInputFiles({ name: "key.json", mimeType: "application/json", buffer });
    await button(page, "Add Account").click();
    await expect(page.getByText(`does not list ${root}`)).toBeVisible();
    await look(page, "engine-not-listed");

    google.state.properties = { [root]: "siteFullUser", "https://another-client.example/": "siteOwner" };
    await page.getByRole("link", { name: "Try Again" }).click();
    await expect(page.getByRole("radio")).toHaveCount(1);
    await look(page, "engine-property");
    await button(page, "Turn On").click();
    await page
      .getByRole("row", { name: /^Google/ })
      .getByRole("button", { name: "Test Connection" })
      .click();
    await expect(notice(page)).toContainText("The connection works");
    await look(page, "engines");
    await page.goto("/settings/engines");
    await look(page, "engine-settings");
    expect(await page.content()).not.toContain("PRIVATE KEY");
  });

  async function sent() {
    const { indexNow, hub } = await (await fetch(`${root}stand-ins/received.json`)).json();
    return [indexNow.flatMap(({ urls }) => urls), hub.flatMap(({ feeds }) => feeds), [...google.submitted]];
  }
  /** What IndexNow, the hub and Google each got. */
  async function sentBy(work) {
    const before = await sent();
    await work();
    return (await sent()).map((urls, at) => urls.slice(before[at].length).map((url) => url.replace(root, "/")));
  }

  await page.goto(`/sites/${id}/submit`);
  await expect(plan(page)).toContainText("IndexNow (stand-in)");
  await look(page, "submit-first");
  const feeds = ["/rss.xml", "/atom.xml"];
  expect(await sentBy(() => pressSubmit(page, id))).toEqual([["/"], feeds, expect.arrayContaining(["/sitemap.xml"])]);
  await expect(page.getByRole("button", { name: /Submit the Other \d+ URLs/ })).toBeVisible();
  await look(page, "submit-offer");
  await button(page, "Only changes").click();
  await expect(notice(page)).toContainText("Only changes will be submitted");

  const { liveVersion } = getSite(id);
  await page.goto(`/sites/${id}/sample?path=/about/`);
  await page.getByRole("textbox", { name: "Text" }).fill("We now bake on Sundays too.");
  await button(page, "Save Page").click();
  await expect.poll(() => getSite(id).liveVersion).toBeGreaterThan(liveVersion);
  await idle(id);

  await page.goto(`/sites/${id}/submit`);
  await plan(page).getByText("1 URL", { exact: true }).click();
  await expect(plan(page).getByText("/about/ (changed)")).toBeVisible();
  expect(await sentBy(() => pressSubmit(page, id))).toEqual([["/about/"], feeds, ["/sitemap-pages-1.xml", "/rss.xml"]]);
  await expect(plan(page).getByText("Nothing new")).toHaveCount(3);
  expect(await sentBy(() => pressSubmit(page, id, "Nothing new"))).toEqual([[], [], []]);

  await button(page, "Ask Again").click();
  await expect(page.getByRole("table", { name: "What the engines report" })).toContainText("Not read yet");
  await look(page, "submit-done");

  await page.goto(`/sites/${id}/urls?s=/about/`);
  await page.getByRole("table").getByRole("link").filter({ hasText: "/about/" }).first().click();
  await expect(page.getByRole("table", { name: "Submissions" })).toContainText("That it changed");
  await expect(page.getByRole("table", { name: "Submissions" })).toContainText("Of its sitemap, sitemap-pages-1.xml");
  await button(page, "Inspect in Google").click();
  await expect(page.getByRole("status", { name: "Notices" })).toContainText("Submitted and indexed");
  await expect(page.getByText(/1,9\d\d inspections left today/)).toBeVisible();
  await look(page, "url-submissions");
});

test("a missing key file, a private ping URL and a refusal each say what to do", async ({ page, serve, signInAs }) => {
  const web = await website(serve);
  const here = `/sites/${web.id}`;
  await page.goto(`${here}/submit`);
  await screenshot(page, "submit-empty");
  await expect(button(page, "Submit")).toHaveCount(0);
  await expect(page.getByText("never announced to a public engine")).toBeVisible();
  await page.getByText("Advanced").click();
  const form = page.getByRole("form", { name: "New ping URL" });
  await form.getByRole("textbox", { name: "URL" }).fill(`${web.origin}/ping`);
  await button(form, "Add ping URL").click();
  await expect(form).toContainText("not on the public web");
  await look(page, "engines-empty");

  const [indexNow, ping] = [await web.on.indexnow(), await web.on.ping("?key=ping-secret-1", "another-key")];
  const key = web.site().indexNowKey;
  web.overrides.set(`/${key}.txt`, null);
  ping.failNext({ status: 403, body: "<script>alert('ping-secret-1')</script>" });
  await page.goto(`${here}/submit?open=advanced`);
  await button(page, "Submit Everything Again").click();
  await button(page, "Submit Everything").click();
  await expect(page.getByRole("link", { name: `${web.root}${key}.txt` })).toBeVisible();
  await expect(plan(page)).toContainText("Refused");
  expect(await (await page.request.get(`${here}/submit/key-file`)).text()).toBe(key);
  await look(page, "submit-trouble");

  web.overrides.clear();
  await button(page, "Check Again").click();
  await plan(page)
    .getByRole("link", { name: /^Received/ })
    .click();
  expect(web.local(indexNow.received[0].urls)).toEqual(["/", "/about", "/prices"]);
  await page.getByRole("link", { name: "3 pages" }).click();
  await expect(page.getByRole("table", { name: "URLs" })).toContainText("/prices");
  await look(page, "submission-urls");

  await page.getByRole("link", { name: "Submission Log" }).click();
  await expect(page.getByRole("heading", { name: "Submission Log" })).toBeVisible();
  await look(page, "submissions");
  await page.getByRole("link", { name: /^Refused/ }).click();
  await expect(page.getByRole("link", { name: "3 pages" })).toBeHidden();
  await page.getByRole("link", { name: "Sitemap sitemap.xml" }).click();
  await expect(page.getByText("<script>alert('[hidden]')</script>")).toBeVisible();
  expect(await page.content()).not.toContain("ping-secret-1");
  await screenshot(page, "submission");

  await signInAs("editor", [web.id]);
  await page.goto(`${here}/submit`);
  await expect(button(page, "Test Connection")).toHaveCount(2);
  await expect(page.getByText(/Add a ping URL|^Remove$/)).toHaveCount(0);
  expect(await page.content()).not.toContain("ping-secret-1");
  expect((await page.goto(`${here}/submit/bing`)).status()).toBe(404);

  await signInAs("viewer", [web.id]);
  await page.goto(`${here}/submit`);
  await expect(plan(page).getByRole("row", { name: /^IndexNow/ })).toContainText("Up to date");
  await expectReadOnly(page);
  await look(page, "submit-viewer");
});

test("an editor turns IndexNow and WebSub on and submits, with no publication in between", async ({
  page,
  serve,
  signInAs,
}) => {
  const web = await website(serve);
  const [indexNow, hub] = [indexNowStandIn, hubStandIn].map((create) => create({ origins: () => [web.origin] }));
  const at = async ({ handle }) => ({ address: await serve(handle), allowPrivate: true });
  await setServiceAddresses({ indexnow: await at(indexNow), websub: await at(hub) }, EDITOR);
  await signInAs("editor", [web.id]);
  await page.goto(`/sites/${web.id}/submit`);
  await screenshot(page, "submit-offered");
  await button(page, "Turn On IndexNow and WebSub").click();
  await pressSubmit(page, web.id);
  await page.getByRole("button", { name: "Submit the Other 2 URLs" }).click();
  await expect(notice(page)).toContainText("on their way");
  await expect.poll(() => indexNow.received.length).toBe(2);
  await idle(web.id);
  expect(indexNow.received.map(({ status, urls }) => [status, ...web.local(urls)])).toEqual([
    [200, "/"],
    [200, "/about", "/prices"],
  ]);
  expect(hub.received.map(({ status }) => status)).toEqual([204, 204]);

  const row = plan(page).getByRole("row", { name: /^IndexNow/ });
  await button(row, "Turn Off").click();
  await expect(row.getByText("Off", { exact: true })).toBeVisible();
  await row.getByRole("button", { name: /^Turn On/ }).click();
  await expect(row).toContainText("Up to date");
});
