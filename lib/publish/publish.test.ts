import fs from "node:fs";
import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { range, storedSite } from "@/e2e/support/listed-pages";
import { DAY, HOUR, MINUTE } from "../base/clock";
import { problemOf } from "../base/errors";
import { dataFolder } from "../base/folders";
import { MIB } from "../base/limits";
import { storedHashes, storedPath } from "../files/store";
import { getSite, updateSettings } from "../sites/site";
import { sql } from "../store/database/sql";
import { omissionCounts } from "../store/publish/omissions";
import { draftVersion, liveVersion } from "../store/publish/versions";
import { write } from "../store/transaction";
import { previewIsCurrent, previewSite } from "./publish";
import { fileRecords } from "./versions/versions";

freshDataFolder();
afterEach(() => vi.useRealTimers());

const OLD = Date.UTC(2024, 0, 1);
const later = (time) => vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + time });
const changedNames = (one, other) =>
  other.filter((file) => one.find(({ name }) => name === file.name)?.hash !== file.hash).map((file) => file.name);

test("a first publication has every kind of file, the index last", async () => {
  const site = await storedSite({
    "/": {},
    "/a": { date: OLD, media: { images: [{ url: "https://example.test/a.jpg" }] } },
  });
  await updateSettings(site.id, { files: { indexNowKeyFile: true } });
  const result = await site.publish();
  const key = getSite(site.id).indexNowKey;
  expect(result).toMatchObject({ outcome: "published", version: 1, difference: { added: 2, redated: 0, removed: {} } });
  expect(site.names()).toEqual([
    ...[`${key}.txt`, "sitemap-pages-1.xml", "sitemap-images-1.xml", "sitemap.txt", "sitemap.html"],
    ...["rss.xml", "atom.xml", "llms.txt", "sitemap.xml"],
  ]);
  expect(site.values("sitemap.xml")).toEqual(["/sitemap-pages-1.xml", "/sitemap-images-1.xml"]);
  expect(site.text("sitemap.txt")).toBe("https://example.test/\nhttps://example.test/a\n");
  expect(site.text(`${key}.txt`)).toBe(key);
});

test("an unchanged site is not published again, even when every page is read anew", async () => {
  const site = await storedSite(["/", "/a"]);
  const { files } = await site.publish();
  later(DAY);
  expect(await site.publish()).toMatchObject({ outcome: "unchanged", version: 1, files });
  await write(() => sql("UPDATE Site SET robotsTxt = 'User-agent: *'").run());
  const beforeLive = vi.fn();
  expect(await site.publish({ beforeLive })).toMatchObject({ outcome: "unchanged", version: 1, files });
  expect(beforeLive).toHaveBeenCalledWith(files, expect.stringContaining('"peaks":[]'));
});

test.each([
  ["the usual settings", {}],
  ["sections and news patterns", { sections: [{ name: "b", patterns: ["/b/*"] }], newsPatterns: ["/c/*"], gzip: true }],
])(
  "a large site's first files and entries are those that a later publication makes, with %s",
  async (_, files) => {
    const page = (n) => ({
      title: ["", `Tom & Zoë ${n}`, "Plain"][n % 3],
      date: [null, OLD + n * 1234.5, -1500, OLD][n % 4],
      language: [null, "en_us", "nonsense", "de", ""][n % 5],
      verdict: n % 13 === 0 ? "excluded" : "listed",
      ...(n % 7 === 0 && { media: { images: [{ url: `https://example.test/${n % 2 ? "hidden/" : ""}${n}.jpg` }] } }),
      ...(n % 11 === 0 && { spelling: `/%7e${n}`, changefreq: "daily", priority: 0.35 }),
      ...(n % 17 === 0 && { alternates: [{ language: "fr", url: `https://elsewhere.test/${n}` }] }),
      ...(n % 19 === 0 && { statedPublished: Date.now() - HOUR, media: { article: { isNews: true } } }),
    });
    const site = await storedSite(Object.fromEntries(range(4500, (n) => [`/${"abc"[n % 3]}/${n}`, page(n)])));
    await updateSettings(site.id, { files });
    await write(() => sql("UPDATE Site SET robotsTxt = 'User-agent: *\nDisallow: /hidden/'").run());
    const first = await site.publish();
    expect(first.difference.added).toBe(4154);
    const state = () => [fileRecords(site.id, 1), omissionCounts(site.id), liveVersion(site.id).newsUntil];
    const before = state();
    await write(() => sql("UPDATE Version SET layout = json_set(layout, '$.shape.program', 'older')").run());
    expect(await site.publish()).toMatchObject({ outcome: "unchanged", files: first.files });
    expect(state()).toEqual(before);
  },
  MINUTE,
);

