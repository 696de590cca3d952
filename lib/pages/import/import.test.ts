import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { fetchedSite, putFetched, verdicts } from "@/e2e/support/fetched-pages";
import { COMMAND_LINE as actor } from "../../activity/record";
import { isAppError } from "../../base/errors";
import { LIMITS } from "../../base/limits";
import { JobRunner } from "../../jobs/runner";
import { groupCounts } from "../../store/pages/counts";
import { curationTasks } from "../../worker/tasks/curation";
import { addRule } from "../rules/rules";
import { applyImport } from "./apply";
import { UNPACKED_LIMIT } from "./archive";
import { encodingSamples } from "./encoding";
import { saveImport } from "./imports";
import { previewImport } from "./preview";
import { unpackList } from "./read-list";
import { reviewList } from "./review";

freshDataFolder();

const O = "https://example.test";
const review = async (file, pages = []) => reviewList(await fetchedSite(pages), "exclude", Buffer.from(file));
const utf16 = (text) => Buffer.from(text, "utf16le");
const sitemap = `<?xml version="1.0"?><urlset><url><loc>${O}/a</loc></url><url><loc>${O}/cœur</loc></url></urlset>`;

function workbook(rows, { after = "", parts = {} } = {}) {
  const files = {
    "xl/workbook.xml":
      '<workbook><sheets><sheet name="One" r:id="r1"/><sheet name="Old" state="hidden" r:id="r2"/></sheets></workbook>',
    "xl/_rels/workbook.xml.rels":
      '<R><R Id="r1" Target="worksheets/s.xml"/><R Id="r2" Target="/xl/worksheets/h.xml"/></R>',
    "xl/worksheets/s.xml": `<x:worksheet><x:sheetData>${rows}</x:sheetData>${after}</x:worksheet>`,
    "xl/worksheets/h.xml": "<worksheet><row><c><v>/hidden</v></c></row></worksheet>",
    ...parts,
  };
  return zipSync(Object.fromEntries(Object.entries(files).map(([name, xml]) => [name, strToU8(xml)])));
}

test.each([
  ["a list", `${O}/a\n${O}/cœur\n`],
  ["a byte order mark and blank lines", `\ufeff${O}/a\r\n\r\n  ${O}/c%C5%93ur  \r\n`],
  ["old Mac line ends and bare paths", "/a\r/cœur"],
  ["no scheme, a host alias and tracking", "example.test/a#x\nhttp://www.example.test/cœur?utm_source=x"],
  ["one line", `${O}/a, ${O}/cœur`],
  ["bullets and quotes", `- ${O}/a\n2. “${O}/cœur”`],
  ["UTF-16 with tabs", utf16("\ufeffTitle\tURL\r\n\t/a\r\nHeart\t/cœur\r\n")],
  ["big-endian UTF-16", utf16("\ufeff/a\n/cœur").swap16()],
  ["tabs, and a quotation mark that a later row closes", 'URL\tTitle\n/a\t"Open\n/cœur\tA 12"\n'],
  ["tabs, and a quotation mark that nothing closes", 'Title\tURL\n"Open\t/a\nHeart\t/cœur\n'],
  ["tabs, and a spreadsheet's quoted cells", '"Title"\t"URL"\n"Two\nlines, ""quoted"""\t"/a"\nHeart\t/cœur'],
  [
    "semicolons under a title",
    "Pages of example.test, May;;\n;;\nDate;Adresse;Score\n01/02/2024;/a;0,5\n;;\n3/4/24;/cœur;1,5",
  ],
  ["Excel's sep line", "sep=;\nx;/a\ny;/cœur"],
  ["a second column of addresses", `Canonical,Address,Title\n${O}/x,${O}/a,"A | B; C, D"\n${O}/y,${O}/cœur,E | F`],
  ["no headings", `Home,${O}/a,200\nHeart,${O}/cœur,200`],
  ["notes on some rows", "URL,Note\n/a\n/cœur,old"],
  ["a sitemap", sitemap],
  ["a sitemap in UTF-16", utf16(`\ufeff${sitemap}`)],
  ["a gzipped sitemap", gzipSync(sitemap)],
  [
    "shared and inline strings",
    workbook('<row><c t="s"><v>0</v></c></row><row><c t="inlineStr"><is><t>/cœur</t></is></c></row>', {
      parts: { "xl/sharedStrings.xml": "<sst><si><r><t>/</t></r><r><t>a</t></r><rPh><t>ei</t></rPh></si></sst>" },
    }),
  ],
  [
    "linked cells",
    workbook(
      `<row r="3"><c r="B3"><v>First</v></c></row><row r="4"><c r="B4"><f>HYPERLINK("${O}/cœur","Heart")</f><v>Heart</v></c></row>`,
      {
        after: '<hyperlink ref="B3" r:id="l1"/>',
        parts: { "xl/worksheets/_rels/s.xml.rels": `<R><R Id="l1" Target="${O}/a"/></R>` },
      },
    ),
  ],
])("reads %s", async (_, file) => {
  expect((await review(file)).taken).toEqual(["/a", "/c%C5%93ur"]);
});

