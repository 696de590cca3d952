import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { freshDataFolder, scratchFolder } from "@/e2e/support/data-folder";
import { addSite, fileSet, makeLive, marked, storeFiles } from "@/e2e/support/versions";
import { GENERATOR_MARK } from "../base/version";
import { syncFolder } from "./folder";

freshDataFolder();
let out = "";
beforeEach(() => {
  out = scratchFolder();
});
afterEach(() => vi.restoreAllMocks());

const KEY = "0123456789abcdef0123456789abcdef";
const at = (name) => path.join(out, name);
const plant = (name, content) => fs.writeFileSync(at(name), content);
const everything = () =>
  Object.fromEntries(fs.readdirSync(out).map((name) => [name, fs.readFileSync(at(name), "utf8")]));
const publish = async (contents, options = {}) =>
  syncFolder(out, await addSite(), await storeFiles(contents), { overwrite: false, ...options });

function files() {
  const { ".mapwright-files": _record, ...rest } = everything();
  return rest;
}

test("creates the folder, and rewrites nothing when nothing changed", async () => {
  out = at("new/www");
  await publish(fileSet(2));
  const stamps = () =>
    fs.readdirSync(out).map((name) => [name, fs.statSync(at(name)).ino, fs.statSync(at(name)).mtimeMs]);
  const before = stamps();
  expect(await publish(fileSet(2))).toEqual({ written: [], removed: [] });
  expect(stamps()).toEqual(before);
  expect(files()).toEqual(fileSet(2));
});

test("the record depends on the files alone, and does not give the IndexNow key away", async () => {
  const last = { [`${KEY}.txt`]: KEY, ...fileSet(1, "second") };
  await publish(fileSet(3));
  await publish(last);
  const afterHistory = everything();
  out = scratchFolder();
  await publish(last);
  expect(everything()).toEqual(afterHistory);
  expect(afterHistory[".mapwright-files"]).not.toContain(KEY);
});

test("files that are no longer published leave, whatever their kind; all others stay", async () => {
  const others = { "index.html": "mine", "sitemap-backup.xml": marked("a copy"), "sitemap-news-1.xml": "<urlset/>" };
  for (const [name, content] of Object.entries(others)) plant(name, content);
  await publish({
    "llms.txt": "# Site",
    "sitemap-2.txt": "x",
    "old-stem-1.xml.gz": gzipSync(marked("")),
    ...fileSet(3),
  });
  await publish(fileSet(1), { overwrite: true });
  expect(files()).toEqual({ ...fileSet(1), ...others });
});

test.each([
  ["deleted", (name) => fs.rmSync(at(name))],
  ["emptied", (name) => plant(name, "")],
  ["cut short", (name) => fs.truncateSync(at(name), 12)],
  ["zeroed", (name) => plant(name, Buffer.alloc(40))],
])("a file that was %s is put back", async (_how, damage) => {
  await publish(fileSet(1));
  for (const name of Object.keys(fileSet(1))) damage(name);
  await publish(fileSet(1));
  expect(files()).toEqual(fileSet(1));
});

test.each([
  ["rss.xml", "<rss>mine</rss>"],
  ["rss.xml", `<rss>${" ".repeat(2000)}<![CDATA[${GENERATOR_MARK}]]></rss>`],
  ["sitemap.txt", "http://127.0.0.1/by-hand\n"],
])("somebody else's %s stops everything, before or after ours was there, unless overwriting", async (name, content) => {
  for (const edition of ["first", "second"]) {
    plant(name, content);
    const before = everything();
    await expect(publish(fileSet(1, edition))).rejects.toThrow(
      new RegExp(`${name} (is already in .*did not write it|in .* was changed after)`),
    );
    expect(everything()).toEqual(before);
    await publish(fileSet(1, edition), { overwrite: true });
    expect(files()).toEqual(fileSet(1, edition));
  }
});

test("somebody else's file that took the place of one that is no longer published stays", async () => {
  await publish({ "llms.txt": "# Ours", ...fileSet(2) });
  const theirs = { "llms.txt": "# Theirs", "sitemap-pages-2.xml": "<urlset/>" };
  for (const [name, content] of Object.entries(theirs)) plant(name, content);
  await publish(fileSet(1));
  expect(files()).toEqual({ ...fileSet(1), ...theirs });
});

test("with the record gone, files are known by the site's kept versions, and by nothing else", async () => {
  const first = { "sitemap-images-1.xml": marked("images"), ...fileSet(2) };
  await publish(first);
  fs.rmSync(at(".mapwright-files"));
  await expect(publish(fileSet(1, "second"))).rejects.toThrow("did not write them");
  await makeLive((await addSite()).id, first);
  await publish(fileSet(1, "second"));
  expect(files()).toEqual(fileSet(1, "second"));
});

test("a link is somebody else's, and what it leads to is never written", async () => {
  plant("theirs.xml", marked("another site's"));
  fs.symlinkSync("theirs.xml", at("rss.xml"));
  await expect(publish(fileSet(1))).rejects.toThrow("rss.xml is already in");
  await publish(fileSet(1), { overwrite: true });
  expect(files()).toEqual({ ...fileSet(1), "theirs.xml": marked("another site's") });
});

test("a folder in the way, or a file for a folder, is named", async () => {
  fs.mkdirSync(at("sitemap.xml"));
  await expect(publish(fileSet(1), { overwrite: true })).rejects.toThrow(/sitemap\.xml in .* is a folder/);
  expect(fs.readdirSync(out)).toEqual(["sitemap.xml"]);
  plant("file", "");
  out = at("file");
  await expect(publish(fileSet(1))).rejects.toThrow("file is not a folder");
});

function failAt(method, call) {
  const real = fs[method];
  let calls = 0;
  return vi.spyOn(fs, method).mockImplementation((...args) => {
    if (++calls === call) throw Object.assign(new Error("No space left"), { code: "ENOSPC" });
    return real(...args);
  });
}

test.each([
  ["writeFileSync", 1],
  ["writeFileSync", 4],
  ["renameSync", 1],
  ["renameSync", 4],
  ["rmSync", 2],
  ["renameSync", 6],
])("a failure in %s number %i leaves the folder as it was", async (method, call) => {
  await publish(fileSet(3));
  const before = everything();
  failAt(method, call);
  await expect(publish(fileSet(1, "second"))).rejects.toThrow("No space left");
  expect(everything()).toEqual(before);
});

test("a failure leaves no folder where there was none", async () => {
  const parent = out;
  out = at("new/www");
  failAt("renameSync", 3);
  await expect(publish(fileSet(1))).rejects.toThrow("No space left");
  expect(fs.readdirSync(parent)).toEqual([]);
});
