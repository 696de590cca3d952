import fs from "node:fs";
import { expect, type Page } from "@playwright/test";
import { getDelivery } from "../lib/deliver/delivery";
import { deliveryState } from "../lib/deliver/state";
import { addSite } from "../lib/pipeline/add-site";
import { requestLiveCheck, requestPublish } from "../lib/pipeline/requests";
import { indexNowStandIn } from "../lib/sample/stand-ins/indexnow";
import { getSite } from "../lib/sites/site";
import { siteWork } from "../lib/status/work";
import { lastFinishedCrawl } from "../lib/store/crawl/crawls";
import { findPairing } from "../lib/store/deliver/wordpress-pairings";
import { readChoice } from "../lib/store/pages/choices";
import { setServiceAddresses } from "../lib/submit/engines/change-endpoints";
import { createPairingCode, unpair } from "../lib/wordpress/pairing";
import { EDITOR } from "./engines/website";
import { test as base, expectAccessible, screenshot } from "./support/browser";
import { ADMIN, hasWordPress, startWordPress } from "./support/servers/wordpress.mjs";

const test = base.extend({
  wordPress: async ({ browserName: _ }, use) => {
    let site: Awaited<ReturnType<typeof startWordPress>>;
    await use(async (options) => {
      site = await startWordPress(options);
      return site;
    });
    const errors = site?.pluginErrors();
    await site?.stop();
    expect(errors, "PHP's notices").toEqual([]);
  },
});
test.use({ ownServer: { env: { MAPWRIGHT_LOG: "debug" } } });
test.skip(!hasWordPress, "Needs Debian's WordPress: see docs/contributing.md.");

const PLUGIN = "'mapwright/mapwright.php'";
const TEXT_FILES = ["sitemap-pages-1.xml", "sitemap.txt", "sitemap.html", "rss.xml", "atom.xml", "llms.txt"];

const button = (within, name: string) => within.getByRole("button", { name, exact: true }).first();
const link = (within, name: string) => within.getByRole("link", { name, exact: true }).first();
const guide = (page: Page) => page.getByRole("region", { name: "Set-up" });
const soon = (read) => expect.poll(read, { timeout: 90_000, intervals: [250] });
const get = (url: string, headers = {}) => fetch(url, { redirect: "manual", headers });
const text = async (url: string) => (await get(url)).text();
const answer = (url: string) =>
  get(url).then(({ status, headers }) => `${status} ${headers.get("location") ?? ""}`.trim());
const allFiles = async (root: string) => (await Promise.all(TEXT_FILES.map((name) => text(root + name)))).join("\n");
const post = (slug: string) => `get_page_by_path('${slug}', OBJECT, 'post')->ID`;
const edit = (slug: string, fields: string) => `wp_update_post(['ID' => ${post(slug)}, ${fields}]);`;
const publish = (title: string) =>
  `wp_insert_post(['post_title' => '${title}', 'post_content' => 'All about ${title}.', 'post_status' => 'publish']);`;
/** Signs one message to the plugin, sends it `times` times, and prints the last answer. */
const tellPlugin = (fields: string, times = 1) =>
  `$request = Mapwright\\signed_request(Mapwright\\pairing()['secret'], 'to-plugin', [${fields}]);
  for ($n = 0; $n < ${times}; $n++) $answer = wp_remote_post(Mapwright\\endpoint_url(), $request + ['timeout' => 60]);
  echo $answer['response']['code'], ' ', $answer['body'];`;
const isLive = (id: number) => !siteWork(id).busy && deliveryState(getSite(id)).status === "live";

async function crawledSite(address: string) {
  const { id } = await addSite({ address, allowPrivate: true, folder: new URL(address).pathname }, EDITOR);
  await soon(() => lastFinishedCrawl(id) !== undefined && !siteWork(id).busy).toBe(true);
  return getSite(id);
}