test("a comma that is part of an address stays", async () => {
  expect((await review("/map/1,2\n/about\n/x")).taken).toEqual(["/map/1,2", "/about", "/x"]);
  expect((await review("/map/1,2\n/map/3,4", ["/map/1,2"])).taken).toEqual(["/map/1,2", "/map/3,4"]);
});

test.each([
  ["/a;old", ["/a;old"]],
  ["/a;old\n/x;v=1", ["/a;old", "/x;v=1"]],
  ["URL\n/a;old\n/b;old", ["/a;old", "/b;old"]],
  ["/a;old\n/b\n/c", ["/a;old", "/b", "/c"]],
  ["URL;Note\n/a;old", ["/a"]],
  ["/a;old\n/b;new", ["/a;old", "/b;new"]],
  ["/a;v=1;w=2\n/b;v=3;w=4", ["/a;v=1;w=2", "/b;v=3;w=4"]],
  ["/a;old page\n/b;new page", ["/a", "/b"]],
  ["/a;12;0,5\n/b;3;", ["/a", "/b"]],
])("a semicolon ends an address only in a table: %j", async (text, taken) => {
  expect((await review(text, ["/a", "/b"])).taken).toEqual(taken);
});

test.each([
  ["windows-1252", "/c\x9cur", "/cœur"],
  ["windows-1251", "/\xec\xe8\xf0", "/мир"],
  ["shift_jis", "/\x93\xfa\x96\x7b", "/日本"],
])("a file in %s is said not to be Unicode, and read as the editor chooses", async (encoding, raw, text) => {
  const [site, bytes] = [await fetchedSite(), Buffer.from(`URL,R\xe9f\n/a,1\n${raw},2\n`, "latin1")];
  await expect(reviewList(site, "add", bytes)).rejects.toThrow("not in Unicode");
  expect(encodingSamples(bytes)).toContainEqual(expect.objectContaining({ encoding, text: `${text},2` }));
  expect((await reviewList(site, "add", bytes, encoding)).taken).toEqual(["/a", encodeURI(text)]);
});

test("a gzipped list is read as the same list would be unpacked, and its encoding is not guessed", async () => {
  const text = `coming soon\n${O}/a\nhttps://\n/b`;
  expect(await review(gzipSync(text))).toEqual(await review(text));
  const [site, packed] = [await fetchedSite(), gzipSync(Buffer.from(`${O}/\xec\xe8\xf0`, "latin1"))];
  await expect(reviewList(site, "add", packed)).rejects.toThrow("not in Unicode");
  expect(encodingSamples(unpackList(packed))).toContainEqual(expect.objectContaining({ text: `${O}/мир` }));
  expect((await reviewList(site, "add", packed, "windows-1251")).taken).toEqual([encodeURI("/мир")]);
});

