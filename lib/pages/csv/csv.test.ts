import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { fetchedSite } from "@/e2e/support/fetched-pages";
import { reviewList } from "../import/review";
import { csvLine } from "./format";
import { urlsCsv } from "./urls";

freshDataFolder();

test("no cell starts a formula, even where a spreadsheet splits at semicolons", () => {
  const safe = fc.property(fc.string({ unit: fc.constantFrom(...'=+-@＝;,"\t\r\n a\u200b') }), (title) => {
    const line = csvLine(["x", title]);
    const [[, cell]] = parse(line);
    expect(cell.replaceAll("'", "")).toBe(title);
    for (const piece of [cell, ...line.split(/[;\t\r\n]/).slice(1)]) expect(piece).not.toMatch(/^[\s"]*[=+\-@＝]/);
  });
  fc.assert(safe, { seed: 1, numRuns: 500 });
});

test("an export holds the filtered rows, and can be imported again", async () => {
  const site = await fetchedSite({
    "/a,b;c": { title: '=HYPERLINK("x")', date: Date.UTC(2024, 4, 6) },
    "/é": { title: "Two\nlines, one; cell" },
    "/gone": { status: 404 },
  });
  const csv = await text(Readable.from(urlsCsv(site, { status: "listed" })));
  expect(parse(csv, { bom: true, columns: true })).toMatchObject([
    { URL: "https://example.test/a,b;c", Title: `'=HYPERLINK("x")`, "Last changed": "2024-05-06T00:00:00Z" },
    { URL: "https://example.test/%C3%A9", Title: "Two\nlines, one; cell", Status: "In sitemap" },
  ]);
  expect((await reviewList(site, "exclude", Buffer.from(csv))).taken).toEqual(["/a,b;c", "/%C3%A9"]);
});
