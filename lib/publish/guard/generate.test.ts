import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { crawledSite, html, moved, numbered, withHome } from "@/e2e/support/crawled-site";
import { freshDataFolder, scratchFolder } from "@/e2e/support/data-folder";
import { mapwright } from "@/e2e/support/program.mjs";
import { syncFolder } from "../../deliver/folder";
import { RECORD_NAME } from "../../deliver/ownership/record";

freshDataFolder();

const PATHS = numbered(60, (n) => `/p${n}`);
const each = (paths, page) => Object.fromEntries(paths.map((name) => [name, page(name)]));
const gone = (from, to) => each(PATHS.slice(from, to), () => ({ status: 404 }));

/** A site and its output folder. Each run has a new data folder unless it names one, and gives the holds' codes. */
async function ciJob(pages = withHome(each(PATHS, html)), settings = {}) {
  const site = await crawledSite(pages, { settings });
  const out = scratchFolder();
  const contents = () => fs.readdirSync(out).map((name) => [name, fs.readFileSync(path.join(out, name), "latin1")]);
  async function run(changes = {}, args = [], data = scratchFolder()) {
    Object.assign(site.pages, changes);
    const before = contents();
    const { code, stdout, stderr } = await mapwright([
      "generate",
      site.origin,
      "--out",
      out,
      "--data",
      data,
      "--json",
      ...args,
    ]);
    const { outcome, holds = [] } = JSON.parse(stdout);
    expect(code, stderr).toBe(outcome === "held" ? 3 : 0);
    if (outcome !== "held") return [];
    expect(contents()).toEqual(before);
    for (const hold of holds) expect(stderr).toContain(`Held (${hold.code}): ${hold.message}`);
    return holds.map((hold) => hold.code);
  }
  return { site, out, run };
}

test("with a new data folder a broken crawl is held, again on the next run, and until it is forced", async () => {
  const { run, site, out } = await ciJob();
  await run();
  const data = scratchFolder();
  expect(await run(gone(0, 60), [], data)).toEqual(["loss"]);
  expect(await run({}, [], data)).toEqual(["loss"]);
  expect(await run({}, ["--force"], data)).toEqual([]);
  expect(fs.readFileSync(path.join(out, "sitemap.txt"), "utf8")).toBe(`${site.origin}/\n`);
});

test.each([
  [
    "gzipped, renamed and split",
    { gzip: true, stems: { pages: "map" }, kinds: { text: false }, sections: [{ name: "ones", patterns: ["/p1*"] }] },
  ],
  ["text only", { kinds: { xml: false }, stems: { text: "urls" } }],
])("a sitemap that is %s is compared with", async (_, files) => {
  const { run, site, out } = await ciJob(undefined, { files });
  await site.crawl();
  await syncFolder(out, site.site(), (await site.publish()).files, { overwrite: false });
  expect(await run(gone(0, 19))).toEqual(["loss"]);
  expect(await run({ "/p1": html("/p1") })).toEqual([]);
});

test("so is one whose record names no site and holds nothing for the guard, as the first release wrote it", async () => {
  const { run, out } = await ciJob();
  await run();
  const record = path.join(out, RECORD_NAME);
  fs.writeFileSync(record, fs.readFileSync(record, "utf8").replace(/^(site|guard) .*\n/gm, ""));
  expect(await run(gone(0, 30))).toEqual(["loss"]);
});

test("a stored version does not excuse replacing a sitemap that another machine wrote", async () => {
  const { run, site } = await ciJob();
  await run();
  const data = scratchFolder();
  Object.assign(site.pages, gone(0, 60));
  expect((await mapwright(["generate", site.origin, "--out", scratchFolder(), "--data", data])).code).toBe(0);
  expect(await run({}, [], data)).toEqual(["loss"]);
});

test("runs that each have a new data folder cannot drain the sitemap in steps", async () => {
  const { run } = await ciJob();
  await run();
  expect(await run(gone(0, 12))).toEqual([]);
  expect(await run(gone(12, 24))).toEqual(["gradual-loss"]);
  expect(await run({}, ["--force"])).toEqual([]);
  expect(await run(gone(24, 33))).toEqual([]);
});