test("the index shows a change made within the same second, and never a time to come", async () => {
  const site = await storedSite(["/"]);
  await site.publish();
  const [before] = site.values("sitemap.xml", "lastmod");
  await site.put(["/a"]);
  await site.publish();
  const [after] = site.values("sitemap.xml", "lastmod");
  expect(Date.parse(after)).toBeGreaterThan(Date.parse(before));
  expect(Date.parse(after)).toBeLessThanOrEqual(Date.now());
});

test("120,000 URLs make three page and three text sitemaps, and one edit changes one", {
  timeout: 10 * MINUTE,
}, async () => {
  const site = await storedSite(range(120_000, (n) => `/p/${n}`));
  const first = await site.publish();
  const counts = (kind) => site.files().flatMap((file) => (file.kind === kind ? file.count : []));
  expect(counts("pages")).toEqual([50_000, 50_000, 20_000]);
  expect(counts("text")).toEqual([50_000, 50_000, 20_000]);
  expect(site.text("sitemap-30.html").match(/<a /g)).toHaveLength(2000);
  expect(site.text("sitemap-60.html")).toContain('rel="next"');
  expect(site.text("sitemap-61.html")).not.toContain('rel="next"');

  await site.put({ "/p/50000": { date: OLD, revision: 2 } });
  const second = await site.publish();
  expect(changedNames(first.files, second.files)).toEqual([
    "sitemap-pages-2.xml",
    "rss.xml",
    "atom.xml",
    "sitemap.xml",
  ]);

  await site.put({ "/p/1": { verdict: "not-found" }, "/z": {} });
  await site.publish();
  expect(counts("pages")).toEqual([50_000, 50_000, 20_000]);
  expect(site.values("sitemap-pages-1.xml").at(-1)).toBe("/z");
});

test("30,000 pages with 30 alternates each split under 50 MiB", { timeout: 10 * MINUTE }, async () => {
  const regions = "at be bg ca ch cy cz de dk ee es fi fr gb gr hr hu ie it lt lu lv mt nl no pl pt ro se us".split(
    " ",
  );
  const alternates = (n) =>
    regions.map((region) => ({ language: `en-${region}`, url: `https://${region}.example.test/products/${n}` }));
  const site = await storedSite(
    Object.fromEntries(range(30_000, (n) => [`/products/${n}`, { alternates: alternates(n) }])),
  );
  await site.publish();
  const pages = site.files().filter((file) => file.kind === "pages");
  expect(pages).toHaveLength(2);
  expect(pages[0].bytes).toBeLessThanOrEqual(50 * MIB);
  expect(pages[0].bytes).toBeGreaterThan(50 * MIB - 4000);
  expect(pages[0].count + pages[1].count).toBe(30_000);
});

test("the last HTML page gains and loses its link to the next", async () => {
  const site = await storedSite(range(1997, (n) => `/${n}`));
  await site.publish();
  expect(site.text("sitemap.html")).not.toContain("<nav>");
  await site.put(["/more"]);
  await site.publish();
  expect(site.text("sitemap.html")).toContain('href="sitemap-2.html"');
  await site.put({ "/more": { verdict: "noindex" } });
  await site.publish();
  expect(site.text("sitemap.html")).not.toContain("<nav>");
  expect(site.names()).not.toContain("sitemap-2.html");
});

