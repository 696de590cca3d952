import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { fetchedSite, verdicts } from "@/e2e/support/fetched-pages";
import { undo } from "@/e2e/support/undo";
import { COMMAND_LINE as actor } from "../activity/record";
import { LIMITS } from "../base/limits";
import { addRule, deleteRule } from "../pages/rules/rules";
import { readSetup, writeSetup } from "../pages/setup/file";
import { getSite, updateSettings } from "../sites/site";
import { sql } from "../store/database/sql";
import { listRules } from "../store/rules";
import { applySetup, previewSetup, SETUP_WITH_SPEED_ACTIVITY } from "./apply-setup";

freshDataFolder();

const ADDRESSES = {
  general: { publicUrl: "https://secret.test/" },
  crawl: { sources: ["https://secret.test/feed"], renderHosts: ["secret.test"] },
  files: { baseUrl: "https://secret.test/", hubs: ["https://secret.test/hub"] },
  schedule: { recipients: ["someone@secret.test"] },
};
const file = (content) => Buffer.from(JSON.stringify({ format: "mapwright-site-setup", version: 1, ...content }));
const exported = async ({ id }) => Buffer.from(await writeSetup(getSite(id)));
const stateOf = async ({ id }) => ({ settings: getSite(id).settings, rules: await listRules(id) });
const patternsOf = async ({ id }) => (await listRules(id)).map(({ pattern }) => pattern);
const exclude = (site, pattern, more = {}) => addRule(site, { pattern, action: "exclude", ...more }, actor);
const activity = (id) => sql("SELECT kind, undo FROM Activity WHERE id = ?").get(id);

function request(sites, bytes, choices = {}) {
  const siteIds = sites.map(({ id }) => id);
  return { siteIds, setup: readSetup(bytes), settings: true, rules: "replace", mayChangeSpeed: true, ...choices };
}

async function importFile(...args) {
  const preview = await previewSetup(request(...args));
  return { ...preview, ...(await applySetup(request(...args), preview.approval, actor)) };
}

test("settings and rules are copied, without addresses, and speed only by an administrator", async () => {
  const source = await fetchedSite();
  await exclude(source, "/étiquette/*");
  await updateSettings(source.id, { speed: { concurrency: 32 }, listing: { listNofollow: true } });
  const text = await writeSetup(await updateSettings(source.id, ADDRESSES));
  expect(text).not.toMatch(/\.test|allowPrivate/);

  const pages = { "/étiquette/a": {}, "/own": {}, "/n": { nofollow: "<meta>" } };
  const sites = [await fetchedSite(pages, "https://one.test/"), await fetchedSite(pages, "https://two.test/")];
  await exclude(sites[0], "/own");
  const bytes = Buffer.from(`\ufeff${text}`, "utf16le");
  for (const changed of [2, 0]) {
    const done = await importFile(sites, bytes, { rules: "add", mayChangeSpeed: false });
    expect([done.sites.length, done.notes]).toEqual([changed, [expect.stringContaining("Crawl speed stays")]]);
  }
  expect(verdicts(sites[0])).toEqual({ "/%C3%A9tiquette/a": "rule", "/own": "rule", "/n": "listed" });
  expect([(await listRules(sites[1].id)).length, getSite(sites[1].id).settings.speed.concurrency]).toEqual([1, 8]);

  const [site] = sites;
  const before = await stateOf(site);
  const done = await importFile([site], bytes);
  expect([getSite(site.id).settings.speed.concurrency, verdicts(site)["/own"]]).toEqual([32, "listed"]);
  expect(activity(done.undoId).kind).toBe(SETUP_WITH_SPEED_ACTIVITY);
  await undo(done);
  expect(await stateOf(site)).toEqual(before);
});

test("addresses written into a file are named, and not applied", async () => {
  const site = await fetchedSite();
  const { notes } = await importFile([site], file({ settings: ADDRESSES }));
  expect(notes[0]).toMatch(/not applied: General: public URL; Crawling: sources/);
  expect(getSite(site.id)).toEqual(site);
});

