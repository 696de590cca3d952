import { expect, test } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { range, storedSite } from "@/e2e/support/listed-pages";
import { DAY } from "../../base/clock";
import { guardSettings } from "../../settings/guard-settings";
import { updateSettings } from "../../sites/site";
import { heldPublication } from "../../store/publish/holds";
import { guard } from "./guard";

freshDataFolder();

const CALM = {
  before: 1000,
  after: 1000,
  unlisted: {},
  removed: {},
  lost: {},
  groups: [],
  peaks: [],
  now: 30 * DAY,
  unreached: 0,
  failing: 0,
  newArticles: 0,
  added: 0,
  redated: 0,
  sinceComplete: true,
};
const lose = (count, before) => ({
  before,
  after: before - count,
  removed: { noindex: count },
  lost: { noindex: count },
});
const replace = (count, before) => ({
  before,
  after: before,
  removed: { "not-found": count },
  lost: { "not-found": count },
});
const toOnePage = (count, before) => ({ before, onePage: { by: "redirect", page: "/x", lost: { redirect: count } } });
const peak = (lost, daysAgo) => ({ peaks: [{ until: CALM.now - daysAgo * DAY, size: 1000, lost }] });
const move = (byEditor) => ({ move: { from: "https://a.test/", to: "https://b.test/", byEditor } });
const group = (kind, lost, size) => ({ groups: [{ kind, name: "x", size, lost: { noindex: lost } }] });

test.each([
  ["nothing changes", {}, []],
  ["no URL is left", { after: 0, removed: { excluded: 1000 } }, ["empty"]],
  ["a first publication is empty", { before: 0, after: 0 }, ["empty"]],
  ["a first publication is large", { before: 0, added: 9000 }, []],
  ["exactly 30% is lost", lose(300, 1000), []],
  ["more than 30% is lost", lose(301, 1000), ["loss"]],
  ["9 of 20 are lost", lose(9, 20), []],
  ["10 of 30 are lost", lose(10, 30), ["loss"]],
  ["3 of 6 are lost", lose(3, 6), []],
  ["3 of 5 are lost", lose(3, 5), ["loss"]],
  ["2 of 3 are lost", lose(2, 3), []],
  ["4,999 of a million are lost", lose(4999, 1e6), []],
  ["5,000 of a million are lost", lose(5000, 1e6), ["loss"]],
  ["30,000 of a million are replaced by new ones", replace(30_000, 1e6), []],
  ["more than a tenth of a million are replaced", replace(100_001, 1e6), ["loss"]],
  ["5% go to one new page", toOnePage(50, 1000), ["one-page-loss"]],
  ["less than 5% go to one new page", toOnePage(49, 1000), []],
  ["9 of 60 go to one new page", toOnePage(9, 60), []],
  ["exactly 30% have gone within a week", { ...lose(100, 800), ...peak(200, 6) }, []],
  ["more than 30% have gone within a week", { ...lose(101, 800), ...peak(200, 6) }, ["gradual-loss"]],
  ["the peak is more than a week old", { ...lose(101, 800), ...peak(200, 7) }, []],
  ["as many come as go, below the peak", { ...replace(150, 800), ...peak(200, 1) }, []],
  ["a crawl stopped short of one URL", { unreached: 1 }, ["cut-short"]],
  ["the origin changes", move(false), ["origin"]],
  ["an editor moved the site", move(true), []],
  ["they double by new articles", { added: 1000, newArticles: 900 }, []],
  ["they double, new articles aside", { added: 1100, newArticles: 100 }, ["growth"]],
  ["reasons add up", { removed: { noindex: 200, redirect: 101 }, lost: { noindex: 200, redirect: 101 } }, ["loss"]],
  ["editors remove most", { removed: { excluded: 400, rule: 400, noindex: 100 }, lost: { noindex: 100 } }, []],
  ["half a folder is lost", group("folder", 25, 50), []],
  ["more than half a folder is lost", group("folder", 26, 50), ["folder-loss"]],
  ["a small folder is lost", group("folder", 49, 49), []],
  ["more than half a language is lost", group("language", 26, 50), ["language-loss"]],
  ["half are re-dated", { redated: 500 }, []],
  ["more than half are re-dated", { redated: 501 }, ["redated"]],
  ["all of 199 are re-dated", { before: 199, redated: 199 }, []],
  ["all of 200 are re-dated", { before: 200, redated: 200 }, ["redated"]],
  ["they nearly double", { added: 999 }, []],
  ["they double", { added: 1000 }, ["growth"]],
  ["199 are added to 10", { before: 10, added: 199 }, []],
  ["200 are added to 10", { before: 10, added: 200 }, ["growth"]],
  ["they double after a crawl that was cut short", { added: 5000, sinceComplete: false }, []],
])("when %s", (_, facts, codes) => {
  expect(guard({ ...CALM, ...facts }, guardSettings.parse({})).map((hold) => hold.code)).toEqual(codes);
});

