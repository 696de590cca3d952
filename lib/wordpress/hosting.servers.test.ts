import fs from "node:fs";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { serve } from "@/e2e/support/loopback";
import { deferred } from "@/e2e/support/reporting-blog";
import { EDITOR, work } from "@/e2e/support/sample-cycle";
import { describeWith } from "@/e2e/support/servers/program";
import { ADMIN, hasWordPress, startWordPress } from "@/e2e/support/servers/wordpress.mjs";
import { hasHosts } from "@/e2e/support/servers/wordpress-hosts.mjs";
import { liveFiles } from "../deliver/live-files";
import { deliveryState } from "../deliver/state";
import { SIGNATURE_HEADER } from "../deliver/wordpress/signing";
import { readStored } from "../files/store";
import { addSite } from "../pipeline/add-site";
import { requestPublish } from "../pipeline/requests";
import { getSite, updateSettings } from "../sites/site";
import { readChoice } from "../store/pages/choices";
import { receivePluginMessage } from "./messages";
import { createPairingCode } from "./pairing";

freshDataFolder();

const PLUGIN = "'mapwright/mapwright.php'";
const NEEDS = { found: hasWordPress && hasHosts, install: "see docs/contributing.md" };
const soon = (read) => expect.poll(() => work().then(read), { timeout: 120_000, interval: 250 });
const unpacked = (name, bytes) => (name.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString();

/** A paired and published WordPress. `hook.before` runs before Mapwright takes each message, and may throw. */
async function hostedSite(options, { setUp = "", settings = {} } = {}) {
  const wp = await startWordPress({ posts: 2, ...options });
  onTestFinished(async () => {
    const errors = wp.pluginErrors();
    await wp.stop();
    vi.unstubAllEnvs();
    expect(errors, "PHP's notices").toEqual([]);
  });
  const hook = { before: () => {} };
  const address = await serve(async (request, response) => {
    try {
      const { "x-mapwright-key": keyId, [SIGNATURE_HEADER]: signature } = request.headers;
      const body = await buffer(request);
      await hook.before();
      const answer = await receivePluginMessage({ body, keyId, signature });
      response.setHeader(SIGNATURE_HEADER, answer.signature).end(answer.body);
    } catch {
      response.writeHead(502).end();
    }
  });
  vi.stubEnv("MAPWRIGHT_LISTEN_URL", address);
  wp.define({ WP_ACCESSIBLE_HOSTS: "127.0.0.1" });
  wp.copyPlugin();
  await wp.php(`wp_set_current_user(1); ${setUp}`);
  const { id } = await addSite({ address: wp.url, allowPrivate: true, folder: new URL(wp.url).pathname }, EDITOR);
  await updateSettings(id, settings);
  wp.define({ MAPWRIGHT_CODE: (await createPairingCode(getSite(id), EDITOR)).code });
  await wp.php(`activate_plugin(${PLUGIN});`);
  await work();
  await requestPublish(id, EDITOR);
  await soon(() => deliveryState(getSite(id)).status).toBe("live");

  const get = (path, more = {}) => fetch(wp.url + path, { redirect: "manual", ...more });
  const text = async (name) => unpacked(name, Buffer.from(await (await get(name)).arrayBuffer()));
  const login = await get("wp-login.php", {
    method: "POST",
    body: new URLSearchParams({ log: ADMIN.user, pwd: ADMIN.password }),
  });
  const headers = {
    cookie: login.headers
      .getSetCookie()
      .map((line) => line.split(";")[0])
      .join("; "),
  };
  const admin = async (path) => (await get(`wp-admin/${path}`, { headers })).text();
  /** Sends a page's form with its hidden fields, and `fields`. */
  async function submit(path, action, fields) {
    const hidden = (await admin(path)).match(/<input [^>]*type=.hidden.[^>]*>/g);
    const attribute = (input, name) => new RegExp(` ${name}=["']([^"']*)`).exec(input)?.[1] ?? "";
    // The first of each name, as other forms follow the main one.
    const values = Object.fromEntries(
      hidden.toReversed().map((input) => [attribute(input, "name"), attribute(input, "value")]),
    );
    const response = await get(`wp-admin/${action}`, {
      method: "POST",
      headers,
      body: new URLSearchParams({ ...values, ...fields }),
    });
    await response.text();
    return response.status;
  }
  const answer = (path) => get(path).then(({ status, headers }) => `${status} ${headers.get("location") ?? ""}`.trim());
  return { ...wp, id, hook, get, text, answer, admin, submit };
}

function goDown() {
  throw new Error("Down");
}

describeWith("The plugin on a host's servers", NEEDS, () => {
  test("Apache in a subfolder: the rule for plain permalinks comes and goes", { timeout: 400_000 }, async () => {
    const site = await hostedSite(
      { server: "apache", base: "/blog/" },
      { setUp: "$wp_rewrite->set_permalink_structure(''); flush_rewrite_rules(false);" },
    );
    const rules = () => fs.readFileSync(`${site.root}/.htaccess`, "utf8");
    const original = fs.readFileSync("/usr/share/wordpress/.htaccess", "utf8");
    expect(await site.text("sitemap-pages-1.xml")).toContain(`<loc>${site.url}?p=4</loc>`);
    for (const old of ["wp-sitemap.xml", "post-sitemap.xml", "?sitemap=index"])
      expect(await site.answer(old), old).toBe(`301 ${site.url}sitemap.xml`);

    await site.php(`deactivate_plugins(${PLUGIN});`);
    expect([rules(), await site.answer("sitemap.xml"), await site.answer("?sitemap=index")]).toEqual([
      original,
      "404",
      "200",
    ]);
    // The crawl after activation then publishes nothing, so only the plugin can tell that the post is gone.
    await updateSettings(site.id, { schedule: { publishing: "editor" } });
    await site.php(`wp_delete_post(4, true); activate_plugin(${PLUGIN});`);
    await soon(() => site.answer("sitemap.xml")).toBe("200");
    const served = await Promise.all(["sitemap-pages-1.xml", "rss.xml", "llms.txt"].map(site.text));
    expect(served.join()).not.toMatch(/\?p=4\b|tale1word/);
    expect(served[0]).toContain(`<loc>${site.url}?p=5</loc>`);
    expect(served[0]).toContain("<?xml-stylesheet");

    // No version follows a change of permalinks while Mapwright is down, or holds it.
    site.hook.before = goDown;
    for (const structure of ["/%postname%/", ""]) {
      await site.submit("options-permalink.php", "options-permalink.php", {
        selection: structure,
        permalink_structure: structure,
      });
      await site.admin("options-permalink.php");
      expect([await site.answer("sitemap.xml"), rules().includes("BEGIN Mapwright")], structure).toEqual([
        "200",
        !structure,
      ]);
    }
  });

  test("nginx with PHP-FPM and a page cache, and the classic editor", { timeout: 400_000 }, async () => {
    const media = (name) =>
      `<img src="/wp-content/uploads/${name}.jpg" width="600" height="400" alt=""><video src="/wp-content/uploads/${name}.mp4" poster="/wp-content/uploads/${name}-poster.jpg"></video>`;
    const setUp = `foreach ([4 => 'keptmedia', 5 => 'secretmedia'] as $id => $name) wp_update_post(['ID' => $id, 'post_date' => gmdate('Y-m-d H:i:s', time() - 3600 + $id),
        'post_date_gmt' => gmdate('Y-m-d H:i:s', time() - 3600 + $id), 'post_content' => get_post($id)->post_content . str_replace('NAME', $name, '${media("NAME")}')]);
      wp_delete_post(1, true);
      set_theme_mod('display_excerpt_or_full_post', 'full');
      mkdir(WPMU_PLUGIN_DIR);
      file_put_contents(WPMU_PLUGIN_DIR . '/classic.php', '<?php add_filter("use_block_editor_for_post", "__return_false");
        add_action("wp_head", fn() => is_single() && printf("<meta property=article:published_time content=%s>", get_the_date("c")));');`;
    const settings = { files: { gzip: true, newsPatterns: ["/story-*"] } };
    const site = await hostedSite({ server: "nginx" }, { setUp, settings });
    const names = () => liveFiles(getSite(site.id)).map(({ name }) => name);
    const filesWith = async (pattern) => {
      const texts = await Promise.all(names().map(site.text));
      return names().filter((_, at) => pattern.test(texts[at]));
    };
    const save = (id, fields) =>
      site.submit(`post.php?post=${id}&action=edit`, "post.php", { post_status: "publish", ...fields });
    const secret = /story-2|Story 2|tale2word|secretmedia/;
    expect((await site.get("")).headers.get("x-cache")).toBe("HIT");
    expect(await site.text("robots.txt"), "the crawl read it earlier").toContain(`Sitemap: ${site.url}sitemap.xml`);
    expect(await site.answer("wp-sitemap.xml")).toBe(`301 ${site.url}sitemap.xml`);
    expect(await filesWith(secret)).toEqual(
      expect.arrayContaining(["news", "images", "videos"].map((kind) => `sitemap-${kind}-1.xml.gz`)),
    );
    expect(await site.text("sitemap-images-1.xml.gz")).toMatch(/:\d+\/<\/loc>.*secretmedia/);
    expect(await site.text("sitemap-videos-1.xml.gz")).toMatch(/:\d+\/<\/loc>.*tale2word.*keptmedia\.mp4/);

    // The save is answered, and the files are clean, while its report still waits.
    const [asked, held] = [deferred(), deferred()];
    site.hook.before = () => {
      asked.resolve();
      return held.promise.then(goDown);
    };
    expect(await save(5, { visibility: "private" })).toBe(302);
    await asked.promise;
    expect(await site.php("echo get_option('mapwright_sync_error');"), "it has not timed out").toBe("");
    expect(await filesWith(secret)).toEqual([]);
    expect(await site.text("sitemap-news-1.xml.gz")).toContain("Story 1");
    expect(await site.text("sitemap-videos-1.xml.gz")).toMatch(/:\d+\/<\/loc>.*keptmedia\.mp4/);
    site.hook.before = () => {};
    held.resolve();

    // The cache goes on serving the post and its archives to Mapwright.
    const stored = () =>
      liveFiles(getSite(site.id))
        .map(({ name, hash }) => unpacked(name, readStored(hash)))
        .join();
    await soon(() => site.admin("edit.php").then(stored)).not.toMatch(secret);
    await site.php(
      "wp_insert_post(['post_title' => 'Fresh', 'post_content' => 'All about fresh things.', 'post_status' => 'publish']);",
    );
    await soon(() => site.text("sitemap.txt")).toContain("/fresh/");
    expect(await filesWith(secret)).toEqual([]);

    const panel = async () =>
      /<div id="mapwright" class="postbox.*?<div class="inside">(.*?)<\/div>/s.exec(
        await site.admin("post.php?post=4&action=edit"),
      )[1];
    await soon(panel).toMatch(/In sitemap.*Engines told.*Exclude from sitemap/s);
    await save(4, { mapwright_exclude: "1" });
    await soon(() => readChoice(site.id, "/story-1/").listing).toBe("exclude");
    await soon(() => site.text("sitemap.txt")).not.toContain("/story-1/");
    expect(await panel()).toContain("checked");
    await save(4, {});
    await soon(() => site.text("sitemap.txt")).toContain("/story-1/");
  });
});