test("what a file omits stays, at every depth and with Replace", async () => {
  const site = await updateSettings((await fetchedSite()).id, {
    speed: { quietHours: { from: "01:00", to: "02:00" } },
    listing: { reviewNewUrls: true },
    files: {
      kinds: { llms: false },
      stems: { rss: "news" },
      extraFeeds: [{ name: "de", title: "Neu", language: "de" }],
    },
  });
  await exclude(site, "/a", { note: "Why", priority: 0.2 });
  const expected = await stateOf(site);
  const files = { kinds: { atom: false }, stems: {}, extraFeeds: [{ name: "de", title: "Neues" }] };
  await importFile([site], file({ settings: { speed: { quietHours: { to: "03:00" } }, listing: {}, files } }));
  expected.settings.speed.quietHours.to = "03:00";
  expected.settings.files.kinds.atom = false;
  expected.settings.files.extraFeeds[0].title = "Neues";
  expect(await stateOf(site)).toEqual(expected);

  await importFile([site], file({ rules: [{ pattern: "/a", action: "exclude", priority: 0.5 }] }));
  expected.rules[0].priority = 0.5;
  expect(await stateOf(site)).toEqual(expected);
});

test("the preview shows each change and makes none, and only what it showed is applied", async () => {
  const site = await fetchedSite();
  for (const pattern of ["/old", "/one", "/two"]) await exclude(site, pattern);
  const rules = [{ pattern: "/two", note: "Why" }, { pattern: "/one" }, { pattern: "/new" }];
  const content = {
    settings: { files: { kinds: { rss: false } } },
    rules: rules.map((rule) => ({ ...rule, action: "exclude" })),
  };
  const asked = request([site], file(content));
  const before = await stateOf(site);
  const { sites, approval } = await previewSetup(asked);
  expect(sites).toMatchObject([
    {
      settings: [{ setting: "Sitemaps and feeds: publish, rss", from: "On", to: "Off" }],
      added: { count: 1, first: [{ pattern: "/new" }] },
      removed: { count: 1, first: [{ pattern: "/old" }] },
      changed: { count: 1, first: [{ pattern: "/two", note: "Why" }] },
      reordered: true,
    },
  ]);
  expect((await applySetup(request([site], file({ rules: [] })), approval, actor)).tone).toBe("warning");
  expect(await stateOf(site)).toEqual(before);

  await exclude(site, "/meanwhile");
  const { preview } = await applySetup(asked, approval, actor);
  expect([preview.sites[0].removed.count, await patternsOf(site)]).toEqual([2, ["/old", "/one", "/two", "/meanwhile"]]);
  await updateSettings(site.id, { listing: { listNofollow: true } });
  await applySetup(asked, preview.approval, actor);
  expect([await patternsOf(site), getSite(site.id).settings.listing.listNofollow]).toEqual([
    ["/two", "/one", "/new"],
    true,
  ]);
});

test("Undo leaves what was edited after the import", async () => {
  const site = await fetchedSite();
  for (const pattern of ["/dropped", "/deleted-later"]) await exclude(site, pattern);
  const rules = ["/deleted-later", "/imported"].map((pattern) => ({ pattern, action: "exclude" }));
  const done = await importFile([site], file({ settings: { files: { feedSize: 10, gzip: true } }, rules }));
  await deleteRule(site, (await listRules(site.id))[0].id, actor);
  await exclude(site, "/added-later");
  await updateSettings(site.id, { files: { feedSize: 20 } });
  await undo(done);
  expect(await patternsOf(site)).toEqual(["/dropped", "/added-later"]);
  expect(getSite(site.id).settings.files).toMatchObject({ feedSize: 20, gzip: false });
});

test.each([
  [Buffer.from("URL\n/a"), "cannot be read as JSON"],
  [Buffer.from('{\n"a": 1,\n}'), "from line 3 on"],
  [Buffer.from("{}"), "not a file of settings"],
  [file({ Rules: [] }), "unknown key, “Rules”. Did you mean “rules”?"],
  [file({ settings: { files: { kinds: { atmo: false } } } }), "“settings.files.kinds.atmo”. Did you mean “atom”?"],
  [file({ settings: { timezone: "UTC" } }), "Did you mean “settings.general.timeZone”?"],
  [file({ rules: [{ patern: "/a", action: "exclude" }] }), "“rules.0.patern”. Did you mean “pattern”?"],
  [file({ allowPrivate: true }), "“allowPrivate”. The keys there are format, version, settings, rules."],
  [file({ rules: null }), "“rules” is not valid"],
  [file({ settings: { speed: { quietHours: { to: "03:00" } } } }), "settings.speed.quietHours.from"],
  [file({ settings: { files: { kinds: { xml: false, text: false } } } }), "turns off every sitemap"],
  [file({ settings: { files: { stems: { rss: "sitemap" } } } }), "sitemap.xml"],
  [file({ version: 2 }), "newer Mapwright"],
  [file({ settings: { general: { timeZone: "Mars" } } }), "settings.general.timeZone"],
  [file({ rules: [{ pattern: "/a", action: "burn" }] }), "rules.0.action"],
  [file({ rules: [{ pattern: "^/a", action: "exclude" }] }), "Rule 1 of the file, “^/a”: Patterns are not regular"],
  [file({ settings: { schedule: { frequency: "cron", cron: "* * * * *" } } }), "more often"],
])("a bad file is refused (%#), and no site changes", async (bytes, message) => {
  const site = await fetchedSite();
  await exclude(site, "/kept");
  const before = await stateOf(site);
  await expect(importFile([site], bytes)).rejects.toThrow(message);
  expect(await stateOf(site)).toEqual(before);
});