test("settings rename, compress, split by section and turn off", async () => {
  const site = await storedSite(["/", "/blog/a", "/shop/b"]);
  await site.publish();
  const { kinds, stems } = getSite(site.id).settings.files;
  await updateSettings(site.id, {
    files: {
      gzip: true,
      baseUrl: "https://maps.example.test/acme",
      stems: { ...stems, index: "map", pages: "urls" },
      kinds: { ...kinds, html: false, atom: false, llms: false },
      sections: [{ name: "blog", patterns: ["/blog/*"] }],
    },
  });
  await site.publish();
  expect(site.names()).toEqual(["urls-1.xml.gz", "urls-blog-1.xml.gz", "sitemap.txt", "rss.xml", "map.xml"]);
  expect(site.values("urls-1.xml.gz")).toEqual(["/", "/shop/b"]);
  expect(site.values("map.xml")[1]).toBe("https://maps.example.test/acme/urls-blog-1.xml.gz");
  await updateSettings(site.id, { files: { kinds: { ...kinds, xml: false, html: false, rss: false, atom: false } } });
  await site.publish();
  expect(site.names()).toEqual(["sitemap.txt", "llms.txt"]);
});

test("publishing change by change gives the files that publishing from nothing gives", async () => {
  const paths = ["/", "/a", "/b", "/de/a", "/de/b"];
  const some = (fields) => fc.record(fields, { requiredKeys: [], noNullPrototype: true });
  const edit = some({
    verdict: fc.constantFrom("listed", "listed", "noindex", "rule"),
    title: fc.constantFrom("One", "Two", ""),
    date: fc.constantFrom(null, OLD, OLD + DAY),
    priority: fc.constantFrom(null, 0.3),
    description: fc.constantFrom(null, "Words"),
    media: fc.constantFrom(
      null,
      { images: [{ url: "https://cdn.test/a.jpg" }] },
      { videos: [{ contentUrl: "https://cdn.test/v", thumbnailUrl: "https://cdn.test/t" }] },
    ),
    alternates: fc
      .subarray(paths)
      .map((named) =>
        named.map((path) => ({ language: ["en", "fr", "it", "de", "es"][paths.indexOf(path)], url: `ORIGIN${path}` })),
      ),
  });
  const steps = fc.array(fc.tuple(fc.constantFrom(...paths), edit, fc.constantFrom("publish", "preview", "wait")), {
    maxLength: 8,
  });
  let run = 0;
  await fc.assert(
    fc.asyncProperty(steps, async (edits) => {
      run++;
      const texts = [];
      for (const stepwise of [true, false]) {
        const origin = `https://s${run}${stepwise ? "a" : "b"}.test`;
        const site = await storedSite([...paths, "/always"], `${origin}/`);
        await updateSettings(site.id, { files: { feedSize: 2 } });
        await site.put(["/always", "/de/b", "/b"], { date: OLD });
        if (stepwise) await site.publish();
        for (const [path, fields, then] of edits) {
          later(MINUTE);
          await site.put({ [path]: JSON.parse(JSON.stringify(fields).replaceAll("ORIGIN", origin)) });
          if (stepwise && then === "publish") await site.publish({ force: true });
          if (stepwise && then === "preview") await previewSite(getSite(site.id));
        }
        later(MINUTE);
        await site.publish({ force: true });
        const compared = site.names().filter((name) => !/^(sitemap|rss|atom)\.xml$/.test(name));
        const omissions = sql("SELECT reason, detail FROM Omission WHERE siteId = ? ORDER BY pageId, id").all(site.id);
        texts.push([
          omissions,
          site.values("rss.xml", "link").slice(0, 3),
          ...compared.map((name) => name + site.text(name).replaceAll(origin, "")),
        ]);
      }
      expect(texts[0]).toEqual(texts[1]);
    }),
    { seed: 5, numRuns: 30 },
  );
});