const codes = async (site, options) => (await site.publish(options)).holds.map((hold) => hold.code);
const PATHS = range(20, (n) => `/p${n}`);

test("a held publication keeps the old files, names each reason, and ends when the site recovers", async () => {
  const site = await storedSite(PATHS);
  const { files } = await site.publish();
  await site.put(PATHS.slice(0, 9), { verdict: "noindex" });
  await site.put(PATHS.slice(9, 12), { verdict: "not-found" });
  const held = await site.publish({ beforeLive: () => expect.unreachable() });
  expect(held).toMatchObject({ outcome: "held", version: 1, files });
  expect(heldPublication(site.id).holds).toEqual([
    { code: "loss", message: "12 of the 20 published URLs would be lost (Marked noindex: 9, Not found: 3)." },
  ]);
  await site.put(PATHS);
  expect(await site.publish()).toMatchObject({ outcome: "unchanged", files });
  expect(heldPublication(site.id)).toBeUndefined();
});

test("force publishes a loss, but never an empty sitemap", async () => {
  const site = await storedSite(PATHS);
  await site.publish();
  await site.put(PATHS, { verdict: "noindex" });
  const empty = await site.publish({ force: true });
  expect(empty).toMatchObject({
    outcome: "held",
    holds: [{ message: "No URL would be in the sitemap (Marked noindex: 20)." }],
  });
  await site.put(["/p1"]);
  expect((await site.publish({ force: true })).outcome).toBe("published");
  expect(heldPublication(site.id)).toBeUndefined();
});

test("a site's own limits apply", async () => {
  const site = await storedSite(PATHS);
  await site.publish();
  await updateSettings(site.id, { guard: { massLossUrls: 1 } });
  await site.put(["/p1"], { verdict: "redirect" });
  expect(await codes(site)).toEqual(["loss"]);
});

test("folders are counted within the site's own, and a language with its regional forms", async () => {
  const shop = range(50, (n) => `/docs/shop/${n}`);
  const german = range(50, (n) => `/docs/de-${n}`);
  const site = await storedSite(
    range(300, (n) => `/docs/${n}`),
    "https://example.test/docs/",
  );
  await site.put(shop);
  await site.put(german.slice(0, 25), { language: "de_CH" });
  await site.put(german.slice(25), { language: "de-AT" });
  await site.publish();
  await site.put([...shop.slice(0, 26), ...german.slice(0, 30)], { verdict: "not-found" });
  expect((await site.publish()).holds.map((hold) => hold.message)).toEqual([
    "The language de would lose 30 of its 50 URLs (Not found: 30).",
    "The folder /docs/shop/ would lose 26 of its 50 URLs (Not found: 26).",
  ]);
});

test("growth counts only after a complete crawl, and not what editors let in", async () => {
  const many = (name, count) => range(count, (n) => `/${name}${n}`);
  const site = await storedSite(PATHS);
  await site.put(many("ruled", 300), { verdict: "rule" });
  await site.publish();
  await site.put(many("found", 200));
  await site.crawledCompletely();
  expect(await codes(site)).toEqual([]);
  await site.put(many("ruled", 300));
  expect(await codes(site)).toEqual([]);
  await site.put(many("imported", 600), { foundIn: null });
  expect(await codes(site)).toEqual([]);
  await site.put(many("spam", 1120));
  expect(await codes(site)).toEqual(["growth"]);
});

test("new dates count unless an editor gave them", async () => {
  const paths = range(200, (n) => `/${n}`);
  const site = await storedSite(paths);
  await site.publish();
  await site.put(paths, { date: Date.UTC(2024, 0), dateSource: "editor" });
  expect(await codes(site)).toEqual([]);
  await site.put(paths, { date: Date.UTC(2024, 1), dateSource: "crawl" });
  expect(await codes(site)).toEqual(["redated"]);
});
