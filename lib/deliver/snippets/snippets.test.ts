import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";
import { strFromU8, unzipSync } from "fflate";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { freshDataFolder, scratchFolder } from "@/e2e/support/data-folder";
import { storedSite } from "@/e2e/support/listed-pages";
import { serve } from "@/e2e/support/loopback";
import { describeWith, findProgram, freePort } from "@/e2e/support/servers/program";
import { apache, caddy, nginx } from "@/e2e/support/servers/web";
import { addSite } from "@/e2e/support/versions";
import { publicAddressSetting } from "../../settings/app-settings";
import { updateSettings } from "../../sites/site";
import { forwardingOf } from "./forwarding";
import { snippetsFor } from "./snippets";
import { wordPressPluginZip } from "./wordpress";

freshDataFolder();
afterEach(() => vi.unstubAllGlobals());

const FOLDER = "/caf%C3%A9%20(new)/";
const OURS = [
  "sitemap.xml",
  "sitemap-pages-12.xml",
  "sitemap-news-1.xml.gz",
  "sitemap-2.txt",
  "sitemap.html",
  "atom.xml",
];
// rss.xml is the site's, because that kind is turned off.
const THEIRS = [
  "rss.xml",
  "sitemap-by-hand.xml",
  "sitemapaxml",
  "sitemap.xml.bak",
  "deeper/sitemap.xml",
  "../sitemap.xml",
];
const PRIVATE = { cookie: "session=secret", authorization: "Bearer secret" };

async function setUp(origin) {
  const mapwright = { edition: "first", requests: [] };
  const address = await serve((request, response) => {
    mapwright.requests.push(request);
    const headers = {
      "content-type": "application/xml",
      "cache-control": "public, no-cache",
      etag: `"${mapwright.edition}"`,
    };
    if (request.headers["if-none-match"] === headers.etag) return response.writeHead(304, headers).end();
    response.writeHead(200, headers).end(`${request.url} ${mapwright.edition}`);
  });
  await publicAddressSetting.set(address);
  const { id, settings } = await addSite(origin + FOLDER);
  const site = await updateSettings(id, { files: { kinds: { ...settings.files.kinds, rss: false } } });
  const codeOf = (label) =>
    snippetsFor(site)
      .find((snippet) => snippet.label === label)
      .parts.map(({ code }) => code);
  return { site, mapwright, codeOf, host: new URL(address).host };
}

async function expectForwarding(get, { site, mapwright, host }, { keepsCopy }) {
  const text = async (name) => (await get(new Request(site.url + name, { headers: PRIVATE }))).text();
  for (const name of [...OURS, `${site.indexNowKey}.txt`])
    expect(await text(name)).toBe(`/s/${site.publicId}/${name} first`);
  for (const name of THEIRS) expect(await text(name)).toBe("the site");
  expect(mapwright.requests.map(({ headers }) => headers.host)).toEqual(Array(OURS.length + 1).fill(host));
  expect(JSON.stringify(mapwright.requests.map(({ headers }) => headers))).not.toContain("secret");
  expect((await get(new Request(`${site.url}sitemap.xml`))).headers.get("content-type")).toBe("application/xml");

  mapwright.edition = "second";
  await expect.poll(() => text("sitemap.xml"), { timeout: 30_000, interval: 250 }).toMatch(/second$/);
  if (!keepsCopy) return;
  mapwright.requests[0].socket.server.close().closeAllConnections();
  await keepsCopy();
  expect(await text("sitemap.xml")).toMatch(/second$/);
}

// The web servers hold a copy fresh for a second, counted in whole seconds.
const untilStale = () => sleep(2100);

