import fc from "fast-check";
import { expect, test } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { fetchedSite, putFetched } from "@/e2e/support/fetched-pages";
import { VERDICTS } from "../../listing/reasons";
import { connection } from "../../store/database/connection";
import { FEW_ROWS, hasListIndexes } from "../../store/database/list-indexes";
import { sql } from "../../store/database/sql";
import { groupCounts } from "../../store/pages/counts";
import { write } from "../../store/transaction";
import { displayPath } from "../../urls/identity";
import { listQuery } from "./filter";
import { folderTree } from "./folders";
import { indexPages } from "./indexing";
import { listUrls } from "./list";

freshDataFolder();

const list = (site, query, perPage = 20) => listUrls(site.id, listQuery.parse(query), perPage);
const paths = async (site, query) => (await list(site, query)).rows.map(({ path }) => displayPath(path));
const flatten = ({ path, count, children }) => [`${path} ${count}`, ...children.flatMap(flatten)];

const ODD_PAGES = {
  "/café/": { title: "Coffee" },
  "/Новости/Зима": { title: "Cold" },
  "/winter": { title: "Холодная ЗИМА" },
  "/sale": { title: '100% off [today] "only"?' },
  "/a_b": { title: "東京の天気" },
  "/axb": { title: "Other" },
  "/my file.pdf": { title: "Document" },
};
const SEARCHES = [
  ["café", ["/café/"]],
  ["CAF%c3%a9", ["/café/"]],
  ["CAFÉ", ["/café/"]],
  ["зима", ["/Новости/Зима", "/winter"]],
  ["новости/зима", ["/Новости/Зима"]],
  ["https://example.test/caf%C3%A9/#menu", ["/café/"]],
  ["100% off", ["/sale"]],
  ['[today] "only"?', ["/sale"]],
  ["a_b", ["/a_b"]],
  ["東京", ["/a_b"]],
  ["気", ["/a_b"]],
  ["É", ["/café/"]],
  ["my%20file", ["/my file.pdf"]],
  [" COFFEE ", ["/café/"]],
  ["' OR 1=1 --", []],
];

function manyPages(count) {
  const page = (n) => [
    `/${n % 10 === 0 ? "blog" : "shop"}/${n % 3}/item-${n}`,
    { title: `Thing ${(n * 7) % 500}`, date: n % 5 ? (n * 31) % 977 : null, status: n % 53 ? 200 : 404 },
  ];
  return Object.fromEntries(Array.from({ length: count }, (_, n) => page(n)));
}

test.each([0, FEW_ROWS + 1])("search takes either spelling and any case, among %i other pages", async (others) => {
  const site = await fetchedSite({ ...ODD_PAGES, ...manyPages(others) });
  await fetchedSite(ODD_PAGES, "https://other.test/");
  await indexPages();
  expect(hasListIndexes()).toBe(others > 0);
  for (const [s, found] of SEARCHES) expect(await paths(site, { s }), s).toEqual(found);
});

test("any filter, order and page gives what sorting everything would, with and without the indexes", async () => {
  const site = await fetchedSite(manyPages(FEW_ROWS + 2000));
  const all = sql("SELECT id, path, title, date, verdict FROM Page").all();
  const compare = (a, b) => (a === b ? 0 : (a ?? -1) < (b ?? -1) ? -1 : 1);
  const maybe = (...values) => fc.constantFrom(undefined, ...values);
  const queries = fc.record({
    status: maybe(undefined, "listed", "error", "waiting"),
    reason: maybe(undefined, undefined, "not-found"),
    folder: maybe("/shop/", "/blog/1/", "/none/"),
    s: maybe(undefined, "item-1", "thing 49", "77"),
    sort: fc.constantFrom("path", "title", "date"),
    order: fc.constantFrom("asc", "desc"),
    page: fc.constantFrom(1, 2, 30, 400, 9999),
  });
  const agrees = fc.asyncProperty(queries, async (query) => {
    const { status, reason, folder = "/", s = "", sort, order } = query;
    const expected = all
      .filter((row) => (!status || VERDICTS[row.verdict].group === status) && (!reason || row.verdict === reason))
      .filter(({ path, title }) => path.startsWith(folder) && `${path} ${title}`.toLowerCase().includes(s))
      .sort((a, b) => (compare(a[sort], b[sort]) || compare(a.path, b.path)) * (order === "asc" ? 1 : -1));
    const { rows, total, page } = await list(site, query);
    expect(total).toBe(expected.length);
    expect(page).toBe(Math.min(query.page, Math.max(1, Math.ceil(total / 20))));
    expect(rows.map(({ id }) => id)).toEqual(expected.slice((page - 1) * 20, page * 20).map(({ id }) => id));
  });
  await fc.assert(agrees, { seed: 1, numRuns: 60 });
  await indexPages();
  await fc.assert(agrees, { seed: 2, numRuns: 120 });
});