test("hidden rows and sheets are named, and not taken", async () => {
  const { taken, refused } = await review(
    workbook('<row><c><v>/a</v></c></row><row hidden="1"><c><v>/b</v></c></row>'),
  );
  expect(taken).toEqual(["/a"]);
  expect(refused).toMatchObject([
    { place: "Row 2", text: "/b", refusal: expect.stringContaining("hidden or filtered out") },
    { place: "Sheet “Old”", text: "1 row", refusal: expect.stringContaining("sheet is hidden") },
  ]);
});

test("a path with or without its final slash excludes the page that it stands for", async () => {
  const site = await fetchedSite({
    "/about/": {},
    "/team": { status: 301, redirectTo: "/team/" },
    "/team/": {},
    "/plain": {},
    "/both": {},
    "/both/": {},
    "/old": { status: 301, redirectTo: "/" },
    "/": {},
  });
  const review = await reviewList(site, "exclude", Buffer.from("/about\n/team\n/plain/\n/both\n/old"));
  expect(review.taken).toEqual(["/about/", "/team/", "/plain", "/both", "/old"]);
  const id = await saveImport(site.id, "exclude", "", review);
  const preview = await previewImport(site, { id, purpose: "exclude" });
  await applyImport(site, id, actor, preview);
  expect([preview.leaves, groupCounts(site.id).listed]).toEqual([4, 2]);
});

test.each([
  ["exclude", "/x/1\n/y", { leaves: 0 }],
  ["add", "/x/2\n/y", { fetched: 1, staysOut: { rule: 1 } }],
])("an import to %s whose outcome has changed is shown again", async (purpose, text, outcome) => {
  const site = await fetchedSite(["/x/1"]);
  const id = await saveImport(site.id, purpose, "", await reviewList(site, purpose, Buffer.from(text)));
  const shown = await previewImport(site, { id, purpose });
  await addRule(site, { pattern: "/x/*", action: "exclude" }, actor);
  await expect(applyImport(site, id, actor, shown)).rejects.toThrow("preview-outdated");
  expect(verdicts(site)).toEqual({ "/x/1": "rule" });
  const again = await previewImport(site, { id, purpose });
  expect(again).toMatchObject(outcome);
  await applyImport(site, id, actor, again);
  expect(verdicts(site)).toEqual(
    purpose === "add" ? { "/x/1": "rule", "/x/2": "rule", "/y": "unchecked" } : { "/x/1": "excluded" },
  );
});

test("an accent stored apart from its letter is joined to it, unless the site spells it so", async () => {
  expect((await review("/cafe\u0301\n/the\u0301", ["/the\u0301"])).taken).toEqual(["/caf%C3%A9", "/the%CC%81"]);
});

test("every line that is not taken is named, with its reason", async () => {
  const { refused } = await review(
    'URL,Note\n/a,"two\nlines"\n\n/a#again,\nhttps://other.test/,\nsoon,\n,lost\n/tag/*,\n/b old,',
  );
  expect(refused.map(({ place, refusal }) => `${place}: ${refusal}`)).toEqual([
    "Line 1: This was read as a title or a row of column names.",
    "Line 5: It repeats line 2.",
    "Line 6: This URL is on another site.",
    expect.stringMatching(/^Line 7: This is not a URL/),
    "Line 8: The column of URLs is empty here.",
    expect.stringMatching(/^Line 9: This looks like a pattern/),
    expect.stringMatching(/^Line 10: It holds a space/),
  ]);
});

const locs = ["<loc>mailto:ed@example.test</loc>", "<loc> </loc>", "", "<loc>coming soon</loc>", `<loc>${O}/a</loc>`];
const items = ["<link>javascript:void(0)</link>", "<title>No link</title>", "<link>/a</link>"];