test("one site: from the ZIP to a new post's receipt, and back to WordPress's own sitemap", async ({
  page,
  context,
  app,
  serve,
  wordPress,
}) => {
  test.slow();
  const wp = await wordPress({ posts: 7 });
  const indexNow = indexNowStandIn({ origins: () => [new URL(wp.url).origin] });
  await setServiceAddresses({ indexnow: { address: await serve(indexNow.handle), allowPrivate: true } }, EDITOR);
  const told = () => indexNow.received.filter(({ status }) => status === 200).flatMap(({ urls }) => urls);
  const admin = await context.newPage();
  const openAdmin = (path: string) => admin.goto(`${wp.url}wp-admin/${path}`);
  const sitemap = () => text(`${wp.url}sitemap-pages-1.xml`);
  let id: number;

  await test.step("five clicks from the URL to a verified sitemap", async () => {
    let clicks = 0;
    const click = (control) => control.click().then(() => clicks++);
    await page.goto("/sites/new");
    await page.getByLabel("Site URLs").fill(wp.url);
    // Only a site on a private address needs these two.
    await button(page, "Add Site").click();
    await page.getByLabel("Allow a private address").check();
    await click(button(page, "Add Site"));
    await click(button(guide(page), "Publish"));
    await expect(guide(page)).toContainText("Best for this site: WordPress plugin.");
    id = Number(/\/sites\/(\d+)/.exec(page.url())[1]);
    const [zip] = await Promise.all([page.waitForEvent("download"), click(link(page, "Download the Plugin"))]);
    await click(button(page, "Get Pairing Code"));
    await click(button(page, "Copy pairing code"));
    const code = await page.locator("pre code").filter({ visible: true }).innerText();
    await expectAccessible(page);
    await screenshot(page, "wordpress-offer");

    await admin.request.post(`${wp.url}wp-login.php`, {
      form: { log: ADMIN.user, pwd: ADMIN.password },
      maxRedirects: 0,
    });
    await openAdmin("plugin-install.php?tab=upload");
    const upload = { name: "mapwright.zip", mimeType: "application/zip", buffer: fs.readFileSync(await zip.path()) };
    await admin.locator("#pluginzip").setInputFiles(upload);
    await button(admin, "Install Now").click();
    await link(admin, "Activate Plugin").click();
    await link(admin, "Enter a pairing code").click();
    const unreachable = await serve((request) => request.socket.destroy());
    await admin.getByLabel("Pairing code").fill(`${Buffer.from(unreachable).toString("base64url")}.x`);
    await button(admin, "Pair").click();
    await expect(admin.getByText(/cannot reach Mapwright at http.*SFTP/)).toBeVisible();
    await screenshot(admin, "wordpress-unreachable");
    await admin.getByLabel("Pairing code").fill(` ${code} `);
    await button(admin, "Pair").click();
    await soon(() => getDelivery(getSite(id)).method.kind).toBe("wordpress");
    await soon(() => isLive(id)).toBe(true);
    expect(clicks).toBe(5);
    await expect(guide(page)).toContainText("Verified");
    await page.goto(`/sites/${id}/delivery?open=site`);
    await screenshot(page, "wordpress-paired");
  });

  await test.step("the site serves the files, and the old addresses lead to them", async () => {
    const index = await get(`${wp.url}sitemap.xml`);
    expect(await index.text()).toContain(`<loc>${wp.url}sitemap-pages-1.xml</loc>`);
    expect(index.headers.get("cache-control")).toContain("no-cache");
    expect((await get(index.url, { "if-none-match": index.headers.get("etag") })).status).toBe(304);
    expect((await text(`${wp.url}robots.txt`)).match(/Sitemap: .*/g)).toEqual([`Sitemap: ${wp.url}sitemap.xml`]);
    for (const old of ["wp-sitemap.xml", "wp-sitemap-posts-post-1.xml", "sitemap_index.xml", "post-sitemap.xml"])
      expect(await answer(wp.url + old), old).toBe(`301 ${wp.url}sitemap.xml`);
    expect(await answer(`${wp.url}sitemap-pages-9.xml`)).toBe("404");
  });

  await test.step("a post that is published in the editor reaches the files and an engine", async () => {
    await page.goto(`/sites/${id}/submit`);
    await page.getByRole("button", { name: /^Turn On IndexNow/ }).click();
    await soon(() => text(`${wp.url}${getSite(id).indexNowKey}.txt`)).toContain(getSite(id).indexNowKey);
    await openAdmin("post-new.php");
    await admin.getByRole("button", { name: "Close dialog" }).click();
    await admin.getByRole("textbox", { name: "Add title" }).fill("Fresh news");
    await button(admin, "Publish").click();
    await button(admin.getByRole("region", { name: "Editor publish" }), "Publish").click();
    const started = Date.now();
    await soon(sitemap).toContain(`${wp.url}fresh-news/`);
    const live = Date.now();
    await soon(told).toContain(`${wp.url}fresh-news/`);
    console.log(`From Publish: live in ${live - started} ms, received by the engine in ${Date.now() - started} ms.`);
    expect(await text(`${wp.url}rss.xml`)).toContain("Fresh news");
  });

  await test.step("wp-admin shows the status, and the panel excludes a post", async () => {
    const row = admin.getByRole("row").filter({ hasText: "Fresh news" });
    await soon(() => openAdmin("edit.php").then(() => row.innerText())).toMatch(
      /In sitemap.*Engines told: \d.*Google/s,
    );
    await screenshot(admin, "wordpress-posts");
    await link(row, "“Fresh news” (Edit)").click();
    await admin.getByLabel("Exclude from sitemap").check();
    await screenshot(admin, "wordpress-editor");
    await button(admin, "Update").click();
    await soon(() => readChoice(id, "/fresh-news/").listing).toBe("exclude");
    await soon(sitemap).not.toContain("fresh-news");
    await soon(() => openAdmin("edit.php").then(() => row.innerText())).toContain("An editor excluded this URL.");
    await soon(() => openAdmin("index.php").then(() => admin.locator("#mapwright").innerText())).toMatch(
      /is live.*As of/s,
    );
    await screenshot(admin, "wordpress-dashboard");
    await openAdmin("site-health.php");
    await expect(admin.getByText("Mapwright's sitemap is live")).toBeAttached();
  });

  await test.step("withdrawn text leaves every file while Mapwright is down, and is reported later", async () => {
    const withdrawn = /Story [3-7]|story-[3-7]|tale[3-7]word/;
    expect(await allFiles(wp.url)).toContain("tale7word1");
    const processes = [app.pidOf("dashboard"), app.pidOf("worker")];
    for (const pid of processes) process.kill(pid, "SIGSTOP");
    try {
      await wp.php(
        edit("story-7", "'post_content' => 'Being rewritten.'") +
          edit("story-7", "'post_status' => 'private'") +
          edit("story-6", "'post_password' => 'x'") +
          `wp_trash_post(${post("story-5")}); wp_delete_post(${post("story-4")}, true);` +
          edit("story-3", "'post_name' => 'moved'") +
          edit("moved", "'post_status' => 'draft'") +
          edit("story-2", "'post_name' => 'renamed'"),
      );
      const files = await allFiles(wp.url);
      expect(files).not.toMatch(withdrawn);
      expect(files).toContain("tale1word1");
      expect(await wp.php(tellPlugin("'action' => 'sync', 'saved' => true")), "answered before it syncs").toBe("202 ");
      await soon(() => wp.php("echo get_option('mapwright_sync_error');")).not.toBe("");
      await openAdmin("options-general.php?page=mapwright");
      await expect(admin.getByText("Changes are kept, and will be sent again.")).toBeVisible();
      await screenshot(admin, "wordpress-settings");
    } finally {
      for (const pid of processes) process.kill(pid, "SIGCONT");
    }
    await soon(sitemap).toContain("/renamed/");
    await soon(() => isLive(id)).toBe(true);
    await soon(() => wp.php("echo Mapwright\\Store::summary('report')['count'];")).toBe("0");
    expect(await allFiles(`${app.url}/s/${getSite(id).publicId}/`)).not.toMatch(withdrawn);
    expect(await sitemap()).not.toContain("/story-2/");
    await wp.php(edit("story-7", "'post_status' => 'publish'"));
    await soon(() => text(`${wp.url}rss.xml`)).toContain("Story 7");
  });

  await test.step("a version that is replayed is refused", async () => {
    const live = "'action' => 'switch', 'version' => Mapwright\\Store::get('version', 'live')";
    expect(await wp.php(tellPlugin(live, 2))).toContain("It has had a newer message.");
  });

  await test.step("a staging copy neither serves, reports nor unpairs", async () => {
    const staging = await wp.stagingCopy();
    expect(await answer(`${staging.url}sitemap-pages-1.xml`)).toBe("404");
    expect(await answer(`${staging.url}wp-sitemap.xml`)).toBe("200");
    const { code } = await createPairingCode(getSite(id), EDITOR);
    const printed = await staging.php(`Mapwright\\Store::clear('report'); wp_trash_post(${post("story-1")});
      echo Mapwright\\Store::summary('report')['count'], Mapwright\\pair('${code}')->get_error_code(); Mapwright\\unpair();`);
    expect(printed).toBe("0wordpress-address");
    expect(findPairing(id)).toBeDefined();
  });

  await test.step("another plugin keeps its sitemap, and what is in the way is named", async () => {
    fs.mkdirSync(`${wp.root}/wp-content/mu-plugins`);
    const urlset = `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><url><loc>${wp.url}</loc></url></urlset>`;
    fs.writeFileSync(
      `${wp.root}/wp-content/mu-plugins/seo.php`,
      `<?php add_action('template_redirect', function () {
        if ($_SERVER['REQUEST_URI'] === '/sitemap_index.xml') { status_header(200); header('Content-Type: text/xml'); exit('${urlset}'); }
      }, 99);`,
    );
    fs.writeFileSync(`${wp.root}/llms.txt`, "Ours");
    expect(await answer(`${wp.url}sitemap_index.xml`)).toBe("200");
    await requestLiveCheck(id, EDITOR);
    const settings = () =>
      openAdmin("options-general.php?page=mapwright").then(() => admin.locator(".wrap").innerText());
    await soon(settings).toMatch(/A real file, llms.txt.*Another plugin's sitemap is live at \S+sitemap_index.xml/s);
    fs.rmSync(`${wp.root}/llms.txt`);
  });

  await test.step("deactivating puts everything back, and activating catches up", async () => {
    await wp.php(`deactivate_plugins(${PLUGIN});`);
    expect(await answer(`${wp.url}wp-sitemap-posts-post-1.xml`)).toBe("200");
    expect(await text(`${wp.url}robots.txt`)).toContain("wp-sitemap.xml");
    await wp.php(`wp_trash_post(${post("story-1")}); activate_plugin(${PLUGIN});`);
    await soon(() => answer(`${wp.url}sitemap-pages-1.xml`)).toBe("200");
    expect(await allFiles(wp.url)).not.toMatch(/Story 1|tale1word/);
  });

  await test.step("unpairing in WordPress ends it in Mapwright", async () => {
    await button(admin, "Unpair").click();
    await expect(admin.getByText("WordPress's own sitemap is back.")).toBeVisible();
    expect([findPairing(id), getDelivery(getSite(id)).method.kind]).toEqual([undefined, "served"]);
    expect(await answer(`${wp.url}wp-sitemap.xml`)).toBe("200");
  });

  await test.step("a plugin that Mapwright 1.0 handed out still works", async () => {
    const frozen = fs
      .readFileSync("e2e/fixtures/wordpress-plugin-1.0.php", "utf8")
      .replace("SOURCE_ADDRESS", `${app.url}/s/${getSite(id).publicId}/`)
      .replace("SITE_ADDRESS", wp.url);
    await wp.php(`deactivate_plugins(${PLUGIN}); uninstall_plugin(${PLUGIN});`);
    expect(
      await wp.php("echo $wpdb->get_var(\"SELECT COUNT(*) FROM wp_options WHERE option_name LIKE 'mapwright%'\");"),
    ).toBe("0");
    fs.writeFileSync(`${wp.root}/wp-content/plugins/mapwright/mapwright.php`, frozen);
    await wp.php(`activate_plugin(${PLUGIN});`);
    expect(await sitemap()).toContain(`<loc>${wp.url}renamed/</loc>`);
    expect(await answer(`${wp.url}wp-sitemap.xml`)).toBe(`301 ${wp.url}sitemap.xml`);
    // Its Content-Security-Policy forbids the stylesheet, which would leave the text run together.
    await requestLiveCheck(id, EDITOR);
    await soon(sitemap).toMatch(/Mapwright -->\n<urlset /);
  });
});

test("a network on a server with one worker: each site pairs by itself", async ({ page, wordPress }) => {
  test.slow();
  const wp = await wordPress({ posts: 1, network: true, workers: 1 });
  const [main, shop] = [wp.url, `${wp.url}shop/`];
  const inShop = (code: string) => wp.php(code, { at: "/shop/" });
  await wp.php(`$id = wp_insert_site(['domain' => '${wp.host}', 'path' => '/shop/', 'user_id' => 1, 'title' => 'Shop']);
    $wpdb->update($wpdb->blogs, ['domain' => '${wp.host}'], ['blog_id' => $id]);
    clean_blog_cache($id);
    foreach (['home' => '${wp.url}shop', 'siteurl' => '${wp.url}shop', 'permalink_structure' => '', 'rewrite_rules' => '',
      'template' => 'twentytwentyone', 'stylesheet' => 'twentytwentyone'] as $name => $value) update_blog_option($id, $name, $value);`);
  wp.copyPlugin();
  const [mainSite, shopSite] = [await crawledSite(main), await crawledSite(shop)];
  await requestPublish(shopSite.id, EDITOR);
  await soon(() => isLive(shopSite.id)).toBe(true);

  await test.step("the code in wp-config.php pairs the one site that it is for, at activation", async () => {
    wp.define({ MAPWRIGHT_CODE: (await createPairingCode(shopSite, EDITOR)).code });
    await wp.php(`activate_plugin(${PLUGIN}, '', true);`);
    expect([findPairing(mainSite.id), findPairing(shopSite.id)]).toEqual([undefined, expect.anything()]);
    await soon(() => text(`${shop}sitemap.xml`)).toContain(`<loc>${shop}sitemap-pages-1.xml</loc>`);
    expect(await answer(`${main}wp-sitemap.xml`)).toBe("200");
    expect(await text(`${main}robots.txt`)).toContain(`Sitemap: ${shop}sitemap.xml`);
    expect(await answer(`${shop}?sitemap=index`), "plain permalinks").toBe(`301 ${shop}sitemap.xml`);
  });

  await test.step("the plugin's screen pairs the other, though the server cannot answer meanwhile", async () => {
    await page.request.post(`${main}wp-login.php`, { form: { log: ADMIN.user, pwd: ADMIN.password }, maxRedirects: 0 });
    await page.goto(`${main}wp-admin/options-general.php?page=mapwright`);
    await page.getByLabel("Pairing code").fill((await createPairingCode(mainSite, EDITOR)).code);
    await button(page, "Pair").click();
    await soon(() => getDelivery(getSite(mainSite.id)).method.kind).toBe("wordpress");
    expect(await answer(`${main}wp-sitemap.xml`), "until ours is live").toBe("200");
    await requestPublish(mainSite.id, EDITOR);
    await soon(() => text(`${main}sitemap.xml`)).toContain(`<loc>${main}sitemap-pages-1.xml</loc>`);
  });

  await test.step("a post goes to its own site's files, and leaves them when it is withdrawn", async () => {
    const postId = await inShop(`echo ${publish("Blue teapot")}`);
    await soon(() => text(`${shop}sitemap.txt`)).toContain(`${shop}?p=${postId}\n`);
    expect(await allFiles(main)).not.toContain("Blue teapot");
    // The stored files still have the post's plain URL.
    await inShop("$wp_rewrite->set_permalink_structure('/%postname%/');");
    await wp.php(`switch_to_blog(2); wp_trash_post(${postId}); restore_current_blog();`);
    expect(await allFiles(shop)).not.toContain("Blue teapot");
  });

  await test.step("unpairing in Mapwright ends that site's pairing alone", async () => {
    expect(await unpair(getSite(shopSite.id), EDITOR)).toBe(true);
    expect(await answer(`${shop}sitemap.txt`)).not.toBe("200");
    expect((await text(`${main}robots.txt`)).match(/Sitemap: .*/g)).toEqual([`Sitemap: ${main}sitemap.xml`]);
  });
});