test("a search within a status that no page has reads no page", async () => {
  const site = await fetchedSite(manyPages(50));
  const searches = () => [...connection().statements.keys()].filter((text) => text.includes(" LIKE "));
  expect((await list(site, { s: "item", status: "waiting" })).total).toBe(0);
  expect(searches()).toEqual([]);
  expect((await list(site, { s: "item", status: "error" })).total).toBe(1);
  expect(searches()).toHaveLength(1);
});

test("a broad search on a large site says that it stopped, and is counted in full on request", async () => {
  const site = await fetchedSite(manyPages(FEW_ROWS + 1));
  await indexPages();
  expect(await list(site, { s: "item" })).toMatchObject({ total: 5000, more: true });
  expect(await list(site, { s: "item", thorough: true })).toMatchObject({ total: FEW_ROWS + 1, more: false });
});

test("search and folders follow pages that come, change and go, and search does so before the worker has", async () => {
  const site = await fetchedSite({ ...manyPages(FEW_ROWS + 5), "/old/gone": {}, "/blog/": { title: "Walrus" } });
  const unindexed = flatten(folderTree(site.id, "/", "/blog/"));
  await indexPages();
  expect(flatten(folderTree(site.id, "/", "/blog/"))).toEqual(unindexed);

  await putFetched(site, { "/new/walrus": {}, "/brief/walrus": {} });
  await write(() => {
    sql("UPDATE Page SET title = 'Narwhal' WHERE path = '/blog/'").run();
    sql("DELETE FROM Page WHERE path IN ('/old/gone', '/brief/walrus')").run();
  });
  for (const _ of ["before", "after"]) {
    expect([await paths(site, { s: "walrus" }), await paths(site, { s: "narwhal" })]).toEqual([
      ["/new/walrus"],
      ["/blog/"],
    ]);
    await indexPages();
  }
  expect(flatten(folderTree(site.id, "/"))).toEqual(["/ 10007", "/blog/ 1002", "/new/ 1", "/shop/ 9004"]);

  // As when a migration rebuilds the table.
  await write(() => sql("DROP TRIGGER backlog_delete").run());
  await write(() => sql("DELETE FROM Page WHERE path = '/new/walrus'").run());
  await indexPages();
  expect(flatten(folderTree(site.id, "/"))).toEqual(["/ 10006", "/blog/ 1002", "/shop/ 9004"]);
  expect(await paths(site, { s: "rw" })).toEqual(["/blog/"]);
});

test("a folder counts what its filter shows, and a page with a final slash is no folder", async () => {
  const pages = ["/", "/about/", "/blog/", "/blog/?page=2", "/blog/a/", "/blog/2024/b", "/blog-roll", "/go?to=/x/y"];
  const site = await fetchedSite(pages);
  expect(flatten(folderTree(site.id, "/", "blog"))).toEqual(["/ 8", "/blog/ 4", "/blog/2024/ 1"]);
  expect((await list(site, { folder: "blog" })).total).toBe(4);
  expect(groupCounts(site.id)).toEqual({
    all: 8,
    listed: 8,
    excluded: 0,
    waiting: 0,
    unchecked: 0,
    "non-indexable": 0,
    error: 0,
  });
});
