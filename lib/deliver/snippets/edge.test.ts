import fs from "node:fs";
import { createRequire } from "node:module";
import { afterEach, expect, test, vi } from "vitest";
import { freshDataFolder, scratchFolder } from "@/e2e/support/data-folder";
import { expectForwarding, forwardedSite, THEIRS } from "@/e2e/support/forwarded-site";
import { serve } from "@/e2e/support/loopback";

freshDataFolder();
afterEach(() => vi.unstubAllGlobals());

const { getMiddlewareMatchers } = createRequire(import.meta.url)("next/dist/build/analysis/get-page-static-info");

/** Next.js's own reading of a matcher. */
const byMatcher =
  (nextConfig) =>
  ({ config }, url) =>
    getMiddlewareMatchers(config.matcher, nextConfig).some(({ regexp }) => new RegExp(regexp).test(url.pathname));

/** Cloudflare's rules: a route is a host and a path, and only a final * stands for anything. */
function byRoutes(_module, url, { parts }) {
  const address = url.host + url.pathname + url.search;
  const routes = parts.at(-1).code.split("\n");
  expect(routes.filter((route) => !/^[^*?\s]+\*?$/.test(route))).toEqual([]);
  return routes.some((route) => (route.endsWith("*") ? address.startsWith(route.slice(0, -1)) : address === route));
}

/** One instance of the snippet, as its host would run it. `runs` lists the requests that reached it. */
async function deploy(snippet, isRouted) {
  const file = `${scratchFolder()}/snippet.mjs`;
  fs.writeFileSync(file, snippet.parts[0].code);
  const module = await import(file);
  const handle = module.default.fetch ?? module.default;
  const runs = [];
  async function get(request) {
    if (!isRouted(module, new URL(request.url), snippet)) return fetch(request);
    runs.push(request.url);
    return (await handle(request)) ?? fetch(request);
  }
  return { get, runs };
}

async function setUp(options) {
  const kept = new Map();
  const cache = { put: async (key, answer) => kept.set(key, answer), match: async (key) => kept.get(key)?.clone() };
  vi.stubGlobal("caches", { open: async () => cache });
  return forwardedSite(await serve((_request, response) => response.end("the site")), options);
}

const HOSTS = [
  ["Next.js", byMatcher({})],
  ["Vercel", byMatcher({})],
  ["Netlify", ({ config }, url) => new RegExp(config.pattern).test(url.pathname)],
  ["Cloudflare Workers", byRoutes],
];

test.each(HOSTS)("%s forwards only our files, without cookies, and keeps a copy", async (label, isRouted) => {
  const scene = await setUp();
  const { get } = await deploy(scene.snippet(label), isRouted);
  const index = async () => (await get(new Request(`${scene.site.url}sitemap.xml`))).text();
  await expectForwarding(get, scene);
  scene.mapwright.edition = "second";
  expect(await index()).toMatch(/second$/);
  scene.mapwright.stop();
  expect(await index()).toMatch(/second$/);
});

test.each(HOSTS)(
  "%s does not run for the site's pages, which would spend the host's quota",
  async (label, isRouted) => {
    const scene = await setUp({ folder: "/" });
    const { get, runs } = await deploy(scene.snippet(label), isRouted);
    for (const path of ["", "about", "style.css?v=2", "blog/sitemap.xml", "atomic-habits", "rss.xml"]) {
      await get(new Request(scene.site.url + path));
    }
    expect(runs).toEqual([]);
  },
);

test.each(HOSTS)("%s leaves the site alone even when it is given every request", async (label) => {
  const scene = await setUp();
  await expectForwarding((await deploy(scene.snippet(label), () => true)).get, scene, ["", ...THEIRS]);
});

test.each(["", "/docs", "/docs/en"])("Next.js serves a site in /docs/en/ whose basePath is “%s”", async (basePath) => {
  const scene = await setUp({ folder: "/docs/en/" });
  await expectForwarding((await deploy(scene.snippet("Next.js"), byMatcher({ basePath }))).get, scene);
});

test("a Vercel instance with no copy asks engines to come back, and the screen says that it may", async () => {
  const scene = await setUp();
  const snippet = scene.snippet("Vercel");
  const [first, second] = [await deploy(snippet, () => true), await deploy(snippet, () => true)];
  const request = new Request(`${scene.site.url}sitemap.xml`);
  await first.get(request);
  scene.mapwright.stop();
  const { status, headers } = await second.get(request);
  expect([(await first.get(request)).status, status, headers.has("retry-after")]).toEqual([200, 503, true]);
  expect(snippet.whileDown).not.toContain("it serves the last good copy");
});