test("a preview is a draft that changes nothing, and knows when it is out of date", async () => {
  const site = await storedSite(["/", "/a"]);
  await site.publish();
  expect(previewIsCurrent(getSite(site.id))).toBe(true);
  await site.put({ "/a": { verdict: "noindex" }, "/b": {} });
  expect(previewIsCurrent(getSite(site.id))).toBe(false);
  await previewSite(getSite(site.id));
  expect(previewIsCurrent(getSite(site.id))).toBe(true);
  expect(draftVersion(site.id).difference).toEqual({ added: 1, redated: 0, removed: { noindex: 1 } });
  expect(site.values("sitemap-pages-1.xml")).toEqual(["/", "/a"]);
  await site.put({ "/a": {}, "/b": { verdict: "not-found" } });
  await previewSite(getSite(site.id));
  expect(draftVersion(site.id)).toBeUndefined();
  expect(sql("SELECT path, toVersion FROM Entry").raw().all()).toEqual([
    ["/", null],
    ["/a", null],
  ]);
});

test("a cancelled publication leaves nothing behind", async () => {
  const site = await storedSite(["/"]);
  const { files } = await site.publish();
  const stored = storedHashes();
  await site.put(["/a"]);
  later(HOUR);
  await expect(site.publish({ beforeLive: () => Promise.reject(new Error("no")) })).rejects.toThrow("no");
  expect(site.files()).toEqual(files);
  expect(storedHashes()).toEqual(stored);
  expect(await site.publish()).toMatchObject({ outcome: "published", version: 2, difference: { added: 1 } });
});

test("a draft that was killed half-way is taken back by the next publication", async () => {
  const site = await storedSite(["/", "/a"]);
  await site.publish();
  await site.put({ "/a": { verdict: "noindex" }, "/b": {} });
  await previewSite(getSite(site.id));
  await write(() => sql("UPDATE Version SET state = 'building' WHERE number = 2").run());
  expect(draftVersion(site.id)).toBeUndefined();
  expect((await site.publish()).difference).toEqual({ added: 1, redated: 0, removed: { noindex: 1 } });
  expect(site.values("sitemap-pages-1.xml")).toEqual(["/", "/b"]);
});

test.runIf(fs.existsSync("/dev/full"))("a full disk is named, and the last version stays whole", async () => {
  const site = await storedSite(["/"]);
  const { files } = await site.publish();
  await site.put(["/a"]);
  later(HOUR);
  fs.symlinkSync("/dev/full", dataFolder("files", `site-${site.id}.tmp`));
  expect(problemOf(await site.publish().catch((error) => error)).kind).toBe("disk-full");
  expect(site.files()).toEqual(files);
  expect(site.values("sitemap-pages-1.xml")).toEqual(["/"]);
  expect((await site.publish()).outcome).toBe("published");
});

test("files lost from the data folder are written anew", async () => {
  const site = await storedSite(["/"]);
  await site.publish();
  for (const hash of storedHashes()) fs.rmSync(storedPath(hash));
  await site.publish();
  expect(site.values("sitemap-pages-1.xml")).toEqual(["/"]);
});

test("two publications at once make one version", async () => {
  const site = await storedSite(["/"]);
  const results = await Promise.all([site.publish(), site.publish()]);
  expect(results.map((result) => result.outcome).sort()).toEqual(["published", "unchanged"]);
});

test("a published site can be deleted", async () => {
  const site = await storedSite(["/", "/a"]);
  await site.publish();
  await write(() => sql("DELETE FROM Site").run());
  expect(sql("SELECT (SELECT count(*) FROM DirtyPage) + (SELECT count(*) FROM VersionFile)").pluck().get()).toBe(0);
});
