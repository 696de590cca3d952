import fs from "node:fs";
import path from "node:path";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { freshDataFolder, scratchFolder } from "@/e2e/support/data-folder";
import firstRelease from "@/e2e/support/first-release-out.json";
import { ADMINISTRATOR, addSite, deliverBy, fileSet, makeLive, marked, storeFiles } from "@/e2e/support/versions";
import { requestDeletion } from "../../sites/delete";
import { getSite } from "../../sites/site";
import { closeDatabase } from "../../store/database/connection";
import { sql } from "../../store/database/sql";
import { deliverSite } from "../deliver";
import { ownFilesIn, syncFolder } from "../folder";

freshDataFolder();
let out = "";
beforeEach(() => {
  out = scratchFolder();
});

const RECORD = ".mapwright-files";
const KEY_FILE = { "0123456789abcdef0123456789abcdef.txt": "0123456789abcdef0123456789abcdef" };
const everything = () =>
  Object.fromEntries(fs.readdirSync(out).map((name) => [name, fs.readFileSync(path.join(out, name), "utf8")]));
const files = () => Object.fromEntries(Object.entries(everything()).filter(([name]) => name !== RECORD));
const renamed = (contents) => Object.fromEntries(Object.entries(contents).map(([name, text]) => [`b-${name}`, text]));

function plant(contents) {
  for (const [name, text] of Object.entries(contents)) fs.writeFileSync(path.join(out, name), text);
}

function newDataFolder() {
  closeDatabase();
  process.env.MAPWRIGHT_DATA = scratchFolder();
}

async function siteAt(url, publicUrl = "") {
  return getSite((await addSite(url)).id, { settings: { general: { publicUrl } } });
}

async function publish(site, contents, options = {}) {
  return syncFolder(out, await site, await storeFiles(contents), { overwrite: false, ...options });
}

async function expectRefusal(site, contents, message) {
  const before = everything();
  await expect(publish(site, contents)).rejects.toThrow(message);
  expect(everything()).toEqual(before);
}

test.each([
  { change: "nothing else", before: ["http://a.test/"], after: ["http://a.test/"] },
  { change: "https and www", before: ["http://a.test/"], after: ["https://www.a.test/"] },
  { change: "no public address", before: ["http://stage.test/", "https://a.test/"], after: ["http://stage.test/"] },
  {
    change: "another copy",
    before: ["http://s1.test/", "https://a.test/"],
    after: ["http://s2.test/", "https://a.test/"],
  },
])("a site's files stay its own with a new data folder and $change", async ({ before, after }) => {
  await publish(siteAt(...before), fileSet(2), { guardState: '{"peak": 3}' });
  newDataFolder();
  const left = await ownFilesIn(out, await siteAt(...after));
  expect(Object.fromEntries(left.files.map(({ name, read }) => [name, read().toString()]))).toEqual(fileSet(2));
  expect(left.guardState).toBe('{"peak": 3}');
  await publish(siteAt(...after), fileSet(1, "second"));
  expect(files()).toEqual(fileSet(1, "second"));
});

test("a site's files stay its own when it moves to a new domain and folder", async () => {
  const site = await siteAt("http://old.test/");
  await publish(site, fileSet(2));
  sql("UPDATE Site SET url = 'https://new.test/shop/', homePath = '/shop/'").run();
  await publish(getSite(site.id), fileSet(1, "second"));
  expect(files()).toEqual(fileSet(1, "second"));
  await expectRefusal(siteAt("http://old.test/"), fileSet(1), "another site (https://new.test/shop/)");
});

test("the record names neither the crawled host nor the key", async () => {
  await publish(siteAt("http://stage.test/", "https://a.test/"), { ...KEY_FILE, ...fileSet(1) });
  expect(everything()[RECORD]).not.toMatch(/stage|0123456789abcdef/);
});

