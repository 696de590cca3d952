import fs from "node:fs";
import { gunzipSync } from "node:zlib";
import Database from "better-sqlite3";
import { afterEach, describe, expect, test, vi } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { storedSite } from "@/e2e/support/listed-pages";
import { serve } from "@/e2e/support/loopback";
import { unpackReleasedData } from "@/e2e/support/released-data";
import { EDITOR, work } from "@/e2e/support/sample-cycle";
import { deliverBy } from "@/e2e/support/versions";
import { HOUR, MINUTE } from "../base/clock";
import { dataFolder } from "../base/folders";
import { deliveryState } from "../deliver/state";
import { readSource } from "../extract/sources";
import { readStored } from "../files/store";
import { stylesheetFor } from "../publish/files/styling";
import { previewIsCurrent, publishSite } from "../publish/publish";
import { refreshLive } from "../publish/refresh";
import { restoreVersion } from "../publish/versions/restore";
import { versionFiles } from "../publish/versions/versions";
import { serveSample, stopServingSample } from "../sample/sample";
import { stylesheetLine, withoutStylesheet } from "../sitemaps/stylesheet";
import { SITEMAP_LIMIT, urlset } from "../sitemaps/urlset";
import { getSite, updateSettings } from "../sites/site";
import { needsAttention } from "../status/attention";
import { databaseFile } from "../store/database/connection";
import { db } from "../store/database/prisma";
import { siteFiles } from "../submit/site-files";
import { generateSite } from "./generate";
import { verifyStep } from "./steps";
import { prepareAndSubmit } from "./submit";

freshDataFolder();
afterEach(() => {
  vi.useRealTimers();
  stopServingSample();
});

const liveFiles = (id) => versionFiles(id, getSite(id).liveVersion);
const textOf = ({ name, hash }) => (name.endsWith(".gz") ? gunzipSync(readStored(hash)) : readStored(hash)).toString();
const styledNames = (files) =>
  files.filter((file) => textOf(file).includes("<?xml-stylesheet")).map(({ name }) => name);
const content = (files) => files.map((file) => [file.name, file.changedAt, withoutStylesheet(textOf(file))]);
const verify = (id) => verifyStep({ site: getSite(id), signal: AbortSignal.timeout(MINUTE) });

describe("the data of 1.0", () => {
  const SITEMAPS = ["pages", "images", "videos", "news"].map((kind) => `sitemap-${kind}-1.xml`);

  async function upgrade() {
    unpackReleasedData(dataFolder());
    const released = new Database(databaseFile());
    const now = released.prepare("SELECT max(createdAt) FROM Version").pluck().get() + HOUR;
    released.close();
    // The fixture fixes the sample's port, which another test file's app may hold for a while.
    await vi.waitFor(serveSample, { timeout: 100_000, interval: 500 });
    vi.useFakeTimers({ toFake: ["Date"], now });
    return liveFiles(1);
  }

  // Since 1.0 a publication also drops the site's name from titles, which rewords the feeds.
  test.each([
    ["a refresh", () => refreshLive(getSite(1)), []],
    ["a restore", () => restoreVersion(getSite(1), 1, EDITOR), []],
    ["a publication", () => publishSite(getSite(1), { actor: EDITOR }), ["rss.xml", "atom.xml"]],
  ])("gets styled files from %s, which moves no date and tells no engine", async (_, publish, reworded) => {
    const before = await upgrade();
    expect(styledNames(before)).toEqual([]);
    await publish();
    const after = liveFiles(1);
    expect(styledNames(after)).toEqual([...SITEMAPS, "sitemap.xml"]);
    const xml = (files) => files.filter(({ name }) => name.endsWith(".xml") && !reworded.includes(name));
    expect(content(xml(after))).toEqual(content(xml(before)));
    const dates = (files) => files.map((file) => textOf(file).match(/<(lastmod|updated|pubDate|lastBuildDate)>[^<]*/g));
    expect(dates(after)).toEqual(dates(before));

    // Google, Bing and Yandex were sent these under the hashes of their bytes.
    const { index, sitemaps } = siteFiles(getSite(1), deliveryState(getSite(1)));
    const sent = [...SITEMAPS, "sitemap.xml"].map((name) => before.find((file) => file.name === name).hash);
    expect([...sitemaps, index].map(({ fingerprint }) => fingerprint)).toEqual(sent);
    expect((await prepareAndSubmit(getSite(1), { actor: EDITOR })).engines).toMatchObject([
      { name: "IndexNow (stand-in)", sent: 0, owed: 0 },
      { sent: 0, owed: 0 },
    ]);
    expect(deliveryState(getSite(1))).toMatchObject({ status: "live", verifiedVersion: 2 });
    expect(needsAttention(getSite(1)).filter(({ level }) => level === "error")).toEqual([]);
    expect(await refreshLive(getSite(1))).toEqual({ outcome: "unchanged", version: 2 });
  });
});