test.each([
  ["a sitemap", `<urlset>${locs.map((loc) => `<url>${loc}</url>`).join("")}</urlset>`, [1, 2, 3, 4]],
  ["a feed", `<rss><channel>${items.map((item) => `<item>${item}</item>`).join("")}</channel></rss>`, [1, 2]],
])("every entry of %s that has no usable address is named", async (_, file, numbers) => {
  const { taken, refused } = await review(file);
  expect(taken).toEqual(["/a"]);
  expect(refused.map(({ place }) => place)).toEqual(numbers.map((number) => `Entry ${number}`));
});

test.each([
  ["an empty file", " \n", "no URLs"],
  ["an unclosed quote", 'URL,Note\n/a,ok\n/b,"oops\n/c,ok', "line 3"],
  ["a quote that only a later row closes", 'URL,Note\n/a,"oops\n/b,ok\n/c,"fine"', "line 2"],
  ["an old workbook", Buffer.from("d0cf11e0a1b11ae1", "hex"), "Office file"],
  ["a picture", Buffer.from("89504e470d0a1a0a0000000d49484452", "hex"), "not a list"],
  ["another archive", zipSync({ "a.txt": strToU8("/a") }), "not an Excel workbook"],
  ["a workbook cut short", workbook("<row/>").subarray(0, 90), "damaged"],
  ["a web page", "<!doctype html><html><body>", /web page|DTD|DOCTYPE/],
  ["a byte too many", Buffer.alloc(LIMITS.uploadBytes + 1, " "), "larger than the limit"],
])("refuses %s, and says why", async (_, file, message) => {
  await expect(review(file)).rejects.toThrow(message);
});

test("a file of exactly the limit is read, and a workbook that unpacks without end is not", async () => {
  expect((await review("/a".padEnd(LIMITS.uploadBytes))).taken).toEqual(["/a"]);
  const bomb = zipSync({ "xl/sharedStrings.xml": new Uint8Array(UNPACKED_LIMIT + 1) }, { level: 1 });
  await expect(review(bomb)).rejects.toThrow("unpacks to more than");
});

test("any text is accounted for or refused in plain words", async () => {
  const site = await fetchedSite();
  const pieces = fc.constantFrom(O, "/a", "URL", "%", "é", "\ud800", "<", ...',;\t|"\n\r ');
  const copes = fc.asyncProperty(fc.string({ unit: pieces, maxLength: 30 }), async (text) => {
    const result = await reviewList(site, "add", Buffer.from(text)).catch((error) => error);
    expect(isAppError(result) || result.taken?.length + result.refused?.length > 0).toBe(true);
  });
  await fc.assert(copes, { seed: 1, numRuns: 300 });
});

test("a preview changes nothing, is applied once, and can exclude what has yet to be found", async () => {
  const site = await fetchedSite(["/a"]);
  const saved = async (purpose, text) =>
    saveImport(site.id, purpose, "", await reviewList(site, purpose, Buffer.from(text)));
  const [exclusions, additions] = [await saved("exclude", "/a\n/later"), await saved("add", "/a\n/new")];
  expect(verdicts(site)).toEqual({ "/a": "listed" });
  await applyImport(site, exclusions, actor);
  expect((await applyImport(site, exclusions, actor)).notice).toContain("imported already");
  expect((await applyImport(site, additions, actor)).toCheck).toEqual(["/new"]);
  await putFetched(site, ["/later"]);
  expect(verdicts(site)).toEqual({ "/a": "excluded", "/later": "excluded", "/new": "unchecked" });
  await expect(applyImport(await fetchedSite([], "https://other.test/"), additions, actor)).rejects.toThrow(
    "no-such-import",
  );

  const long = Array.from({ length: 1500 }, (_, n) => `/many/${n}`).join("\n");
  await applyImport(site, await saved("add", long), actor);
  await applyImport(site, await saved("exclude", long), actor);
  await new JobRunner(curationTasks.handlers).drain();
  expect(groupCounts(site.id)).toMatchObject({ all: 1503, excluded: 1502 });
});