test("maintenance, a forgotten --public-url and --max-pages are held with a new data folder", async () => {
  const { run } = await ciJob();
  const publicUrl = ["--public-url", "https://www.example.test/"];
  await run({}, publicUrl);
  expect(await run()).toEqual(["origin"]);
  expect(await run({}, [...publicUrl, "--max-pages", "55"])).toEqual(["cut-short"]);
  const maintenance = { ...each(PATHS.slice(-12), () => moved("/soon", 302)), "/soon": html("Back soon") };
  expect(await run(maintenance, publicUrl)).toEqual(["one-page-loss"]);
  expect(
    await run(
      each(PATHS.slice(-12), () => html("Back soon")),
      publicUrl,
    ),
  ).toEqual(["one-page-loss"]);
});

test("a forgotten --public-url is held with a stored version too", async () => {
  const { run } = await ciJob();
  const data = scratchFolder();
  await run({}, ["--public-url", "https://www.example.test/"], data);
  expect(await run({}, [], data)).toEqual(["origin"]);
});

test("a forgotten --base-url is held, and another one passes", async () => {
  const { run } = await ciJob();
  const data = scratchFolder();
  await run({}, ["--base-url", "https://cdn.example.test/maps/"], data);
  expect([await run({}, [], data), await run()]).toEqual([["origin"], ["origin"]]);
  expect(await run({}, ["--base-url", "https://files.example.test/"])).toEqual([]);
  expect([await run({}, ["--force"]), await run()]).toEqual([[], []]);
});

test("with a new data folder, a refused robots.txt publishes nothing that it forbade", async () => {
  const { run } = await ciJob();
  const rules = { headers: { "content-type": "text/plain" }, body: "User-agent: *\nDisallow: /p1" };
  expect([await run({ "/robots.txt": { status: 403 } }), await run()]).toEqual([[], []]);
  await run({ "/robots.txt": rules });
  const data = scratchFolder();
  expect(await run({ "/robots.txt": { status: 403 } }, [], data)).toEqual(["robots-refused"]);
  expect(await run({ "/robots.txt": html("Back soon") }, [], data)).toEqual(["robots-refused"]);
  expect(await run({ "/robots.txt": { status: 404 } })).toEqual([]);
});

test("with a new data folder, pages that fail are held, with those that only they link to", async () => {
  const hidden = numbered(12, (n) => `/item${n}`);
  const hub = html("Hub", { links: hidden });
  const healthy = () => ({ ...withHome({ ...each(PATHS, html), "/hub": hub }), ...each(hidden, html) });
  const { run } = await ciJob(healthy());
  await run();
  expect(await run(each(PATHS.slice(0, 12), () => ({ status: 403 })))).toEqual(["unreachable"]);
  expect(await run({ ...healthy(), "/hub": { status: 500 } })).toEqual(["unreachable"]);
  expect(await run({ ...healthy(), "/p1": { status: 500 } })).toEqual([]);
});

test("--overwrite does not get round the guard in a folder that has lost its record", async () => {
  const { run, out } = await ciJob();
  await run();
  fs.rmSync(path.join(out, RECORD_NAME));
  expect(await run(gone(0, 60), ["--overwrite"])).toEqual(["loss"]);
  expect(await run(each(PATHS, html), ["--overwrite"])).toEqual([]);
});

test("with a new data folder, folders, dates and growth count, and --exclude does not", async () => {
  const dated = (day) => (name) =>
    html(name, { head: `<meta property="article:modified_time" content="2024-01-${day}T10:00:00Z">` });
  const [shop, blog] = [numbered(50, (n) => `/shop/${n}`), numbered(200, (n) => `/blog/${n}`)];
  const pages = () => withHome(each([...shop, ...blog], dated(10)));
  const { run } = await ciJob(pages());
  await run({}, ["--exclude", "/blog/*"]);
  expect(await run()).toEqual([]);
  expect(await run(each(shop.slice(0, 26), () => ({ status: 404 })))).toEqual(["folder-loss"]);
  expect(await run({ ...pages(), ...each(blog, dated(11)) })).toEqual(["redated"]);
  expect(await run(pages(), ["--exclude", "/blog/*"])).toEqual([]);
  const spam = withHome(each([...shop, ...blog, ...numbered(200, (n) => `/pills-${n}`)], dated(10)));
  expect(await run(spam, ["--exclude", "/blog/*"])).toEqual(["growth"]);
});
