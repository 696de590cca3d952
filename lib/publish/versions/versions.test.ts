import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { range, storedSite } from "@/e2e/support/listed-pages";
import { COMMAND_LINE } from "../../activity/record";
import { DAY, HOUR, MINUTE } from "../../base/clock";
import { storedHashes } from "../../files/store";
import { getSite, updateSettings } from "../../sites/site";
import { sql } from "../../store/database/sql";
import { entryChanges, listChanges } from "../../store/publish/entry-changes";
import { heldPublication } from "../../store/publish/holds";
import { liveVersion, publishedVersions, sitesWithOldNews } from "../../store/publish/versions";
import { write } from "../../store/transaction";
import { chooseMediaItem } from "../media/choices";
import { previewSite } from "../publish";
import { refreshLive } from "../refresh";
import { differenceBetween, fileChanges } from "./compare";
import { servedFile } from "./contents";
import { restoreVersion } from "./restore";

freshDataFolder();

const START = Date.UTC(2025, 5, 1, 12);
const OLD = Date.UTC(2024, 0, 1);
const pass = (time) => vi.setSystemTime(Date.now() + time);
beforeEach(() => vi.useFakeTimers({ toFake: ["Date"], now: START }));
afterEach(() => vi.useRealTimers());

async function publishWith(site, changes, after = MINUTE) {
  pass(after);
  await site.put(changes);
  return site.publish({ force: true });
}

async function changes(site, from, to) {
  const all = [];
  for await (const batch of entryChanges(site.id, from, to)) all.push(...batch);
  return all.map(({ change, path, reason }) => [change, path, reason].join(" ").trim()).sort();
}

test("any two versions compare, leaving out what came and went or went back in between", async () => {
  const site = await storedSite(["/", "/edited", "/renamed", "/gone", "/reverted"]);
  await site.publish();
  await publishWith(site, {
    "/edited": { date: OLD, revision: 2 },
    "/reverted": { date: OLD },
    "/brief": {},
    "/gone": { priority: 1 },
  });
  await publishWith(site, {
    "/renamed": { priority: 0.1 },
    "/reverted": { date: null },
    "/gone": { verdict: "redirect" },
  });
  await publishWith(site, { "/brief": { verdict: "noindex" }, "/new": {} });
  expect(await changes(site, 1, 4)).toEqual(["changed /edited", "new /new", "removed /gone redirect"]);
  expect(await changes(site, null, 1)).toHaveLength(5);
  expect(await changes(site, 4, 4)).toEqual([]);
  const live = liveVersion(site.id);
  expect(differenceBetween(1, live)).toEqual({ added: 1, redated: 1, removed: { redirect: 1 } });
  expect(listChanges(1, live, { group: "redated", skip: 0, take: 9 })).toMatchObject([
    { path: "/edited", dateBefore: null, date: OLD },
  ]);
  expect(fileChanges(site.id, 1, 2)[0]).toMatchObject({ name: "sitemap.xml", change: "changed" });
});

test("only the live version is served, never a draft", async () => {
  const site = await storedSite(["/"]);
  const { publicId } = getSite(site.id);
  await previewSite(getSite(site.id));
  expect(servedFile(publicId, "sitemap.txt")).toBeUndefined();
  await site.publish();
  await site.put(["/secret"]);
  pass(MINUTE);
  await previewSite(getSite(site.id));
  expect(servedFile(publicId, "sitemap.txt").count).toBe(1);
});

test("a restore brings the files back, pauses publishing, and is undone by the next publication", async () => {
  const site = await storedSite({ "/": {}, "/a": { date: OLD, title: "First", description: "Before" }, "/b": {} });
  await site.publish();
  await publishWith(site, {
    "/a": { date: OLD + DAY, title: "Second", description: "After" },
    "/b": { verdict: "noindex" },
    "/c": {},
  });
  pass(MINUTE);
  await restoreVersion(getSite(site.id), 1, COMMAND_LINE);
  expect(liveVersion(site.id)).toMatchObject({ number: 3, count: 3, difference: { added: 1, redated: 1 } });
  const hashes = (number) => site.files(number).flatMap((file) => (file.kind === "index" ? [] : file.hash));
  expect(hashes(3)).toEqual(hashes(1));
  expect(site.values("sitemap.xml", "lastmod")).toEqual(["2025-06-01T12:02:00Z"]);
  expect(getSite(site.id).publishingPaused).toBe(true);
  expect(await changes(site, 1, 3)).toEqual([]);
  await publishWith(site, {});
  expect(hashes(4)).toEqual(hashes(2));
  await expect(restoreVersion(getSite(site.id), 9, COMMAND_LINE)).rejects.toThrow("no-such-version");
});

test("a restore does not bring back what editors have excluded since", async () => {
  const site = await storedSite(["/", "/private"]);
  await site.publish();
  await publishWith(site, { "/private": { verdict: "excluded" } });
  pass(MINUTE);
  await restoreVersion(getSite(site.id), 1, COMMAND_LINE);
  expect(liveVersion(site.id)).toMatchObject({ number: 3, count: 1, difference: { added: 0, removed: {} } });
  expect(site.values("sitemap-pages-1.xml")).toEqual(["/"]);
});

