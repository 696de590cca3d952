import { Readable } from "node:stream";
import { expect, test } from "vitest";
import { numbered } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { fetchedSite } from "@/e2e/support/fetched-pages";
import { DAY } from "../../base/clock";
import { updateSiteCoverage } from "../../store/coverage/sites";
import { saveInspection } from "../../store/coverage/urls";
import { FEW_ROWS } from "../../store/database/list-indexes";
import { sql } from "../../store/database/sql";
import { matching } from "../../store/pages/list/conditions";
import { readRows } from "../../store/pages/list/rows";
import { write } from "../../store/transaction";
import { selectedPaths } from "../choices/selection";
import { urlsCsv } from "../csv/urls";
import { listQuery, toPageFilter } from "./filter";
import { indexPages } from "./indexing";
import { listUrls } from "./list";

freshDataFolder();

async function seeded(size) {
  const site = await fetchedSite();
  const insert = sql("INSERT INTO Page (siteId, path, title, date, verdict, foundAt) VALUES (?, ?, ?, ?, ?, 0)");
  const traffic = sql("INSERT INTO UrlCoverage (siteId, path, clicks, impressions) VALUES (?, ?, ?, ?)");
  await write(() => {
    updateSiteCoverage(site.id, { clicksAt: 1 });
    for (let n = 0; n < size; n++) {
      const path = `/${n % 3 ? "shop" : "blog"}/${n}`;
      if (n % 5 > 1) traffic.run(site.id, path, n % 7, n % 11);
      // Google knows some URLs that the crawl does not.
      if (n % 41 !== 0)
        insert.run(site.id, path, `Title ${n % 97}`, n % 4 ? n % 89 : null, n % 13 ? "listed" : "noindex");
      if (n % 17 === 0) continue;
      const crawledAt = n % 19 ? Date.now() - ((n % 50) + 0.5) * DAY : null;
      const canonical = { canonical: `https://example.test/${n % 23}`, otherCanonical: n % 29 === 0 };
      const state = n % 8 ? "indexed" : "not-indexed";
      saveInspection(site.id, path, {
        state,
        inspectedAt: 1,
        reason: `Reason ${n % 3}`,
        crawledAt,
        ...canonical,
        answer: {},
      });
    }
  });
  await indexPages();
  return site;
}

const FILTERS = [
  [{}, () => true],
  [{ google: "inspected" }, (row) => row.google],
  [{ google: "not-inspected", status: "listed" }, (row) => !row.google && row.verdict === "listed"],
  [{ google: "not-inspected", clicks: "none" }, (row) => !row.google && !row.clicks],
  [
    { google: "not-indexed", googleReason: "Reason 1" },
    (row) => row.google === "not-indexed" && row.googleReason === "Reason 1",
  ],
  [
    { google: "indexed", clicks: "none", folder: "/shop/" },
    (row) => row.google === "indexed" && !row.clicks && row.path.startsWith("/shop/"),
  ],
  [{ googleCrawl: "never" }, (row) => row.google && !row.googleCrawledAt],
  [{ googleCrawl: "week", clicks: "some" }, (row) => row.googleCrawledAt > Date.now() - 7 * DAY && row.clicks],
  [{ googleCanonical: "other" }, (row) => row.hasOtherCanonical],
  [{ clicks: "some", reason: "noindex" }, (row) => row.clicks && row.verdict === "noindex"],
  [{ clicks: "some", s: "Title 42" }, (row) => row.clicks && row.title === "Title 42"],
];

const SORTS = {
  path: (row) => row.path,
  title: (row) => row.title,
  date: (row) => row.date ?? -1,
  google: (row) => row.google ?? "",
  googleCrawl: (row) => row.googleCrawledAt ?? 0,
  googleCanonical: (row) => (row.hasOtherCanonical ? row.googleCanonical : ""),
  clicks: (row) => row.clicks,
  impressions: (row) => row.impressions,
};

const collect = (items) => Readable.from(items).toArray();
const compare = (a, b) => Number(a > b) - Number(a < b);

test.each([300, FEW_ROWS * 1.15])(
  "every filter and sort by what Google says agrees with a plain reading of %i URLs",
  async (size) => {
    const site = await seeded(size);
    const all = readRows(sql("SELECT id FROM Page").pluck().all());
    for (const [filter, passes] of FILTERS) {
      const matches = all.filter(passes);
      expect((await collect(selectedPaths(site.id, { filter }))).flat().length).toBe(matches.length);
      for (const [sort, key] of Object.entries(SORTS)) {
        const ids = matches.toSorted((a, b) => compare(key(a), key(b)) || compare(a.path, b.path)).map(({ id }) => id);
        // Three pages hold them all, so one spans the step from URLs without a value to those with one.
        const perPage = Math.max(1, Math.ceil(ids.length / 3));
        const views =
          size > FEW_ROWS
            ? [["desc", 2, 20]]
            : ["asc", "desc"].flatMap((order) => numbered(3, (page) => [order, page, perPage]));
        for (const [order, page, take] of views) {
          const found = await listUrls(site.id, listQuery.parse({ ...filter, sort, order, page }), take);
          const expected = (order === "asc" ? ids : ids.toReversed()).slice((found.page - 1) * take, found.page * take);
          expect([found.total, found.rows.map(({ id }) => id)], JSON.stringify([filter, sort, order, page])).toEqual([
            ids.length,
            expected,
          ]);
        }
      }
    }
  },
  60_000,
);

test("a search, an export or a bulk action looks up each page's own row, whatever the filter", () => {
  for (const [filter] of FILTERS) {
    const { text, values } = matching(toPageFilter(filter));
    const plan = sql(`EXPLAIN QUERY PLAN SELECT id FROM Page WHERE siteId = 1 AND ${text}`).all(...values);
    for (const { detail } of plan) if (/ u /.test(detail)) expect(detail).toContain("(siteId=? AND path=?)");
  }
});

test("the export says 'Not inspected' and leaves clicks empty until they are known", async () => {
  const site = await fetchedSite(["/a", "/b"]);
  const verdict = {
    inspectedAt: 0,
    crawledAt: null,
    canonical: "https://example.test/c",
    otherCanonical: true,
    answer: {},
  };
  await write(() => saveInspection(site.id, "/a", { ...verdict, state: "not-indexed", reason: "=Duplicate" }));
  const lines = (await collect(urlsCsv(site, {}))).join("").trim().split("\r\n");
  expect(lines.map((line) => line.replaceAll('"', "").split(",").slice(-7).join())).toEqual([
    "Google verdict,Google reason,Inspected,Crawled by Google,Google canonical,Clicks,Impressions",
    "Not indexed,'=Duplicate,1970-01-01T00:00:00Z,,https://example.test/c,,",
    "Not inspected,,,,,,",
  ]);
});