for (const [label, program, keepsCopy] of [
  ["nginx", nginx, untilStale],
  ["Apache", apache, untilStale],
  ["Caddy", caddy, undefined],
]) {
  describeWith(`the snippet in ${label}`, program, () => {
    test("forwards only our files, without cookies", async () => {
      const port = await freePort();
      const scene = await setUp(`http://127.0.0.1:${port}`);
      onTestFinished(await program.start(port, scene.codeOf(label)));
      await expectForwarding(fetch, scene, { keepsCopy });
    });

    test("loads when Mapwright is on https", async () => {
      const port = await freePort();
      const { site, codeOf, host } = await setUp(`http://127.0.0.1:${port}`);
      await publicAddressSetting.set(`https://${host}`);
      onTestFinished(await program.start(port, codeOf(label)));
      expect(await (await fetch(`${site.url}rss.xml`)).text()).toBe("the site");
    });
  });
}

test("the names that are passed on cover whatever a site publishes", async () => {
  const stored = await storedSite({
    "/": {},
    "/blog/a": { date: Date.UTC(2024, 0, 1), media: { images: [{ url: "https://example.test/a.jpg" }] } },
  });
  const blog = { name: "blog", patterns: ["/blog/*"] };
  const stems = { index: "map", pages: "p", images: "pictures", text: "urls", html: "contents", rss: "feed" };
  const settings = { stems, gzip: true, indexNowKeyFile: true, sections: [blog], extraFeeds: [blog] };
  const ours = new RegExp(`^(${forwardingOf(await updateSettings(stored.id, { files: settings })).names})$`);
  const names = (await stored.publish()).files.map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(["p-blog-1.xml.gz", "pictures-1.xml.gz", "feed-blog.xml"]));
  expect(names.filter((name) => !ours.test(name))).toEqual([]);
});

describe("the snippets for hosts that cannot run here, in Node", () => {
  const { getMiddlewareMatchers } = createRequire(import.meta.url)("next/dist/build/analysis/get-page-static-info");
  const byMatcher = ({ config }) => new RegExp(getMiddlewareMatchers(config.matcher, {})[0].regexp);

  test.each([
    ["Next.js", byMatcher],
    ["Vercel", byMatcher],
    ["Netlify", ({ config }) => new RegExp(config.pattern)],
    ["Cloudflare Workers", () => /./],
  ])("%s forwards only our files, without cookies", async (label, routeOf) => {
    const scene = await setUp(await serve((_request, response) => response.end("the site")));
    const kept = new Map();
    const cache = { put: async (key, answer) => kept.set(key, answer), match: async (key) => kept.get(key)?.clone() };
    vi.stubGlobal("caches", { open: async () => cache });
    const file = `${scratchFolder()}/snippet.mjs`;
    fs.writeFileSync(file, scene.codeOf(label)[0]);
    const snippet = await import(file);
    const handle = snippet.default.fetch ?? snippet.default;
    const get = (request) => (routeOf(snippet).test(new URL(request.url).pathname) ? handle(request) : fetch(request));
    await expectForwarding(get, scene, { keepsCopy: async () => {} });
  });
});

describeWith("the WordPress plugin", { found: findProgram("php"), install: "apt-get install php-cli" }, () => {
  test("is one PHP file, which picks out only our files", async () => {
    const { site } = await setUp("http://127.0.0.1:9");
    const files = unzipSync(wordPressPluginZip(site));
    expect(Object.keys(files)).toEqual(["mapwright/mapwright.php"]);
    const plugin = `${scratchFolder()}/mapwright.php`;
    fs.writeFileSync(plugin, strFromU8(files["mapwright/mapwright.php"]));
    const script = `define('ABSPATH', '/'); function add_action() {} function add_filter() {} function register_deactivation_hook() {}
      require $argv[1];
      foreach (array_slice($argv, 2) as $path) echo preg_match(Mapwright\\OURS, rawurldecode($path));
      echo Mapwright\\name_sitemap("User-agent: *\\n", true);`;
    const paths = [...OURS, ...THEIRS].map((name) => FOLDER + name);
    expect(execFileSync("php", ["-r", script, plugin, ...paths], { encoding: "utf8" })).toBe(
      `111111000000User-agent: *\n\nSitemap: ${site.url}sitemap.xml\n`,
    );
  });
});