/** A site that is uploaded by hand to a server whose Content-Security-Policy a test sets. */
async function uploadedSite(gzip) {
  const web = { policy: undefined, files: [] };
  const origin = await serve((request, response) => {
    const file = web.files.find(({ name }) => `/${name}` === request.url);
    response.writeHead(file ? 200 : 404, web.policy ? { "content-security-policy": web.policy } : {});
    response.end(file && readStored(file.hash));
  });
  const site = await storedSite(["/", "/a"], `${origin}/`);
  await db().site.update({ where: { id: site.id }, data: { allowPrivate: true } });
  await deliverBy(getSite(site.id), { kind: "zip" });
  await updateSettings(site.id, { files: { gzip } });
  await site.publish();
  web.files = site.files();
  return { web, site };
}

test.each([false, true])(
  "where the server forbids it, the stylesheet goes, and later comes back (gzip: %s)",
  async (gzip) => {
    const { web, site } = await uploadedSite(gzip);
    const first = site.files();
    expect(styledNames(first)).toHaveLength(2);

    // As the plugin of 1.0 sends it.
    web.policy = "sandbox; default-src 'none'; style-src 'unsafe-inline'";
    await verify(site.id);
    await work();
    expect(styledNames(site.files())).toEqual([]);
    expect(content(site.files())).toEqual(content(first));
    // The earlier upload is as good to an engine.
    expect(deliveryState(getSite(site.id))).toMatchObject({ status: "live", verifiedVersion: 2 });

    web.files = [];
    await verify(site.id);
    expect(await site.publish()).toMatchObject({ outcome: "unchanged" });

    Object.assign(web, { policy: undefined, files: site.files() });
    await verify(site.id);
    expect(previewIsCurrent(getSite(site.id))).toBe(true);
    await site.publish();
    expect(site.files()).toEqual(first);
    expect(await verify(site.id)).toMatchObject({ result: "live" });
  },
);

test.each([
  [{}, {}, 2],
  [{ "content-security-policy": "default-src 'self'" }, {}, 0],
  [{ "content-security-policy": "default-src 'self'" }, { settings: { files: { baseUrl: "https://cdn.test/" } } }, 2],
  [{}, { noStylesheet: true }, 0],
])("generate, with the home page's headers %j and %j, styles %i files", async (headers, overrides, count) => {
  const origin = await serve((request, response) => {
    response.writeHead(request.url === "/" ? 200 : 404, { ...headers, "content-type": "text/html" });
    response.end(request.url === "/" ? "<title>Home</title><p>Welcome to the bakery.</p>" : "Not found");
  });
  const { id } = await storedSite([], `${origin}/`);
  const files = await generateSite(id, {
    out: fs.mkdtempSync(dataFolder("out-")),
    overrides: { ...overrides, allowPrivate: true },
    crawl: {},
    onWait() {},
    publish: (site) => publishSite(site, { actor: EDITOR }),
    report: async (_site, _crawl, publication) => styledNames(publication.files),
  });
  expect(files).toHaveLength(count);
});

test("Mapwright reads its own styled files", async () => {
  const site = await storedSite(["/", "/a"]);
  await site.publish();
  const read = (name) => readSource(Buffer.from(site.text(name)), `https://example.test/${name}`, "UTC");
  expect(read("sitemap.xml")).toMatchObject({ own: true, entries: [{ isSitemap: true }] });
  expect(read("sitemap-pages-1.xml")).toMatchObject({ own: true, entries: [{}, { url: "https://example.test/a" }] });
});

test.each(["pages", "images", "videos", "news"])("a full %s sitemap stays within the size limit", (kind) => {
  const markup = urlset(kind, []).length;
  for (let used = SITEMAP_LIMIT.bytes - markup; used > SITEMAP_LIMIT.bytes - 8000; used--) {
    if (!stylesheetFor({ kind, used }, true)) continue;
    expect(used + markup + Buffer.byteLength(stylesheetLine(kind))).toBeLessThanOrEqual(SITEMAP_LIMIT.bytes);
    return;
  }
  expect.unreachable();
});
