import { beforeEach, describe, expect, test } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { serve } from "@/e2e/support/loopback";
import { withLock } from "../jobs/lock";
import { listQuery } from "../pages/list/filter";
import { folderTree } from "../pages/list/folders";
import { indexPages } from "../pages/list/indexing";
import { listUrls } from "../pages/list/list";
import { connection } from "../store/database/connection";
import { FEW_ROWS, hasListIndexes } from "../store/database/list-indexes";
import { sql } from "../store/database/sql";
import { isSiteGone } from "../store/site-deletion";
import { write } from "../store/transaction";
import { parseSiteAddress } from "../urls/address";
import { siteClientOptions } from "./access";
import { crawlLock, deleteSite, requestDeletion } from "./delete";
import { describeAccess, saveAccess, setPaused } from "./edit";
import { moveSite } from "./move";
import { ensureSite, findSite, getSite } from "./site";

freshDataFolder();
const actor = { id: null, name: "Test" };
const column = (query) => sql(query).pluck().all();
let id: number;

async function addPages(siteId, paths) {
  const insert = sql("INSERT INTO Page (siteId, path, foundAt, date) VALUES (?, ?, 0, 1000)");
  await write(() => paths.map((path) => insert.run(siteId, path)));
}

beforeEach(async () => {
  ({ id } = await ensureSite(parseSiteAddress("http://old.test/blog/"), { allowPrivate: true }));
});

describe("access", () => {
  const typed = { user: "ed", password: "s3cret", headers: "X-Key: a:b\r\n\r\nCookie: c=d" };

  test("is sent to the site, never shown, and kept when the form comes back as it was shown", async () => {
    await saveAccess(getSite(id), typed);
    const shown = describeAccess(getSite(id));
    expect(shown).toEqual({ user: "ed", hasPassword: true, headers: "X-Key:\nCookie:" });
    await saveAccess(getSite(id), { ...shown, password: "" });
    const headers = { "x-key": "a:b", cookie: "c=d", authorization: `Basic ${btoa("ed:s3cret")}` };
    expect(siteClientOptions(getSite(id)).trusted.headers).toEqual(headers);
    await saveAccess(getSite(id), { user: "", password: "", headers: "" });
    expect(getSite(id).access).toBeNull();
  });

  test.each(["X-New:", "Not a header", "Host: other.test", "X-Key: é"])("refuses the header line %j", async (line) => {
    const saving = saveAccess(getSite(id), { ...typed, headers: `X-Fine: 1\n${line}` });
    await expect(saving).rejects.toMatchObject({
      problem: { field: "headers", message: expect.stringMatching(/^Line 2/) },
    });
  });
});

describe("moving", () => {
  let origin: string;
  beforeEach(async () => {
    origin = await serve((_request, response) => response.end());
    await addPages(id, ["/blog/", "/blog/a", "/blog/blog/a"]);
    await write(() => {
      sql("INSERT INTO Choice (siteId, path, listing) VALUES (?, '/blog/a', 'exclude')").run(id);
      sql("INSERT INTO Rule (siteId, position, pattern, action) VALUES (?, 1, '/blog/tag/*', 'exclude')").run(id);
    });
  });
  const moveTo = (folder, pages?) =>
    moveSite(getSite(id), { address: origin + folder, folder, pages, allowPrivate: true }, actor);

  test("keeps pages and dates, and leaves the credentials and the private-address right behind", async () => {
    await saveAccess(getSite(id), { user: "ed", password: "s3cret", headers: "" });
    const unticked = await moveSite(getSite(id), { address: `${origin}/blog/`, folder: "/blog/" }, actor);
    expect(unticked).toMatchObject({ ask: "private" });
    expect(await moveTo("/blog/")).toMatchObject({ url: `${origin}/blog/`, access: null, firstHost: "old.test" });
    expect(column("SELECT date FROM Page")).toEqual([1000, 1000, 1000]);
  });

  test("to another folder has a large site's search and folder counts built again", async () => {
    await addPages(
      id,
      Array.from({ length: FEW_ROWS }, (_, n) => `/blog/shop/${n}`),
    );
    await indexPages();
    await moveTo("/news/", "moved");
    const found = async () =>
      (await listUrls(id, listQuery.parse({ s: "news/shop/9999" }), 20)).rows.map(({ path }) => path);
    expect([hasListIndexes(), await found()]).toEqual([false, ["/news/shop/9999"]]);
    await indexPages();
    expect([hasListIndexes(), await found()]).toEqual([true, ["/news/shop/9999"]]);
    expect(folderTree(id, "/news/").children).toMatchObject([
      { path: "/news/blog/", count: 1 },
      { path: "/news/shop/", count: FEW_ROWS },
    ]);
  });

  test("to another folder takes pages, choices and rules along, once the editor says that they moved", async () => {
    expect(await moveTo("/")).toEqual({ ask: "pages", from: "/blog/", to: "/" });
    await moveTo("/", "moved");
    expect(column("SELECT path FROM Page ORDER BY id")).toEqual(["/", "/a", "/blog/a"]);
    expect(column("SELECT path FROM Choice")).toEqual(["/a"]);
    expect(column("SELECT pattern FROM Rule")).toEqual(["/tag/*"]);
  });

  test("to a smaller part forgets the pages outside it, but no choice", async () => {
    await moveTo("/blog/blog/", "stayed");
    expect(column("SELECT path FROM Page")).toEqual(["/blog/blog/a"]);
    expect(column("SELECT path FROM Choice")).toEqual(["/blog/a"]);
  });

  test("is refused during a crawl, and onto another site", async () => {
    await withLock(crawlLock(id), () => expect(moveTo("/blog/")).rejects.toThrow("being crawled"));
    await ensureSite(parseSiteAddress(`${origin}/blog/`), { name: "Other" });
    await expect(moveTo("/blog/")).rejects.toThrow("the URL of Other");
  });
});

test("deleting stops a site at once, then removes all of it a little at a time, and nothing of another", async () => {
  const other = await ensureSite(parseSiteAddress("http://other.test"));
  await addPages(other.id, ["/"]);
  await addPages(
    id,
    Array.from({ length: 3000 }, (_, n) => `/blog/${n}`),
  );
  await requestDeletion(getSite(id), actor);
  await setPaused(getSite(id), false);
  expect([getSite(id).paused, isSiteGone(id), isSiteGone(other.id)]).toEqual([true, true, false]);

  const seen = new Set();
  const deleting = deleteSite(id);
  while (findSite(id)) {
    seen.add(column("SELECT count(*) FROM Page")[0]);
    await new Promise(setImmediate);
  }
  await deleting;
  expect(seen.size).toBeGreaterThan(5);
  expect(column("SELECT siteId FROM Page")).toEqual([other.id]);
  expect(connection().sqlite.pragma("foreign_key_check")).toEqual([]);
});