test("a file exported by the first release imports whole", async () => {
  const bytes = readFileSync("e2e/support/first-release-setup.json");
  const site = await fetchedSite();
  expect((await importFile([site], bytes)).notes).toEqual([]);
  const { settings, rules } = JSON.parse(String(bytes));
  expect(getSite(site.id).settings).toMatchObject(settings);
  expect(await listRules(site.id)).toMatchObject(rules.map(({ pattern: _, ...rule }) => rule));
  expect(await patternsOf(site)).toEqual(["/tag/best", "/tag/*", "/%C3%A9tiquette/*", "/old%5Cdocs/*", "/news/*"]);
});

test("whatever a site exports gives another site the same settings and rules", async () => {
  const piece = fc.constantFrom(..."/*?%$^. é日😀\\\u00a0\u200b", "%2A", "%5C", "%20", "%25", "%0A", "%E9", "d", "tag");
  const long = fc.constantFrom("%".repeat(LIMITS.urlLength), "a".repeat(LIMITS.urlLength), "日".repeat(2000));
  const text = fc.string({ unit: piece, minLength: 1 });
  const texts = fc.array(text.filter((value) => value.trim() !== ""));
  const rule = fc.record({
    pattern: fc.oneof({ arbitrary: text, weight: 9 }, { arbitrary: long, weight: 1 }),
    action: fc.constantFrom("exclude", "include", "skip", "hint"),
    changefreq: fc.constantFrom(null, "daily"),
    priority: fc.option(fc.double({ min: 0, max: 1, noNaN: true })),
    note: fc.option(fc.string({ unit: "grapheme" })),
  });
  const settings = fc.record({
    speed: fc.record({
      delay: fc.option(fc.nat(60_000)),
      quietHours: fc.constantFrom(null, { from: "22:00", to: "06:00" }),
    }),
    crawl: fc.record({ dropParameters: texts, renderPatterns: texts }),
    files: fc.record({
      kinds: fc.record({ rss: fc.boolean(), html: fc.boolean() }),
      sections: fc.array(fc.record({ name: fc.constant("blog"), patterns: texts }), { maxLength: 1 }),
    }),
  });
  const copy = await fetchedSite([], "https://copy.test/");
  let round = 0;
  const property = fc.asyncProperty(fc.array(rule), settings, async (rules, patch) => {
    const site = await updateSettings((await fetchedSite([], `https://site-${round++}.test/`)).id, patch);
    // A site holds only the rules that it accepts.
    for (const input of rules) await addRule(site, input, actor).catch(() => undefined);
    const bytes = await exported(site);
    expect((await previewSetup(request([site], bytes))).sites).toEqual([]);
    await importFile([copy], bytes);
    expect([await patternsOf(copy), String(await exported(copy))]).toEqual([await patternsOf(site), String(bytes)]);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test("a site takes as many rules as its export can bring back, and no more", async () => {
  const many = (count, name, note) =>
    file({ rules: Array.from({ length: count }, (_, n) => ({ pattern: `/${name}-${n}/*`, action: "exclude", note })) });
  const site = await fetchedSite(["/a-4999/x", "/a-5000/x"]);
  const add = (bytes) => importFile([site], bytes, { rules: "add" });
  await add(many(5000, "a"));
  await add(many(8000, "b", "日".repeat(500)));
  expect(verdicts(site)).toEqual({ "/a-4999/x": "rule", "/a-5000/x": "listed" });
  await expect(add(many(3000, "c", "日".repeat(500)))).rejects.toThrow("can take up 16.0 MiB");

  const bytes = await exported(site);
  expect(bytes.length).toBeLessThan(LIMITS.uploadBytes);
  const copy = await fetchedSite([], "https://copy.test/");
  await importFile([copy], bytes);
  expect((await exported(copy)).equals(bytes)).toBe(true);
});