test.each(["http://b.test/", "http://a.test/blog/", "http://a.test:8080/"])(
  "%s may share the folder of http://a.test/ only under other file names",
  async (url) => {
    const first = { ...KEY_FILE, ...fileSet(2) };
    await publish(siteAt("http://a.test/"), first);
    await expectRefusal(siteAt(url), fileSet(2), /sitemap\.xml in .* another site \(http:\/\/a\.test\/\)/);
    expect((await ownFilesIn(out, await siteAt(url))).files).toEqual([]);

    await publish(siteAt(url), renamed(fileSet(2)));
    await publish(siteAt("http://a.test/"), fileSet(1, "second"));
    await publish(siteAt(url), renamed(fileSet(1, "third")));
    expect(files()).toEqual({ ...fileSet(1, "second"), ...renamed(fileSet(1, "third")) });
  },
);

test("overwriting takes the names in the way from another site, and leaves it the rest", async () => {
  await publish(siteAt("http://a.test/"), { ...KEY_FILE, ...fileSet(1) });
  await publish(siteAt("http://b.test/"), fileSet(1, "second"), { overwrite: true });
  expect(files()).toEqual({ ...KEY_FILE, ...fileSet(1, "second") });
  await expectRefusal(siteAt("http://a.test/"), fileSet(1), "another site (http://b.test/)");
});

test("a staging copy does not take over the folder that the dashboard delivers the live site to", async () => {
  const live = await deliverBy(await addSite("https://a.test/"), { kind: "folder", path: out });
  await deliverSite(await makeLive(live.id, { ...KEY_FILE, ...fileSet(1) }));
  await expectRefusal(siteAt("http://stage.test/", "https://a.test/"), fileSet(1, "second"), "another site");
});

test("of two sites that write to an empty folder at once, one is refused", async () => {
  const sites = [await siteAt("http://a.test/"), await siteAt("http://b.test/")];
  const sets = [await storeFiles(fileSet(1, "0")), await storeFiles(fileSet(2, "1"))];
  const results = await Promise.allSettled(
    sites.map((site, at) => syncFolder(out, site, sets[at], { overwrite: false })),
  );
  expect(results.map(({ status }) => status)).toEqual(["fulfilled", "rejected"]);
  expect(files()).toEqual(fileSet(1, "0"));
});

test.each([
  ["sitemap.html", (text) => text.replace("<p>", "<nav>Our menu</nav><p>")],
  ["sitemap.txt", (text) => `${text}http://a.test/by-hand\n`],
  ["sitemap.txt", (text) => text.replace(/.*\n$/, "")],
])("an edited %s is neither replaced nor removed", async (name, edit) => {
  const contents = { ...fileSet(1), "sitemap.html": marked("<p>"), "sitemap.txt": "http://a.test/\nhttp://a.test/b\n" };
  await publish(siteAt("http://a.test/"), contents);
  const edited = { [name]: edit(contents[name]) };
  plant(edited);
  await expectRefusal(siteAt("http://a.test/"), contents, new RegExp(`${name} in .* was changed after`));
  await publish(siteAt("http://a.test/"), KEY_FILE);
  expect(files()).toEqual({ ...KEY_FILE, ...edited });
});

test("an owner's copies are never removed, even of a kept version", async () => {
  const site = await makeLive((await addSite()).id, fileSet(1));
  await publish(site, fileSet(1));
  const { "sitemap.txt": text, "sitemap-pages-1.xml": xml } = fileSet(1);
  const copies = { "sitemap-20251231.txt": text, "sitemap-2.txt": text, "sitemap-pages-2025.xml": xml };
  plant(copies);
  await publish(site, fileSet(1, "second"));
  expect(files()).toEqual({ ...fileSet(1, "second"), ...copies });
});