test("while held, exclusions and new addresses reach the live files, and nothing else does", async () => {
  const posts = range(10, (n) => `/post-${n}`);
  const alternates = ["en", "de"].map((language) => ({ language, url: `https://example.test/${language}` }));
  const images = ["a", "b"].map((name) => ({ url: `https://example.test/${name}.jpg` }));
  const site = await storedSite({
    "/en": { alternates, media: { images }, date: OLD, description: "Real" },
    "/de": { alternates, date: OLD },
  });
  await site.put(posts);
  await site.publish();
  await site.put(posts, { verdict: "duplicate" });
  await site.put({ "/en": { title: "Back soon", description: "Back soon" } });
  pass(MINUTE);
  expect((await site.publish()).outcome).toBe("held");
  expect(await refreshLive(getSite(site.id))).toEqual({ outcome: "unchanged", version: 1 });

  await site.put({ "/de": { verdict: "excluded" } });
  const pageId = sql("SELECT id FROM Page WHERE path = '/en'").pluck().get();
  await chooseMediaItem(getSite(site.id), { pageId, url: images[0].url, excluded: true }, { id: null, name: "Ed" });
  await updateSettings(site.id, { files: { hubs: ["https://hub.test/"], indexNowKeyFile: true } });
  expect(await refreshLive(getSite(site.id))).toEqual({ outcome: "published", version: 2 });
  const everything = site
    .names()
    .map((name) => site.text(name))
    .join();
  expect(everything).not.toMatch(/example\.test\/de|a\.jpg|Back soon/);
  expect(site.values("sitemap-pages-1.xml")).toHaveLength(11);
  expect(site.values("sitemap-images-1.xml", "image:loc")).toEqual(["/b.jpg"]);
  expect(site.text("atom.xml")).toContain('rel="hub"');
  expect(site.files()[0].kind).toBe("key");
  expect(heldPublication(site.id)).toBeDefined();
  expect((await publishWith(site, {})).difference.removed).toEqual({ duplicate: 10 });
});

test("news ages out with no crawl, and its file comes back at the same address", async () => {
  const article = (hours) => ({ statedPublished: Date.now() - hours * HOUR, media: { article: { isNews: true } } });
  const site = await storedSite({ "/a": article(47), "/b": article(40), "/old": article(48) });
  await site.publish();
  expect(site.values("sitemap-news-1.xml")).toEqual(["/a", "/b"]);
  expect(sitesWithOldNews()).toEqual([]);
  pass(HOUR);
  expect(sitesWithOldNews()).toEqual([site.id]);
  await refreshLive(getSite(site.id));
  expect(site.values("sitemap-news-1.xml")).toEqual(["/b"]);
  await write(() => sql("UPDATE Site SET robotsTxt = 'User-agent: *'").run());
  expect((await site.publish()).outcome).toBe("unchanged");
  await publishWith(site, {}, DAY);
  expect(site.values("sitemap.xml")).toEqual(["/sitemap-pages-1.xml"]);
  expect(sitesWithOldNews()).toEqual([]);
  await publishWith(site, { "/c": article(0) });
  expect(site.values("sitemap-news-1.xml")).toEqual(["/c"]);
});

test("pruning keeps the last 30, each day's last for 14 days, and what an engine still needs", async () => {
  const site = await storedSite(["/", "/gone"]);
  await site.publish();
  await write(() => sql("INSERT INTO Engine (siteId, kind, queuedVersion) VALUES (?, 'indexnow', 1)").run(site.id));
  await publishWith(site, { "/gone": { verdict: "not-found" } });
  // Two a day for 20 days, then 30 within the hour.
  for (let n = 3; n <= 72; n++)
    await publishWith(site, { "/": { revision: n, date: OLD + n * DAY } }, n <= 42 ? 12 * HOUR : MINUTE);
  const kept = () =>
    publishedVersions(site.id)
      .map((version) => version.number)
      .reverse();
  expect(kept()).toEqual([1, ...range(14, (n) => 12 + 2 * n), ...range(30, (n) => 42 + n)]);
  expect(await changes(site, 1, 72)).toEqual(["changed /", "removed /gone not-found"]);

  await write(() => sql("DELETE FROM Engine").run());
  await publishWith(site, {}, 20 * DAY);
  expect(kept()).toEqual(range(30, (n) => 42 + n));
  expect(sql("SELECT count(*) FROM Entry").pluck().get()).toBe(30);
  const named = sql("SELECT hash FROM VersionFile UNION SELECT members FROM VersionFile WHERE members NOT NULL");
  expect(storedHashes().sort()).toEqual(named.pluck().all().sort());
  expect(new Set(kept().map((number) => site.files(number).find((file) => file.kind === "text").hash)).size).toBe(1);
});