test("wherever a delivery is killed, the next one knows the old files and the new", async () => {
  await publish(siteAt("http://a.test/"), fileSet(3));
  const snapshots = [];
  const rename = fs.renameSync;
  const spy = vi.spyOn(fs, "renameSync").mockImplementation((from, to) => {
    snapshots.push(everything());
    rename(from, to);
  });
  await publish(siteAt("http://a.test/"), { ...KEY_FILE, ...fileSet(2, "second") });
  spy.mockRestore();
  expect(snapshots).toHaveLength(8);
  newDataFolder();
  for (const snapshot of snapshots) {
    out = scratchFolder();
    plant(snapshot);
    await publish(siteAt("http://a.test/"), fileSet(1, "third"));
    expect(files()).toEqual(fileSet(1, "third"));
  }
});

test("an abort, or the site's deletion, leaves a local folder as it was", async () => {
  const site = await siteAt("http://a.test/");
  await publish(site, fileSet(1));
  const [before, next] = [everything(), await storeFiles(fileSet(20, "second"))];
  const controller = new AbortController();
  const stops = {
    Stopped: () => controller.abort(new Error("Stopped")),
    deleted: () => requestDeletion(site, ADMINISTRATOR),
  };
  for (const [message, stop] of Object.entries(stops)) {
    const signal = message === "Stopped" ? controller.signal : undefined;
    const refused = expect(syncFolder(out, site, next, { overwrite: false, signal })).rejects.toThrow(message);
    while (!fs.readdirSync(out).some((name) => name.endsWith(".part"))) await new Promise(setImmediate);
    await Promise.all([stop(), refused]);
    expect(everything()).toEqual(before);
  }
});

describe("a folder that the first release wrote", () => {
  const { [RECORD]: _record, ...old } = firstRelease.files;
  const next = { ...fileSet(1), "sitemap.html": marked("new"), "atom.xml": marked("new"), "llms.txt": "# New" };
  beforeEach(() => plant(firstRelease.files));

  test.each([[firstRelease.crawled], ["http://www.shop.example/"], ["http://stage.test/", "https://shop.example/"]])(
    "is adopted by %s with a new data folder, but not the owner's copies",
    async (...address) => {
      const copies = { "sitemap-2025.html": old["sitemap.html"], "sitemap-20251231.txt": old["sitemap.txt"] };
      plant(copies);
      const left = await ownFilesIn(out, await siteAt(...address));
      expect(left.files.map(({ name }) => name)).toEqual(Object.keys(old));
      await publish(siteAt(...address), next);
      expect(files()).toEqual({ ...next, ...copies });
    },
  );

  test.each(["http://b.test/", "https://shop.example/tea/"])("is not adopted by %s", async (url) => {
    await expectRefusal(siteAt(url), next, "another site (https://shop.example/)");
    await publish(siteAt(url), renamed(next));
    await publish(siteAt("https://shop.example/"), next);
    expect(files()).toEqual({ ...next, ...renamed(next) });
  });

  test.each([
    ["sitemap.html", "</body>", "<nav>Our menu</nav></body>"],
    ["sitemap.html", "68rem", "50rem"],
    ["sitemap.xml", "</sitemapindex>", "<sitemap><loc>https://shop.example/forum.xml</loc></sitemap></sitemapindex>"],
    ["sitemap-pages-1.xml", "</urlset>", "<url>\n<loc>https://shop.example/x</loc>\n</url>\n</urlset>"],
    ["rss.xml", "<channel>", "<channel><!-- ours -->"],
    ["llms.txt", "# ", "# Our "],
  ])("keeps an edit to %s at %s", async (name, from, to) => {
    plant({ [name]: old[name].replace(from, to) });
    await expectRefusal(siteAt("https://shop.example/"), next, new RegExp(`: ${name} is already in`));
  });

  test("keeps even a changed word, where the data folder has the version", async () => {
    const site = await makeLive((await addSite("http://moved.test/")).id, old);
    plant({ "sitemap.html": old["sitemap.html"].replace(">About<", ">Who we are<") });
    await expectRefusal(site, next, /: sitemap\.html is already in/);
  });
});
