import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { parse } from "csv-parse/sync";
import { beforeEach, expect, test, vi } from "vitest";
import { crawledSite, html, moved, numbered, textFile, withHome } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { serve } from "@/e2e/support/loopback";
import { checkRunner, listOf, migrationCheck, textOf } from "@/e2e/support/migration-check";
import { COMMAND_LINE } from "../activity/record";
import { updateSettings } from "../sites/site";
import { sql } from "../store/database/sql";
import { listChecks } from "../store/redirects/checks";
import { countOutcomes } from "../store/redirects/old-urls";
import { purgeSite } from "../store/site-deletion";
import { checkAgain, jobOf, resumeCheck, stopCheck } from "./checks";
import { oldUrlsCsv } from "./csv";
import { chooseTarget, decide } from "./decisions";

/** Lets a test's second server on loopback stand in for a public host. */
const loopback = vi.hoisted(() => ({ isPublic: false }));
vi.mock("../http/addresses", async (original) => {
  const real = await original();
  return {
    ...real,
    resolveAllowed: (host, allowed, resolver) =>
      real.resolveAllowed(host, allowed || (loopback.isPublic && host === "127.0.0.1"), resolver),
  };
});

freshDataFolder();
beforeEach(() => {
  loopback.isPublic = false;
});

const NOINDEX = '<meta name="robots" content="noindex">';
const urlset = (urls) => `<urlset>${urls.map((url) => `<url><loc>${url}</loc></url>`).join("")}</urlset>`;
const story = (topic) =>
  `<p>${numbered(30, (n) => `${topic}${"abcdefghijklmnopqrstuvwxyz"[n % 26]} grows`).join(" ")}</p>`;

test("sorts old URLs by the worst thing on their way, and calls no passing failure lost", async () => {
  const cases = {
    "/one": [moved("/new"), "permanent"],
    "/one-308": [moved("/new?utm_source=old", 308), "permanent"],
    "/kept": [html("Kept"), "unchanged"],
    "/two": [moved("/one"), "chain"],
    "/temp": [moved("/new", 302), "temporary"],
    "/mixed": [moved("/temp"), "temporary"],
    "/refresh": [html("Moved", { head: '<meta http-equiv="refresh" content="0; url=/new">' }), "temporary"],
    "/to-home": [moved("/"), "home"],
    "/index.html": [moved("/"), "permanent"],
    "/to-hidden": [moved("/hidden"), "unlisted"],
    "/to-blocked": [moved("/private/a"), "unlisted"],
    "/to-other-site": [moved("https://elsewhere.test/"), "unlisted"],
    "/missing": [{ status: 404 }, "lost"],
    "/gone": [{ status: 410 }, "lost"],
    "/to-missing": [moved("/missing"), "lost"],
    "/loop": [moved("/loop-2"), "lost"],
    "/busy": [{ status: 503 }, "unknown"],
    "/to-busy": [moved("/busy"), "unknown"],
    "/limited": [{ status: 429 }, "unknown"],
    "/firewall": [{ status: 403 }, "unknown"],
    "/reset": [(request) => void request.socket.destroy(), "unknown"],
    "/private/old": [{ status: 404 }, "unknown"],
    "/?add-to-cart=7": [html("Cart"), "unknown"],
  };
  const column = (at) => Object.fromEntries(Object.entries(cases).map(([path, row]) => [path, row[at]]));
  const web = await crawledSite({
    ...withHome({ "/new": html("New"), "/hidden": html("Hidden", { head: NOINDEX }) }),
    ...column(0),
    "/new?utm_source=old": html("New"),
    "/loop-2": moved("/loop"),
    "/robots.txt": textFile("User-agent: *\nDisallow: /private/"),
  });
  await web.crawl();
  const check = await migrationCheck(web, listOf(Object.keys(cases)));
  expect(check.by("outcome")).toEqual(column(1));
  expect(check.row("/two")).toMatchObject({
    suggestion: "/new",
    steps: [{ status: 301 }, { status: 301 }, { status: 200 }],
  });
  expect(web.requests.filter(({ path }) => /private|cart/.test(path))).toEqual([]);

  web.pages["/busy"] = moved("/new");
  Object.assign(web.pages, { "/limited": { status: 404 }, "/reset": { status: 404 } });
  web.requests.length = 0;
  await checkAgain(web.id, check.id, { status: "unknown" }, COMMAND_LINE);
  await checkRunner().drain();
  expect(check.by("outcome")).toMatchObject({ "/busy": "permanent", "/to-busy": "chain", "/limited": "lost" });
  expect(web.timesAsked("/gone")).toBe(0);
});

test("a site's “not found” page with status 200 is lost", async () => {
  const web = await crawledSite({ ...withHome({ "/a": html("A") }), otherwise: html("Sorry, page not found") });
  expect((await migrationCheck(web, listOf(["/a", "/b"]))).by("outcome")).toEqual({ "/a": "unchanged", "/b": "lost" });
});

test("suggests by content, title or URL, not for a page that is simply gone, and keeps decisions", async () => {
  const before = {
    "/p?id=1": html("Pruning", { main: story("apple") }),
    "/p?id=2": html("Sowing beans", { main: story("bean") }),
    "/p?id=3": html("Tomato guide, part 1", { main: story("tomato") }),
    "/p?id=4": html("Leeks", { main: story("leek") }),
  };
  const web = await crawledSite(withHome(before));
  await web.crawl();
  await web.publish();
  for (const path of Object.keys(before)) delete web.pages[path];
  Object.assign(
    web.pages,
    withHome({
      "/orchard/": html("Pruning apple trees", { main: story("apple") }),
      "/sowing-beans/": html("Sowing beans", { main: story("bean") }),
      "/tomato-2/": html("Tomato guide, part 2", { main: story("tomato") }),
      "/shop/garden-fork/": html("Fork"),
    }),
  );
  await web.crawl();
  const check = await migrationCheck(web, { kind: "version", number: 1 });
  expect(check.by("suggestion")).toEqual({
    "/": null,
    "/p?id=1": "/orchard/",
    "/p?id=2": "/sowing-beans/",
    "/p?id=3": null,
    "/p?id=4": null,
  });
  expect(check.row("/p?id=2").suggestedFor).toBe("content and title");

  await decide(web.id, check.id, { ids: [check.row("/p?id=1").id] }, "reject", COMMAND_LINE);
  const choose = (text) => chooseTarget(web.site(), check.id, check.row("/p?id=4").id, text, COMMAND_LINE);
  await expect(choose("/p?id=4")).rejects.toThrow("the old URL itself");
  await expect(choose("/p?id=3")).rejects.toThrow("No crawl has found a page there");
  await choose("orchard/");
  expect(await decide(web.id, check.id, { filter: {} }, "accept", COMMAND_LINE)).toBe(1);
  await checkAgain(web.id, check.id, {}, COMMAND_LINE);
  await checkRunner().drain();
  expect(check.by("target")).toMatchObject({ "/p?id=1": null, "/p?id=2": "/sowing-beans/", "/p?id=4": "/orchard/" });

  const byUrl = () => migrationCheck(web, listOf(["/products/Garden_Fork.html", "/products/garden-spade.html"]));
  expect(Object.values((await byUrl()).by("suggestion"))).toEqual(["/shop/garden-fork/", null]);
  delete web.pages["/shop/garden-fork/"];
  expect(Object.values((await byUrl()).by("suggestion")), "gone since the crawl").toEqual([null, null]);
  await purgeSite(web.id);
  expect(sql("SELECT * FROM OldUrl").all()).toEqual([]);
});

test("a former host is asked itself, under its own robots.txt, and only if it is public", async () => {
  const web = await crawledSite(withHome({ "/a": html("A") }));
  const asked = [];
  const former = await serve(({ url }, response) => {
    asked.push(url);
    if (url === "/robots.txt") response.end("User-agent: *\nDisallow: /secret");
    else response.writeHead(301, { location: web.origin + url }).end();
  });
  const list = listOf(["/", "/a", "/b", "/secret"].map((path) => former + path));
  const outcomes = async (options) => Object.values((await migrationCheck(web, list, options)).by("outcome"));
  expect(await outcomes()).toEqual(["unknown", "unknown", "unknown", "unknown"]);
  expect(await outcomes({ samePath: true })).toEqual(["unchanged", "unchanged", "lost", "lost"]);
  expect(asked).toEqual([]);
  loopback.isPublic = true;
  expect(await outcomes()).toEqual(["permanent", "permanent", "lost", "unknown"]);
  expect(asked).not.toContain("/secret");
});

test("a staging copy answers for its public address", async () => {
  const pages = { ...withHome({ "/new": html("New") }), "/old": moved("https://shop.test/new") };
  const web = await crawledSite(pages, { settings: { general: { publicUrl: "https://shop.test/" } } });
  const check = await migrationCheck(web, listOf(["https://shop.test/old", "/old", "http://www.shop.test/gone"]));
  expect(check.by("outcome")).toEqual({ "https://shop.test/old": "permanent", "http://www.shop.test/gone": "lost" });
});

test("takes old URLs from a sitemap index and from clicks, and fails on a sitemap that it cannot read", async () => {
  const web = await crawledSite({
    ...withHome({}),
    "/old.xml": textFile(
      "<sitemapindex><sitemap><loc>ORIGIN/old.xml</loc></sitemap><sitemap><loc>ORIGIN/1.xml.gz</loc></sitemap></sitemapindex>",
    ),
  });
  const sitemap = { kind: "sitemap", url: `${web.origin}/old.xml` };
  const failed = (await migrationCheck(web, sitemap)).stored();
  expect(failed).toMatchObject({
    finishedAt: null,
    problem: { message: expect.stringMatching(/1\.xml\.gz .* status code 404/) },
  });
  web.pages["/1.xml.gz"] = { body: gzipSync(urlset([`${web.origin}/café`, `${web.origin}/caf%c3%a9`])) };
  expect((await migrationCheck(web, sitemap)).by("outcome")).toEqual({ "/caf%C3%A9": "lost" });

  const insert = sql("INSERT INTO UrlCoverage (siteId, path, url, clicks, impressions) VALUES (?, ?, ?, ?, 9)");
  for (const [path, clicks] of [
    ["/clicked", 3],
    ["/seen", 0],
  ])
    insert.run(web.id, path, web.origin + path, clicks);
  expect((await migrationCheck(web, { kind: "clicks" })).by("outcome")).toEqual({ "/clicked": "lost" });
});

test("accounts for the lines of a file, and exports nothing that a spreadsheet would run", async () => {
  const web = await crawledSite(withHome({ "/a": html('=HYPERLINK("x")') }));
  await web.crawl();
  await expect(migrationCheck(web, listOf(["nothing here"]))).rejects.toThrow("No old URL was found. Line 1");
  expect(listChecks(web.id)).toEqual([]);
  const check = await migrationCheck(web, listOf(["Clicks;URL", "3;/a", "2;/a?utm_source=x", "1;none", '1;"/b;=1+1"']));
  expect(check.stored().intake.firstSkipped.map(({ place }) => place)).toEqual(["Line 1", "Line 4"]);
  const rows = parse(await textOf(oldUrlsCsv(web.site(), check.id, {})), { bom: true, columns: true });
  expect(rows).toMatchObject([
    { "Old title": `'=HYPERLINK("x")`, Result: "Same URL", "Status codes": "200" },
    { "Old URL": `${web.origin}/b;'=1+1`, "Result code": "lost" },
  ]);
});

test("an accent that a file holds apart from its letter is the same URL", async () => {
  const web = await crawledSite(withHome({}));
  const check = await migrationCheck(web, listOf(["/caf\u00e9", "/cafe\u0301"]), { wait: true });
  expect(Object.keys(check.by("outcome"))).toEqual(["/caf%C3%A9"]);
});

test("goes on after Stop and after a restart, and asks again for no URL that it has stored", async () => {
  let held = "/old-20";
  const web = await crawledSite({
    ...withHome({}),
    otherwise: ({ url }) => (url === held ? undefined : { status: 404 }),
  });
  await updateSettings(web.id, { speed: { concurrency: 1 } });
  const check = await migrationCheck(web, listOf(numbered(60, (n) => `/old-${n}`)), { wait: true });
  const runner = checkRunner();
  await runner.poll();
  await expect.poll(() => web.timesAsked(held)).toBe(1);
  await expect(migrationCheck(web, listOf(["/a"]))).rejects.toThrow("is running");
  await stopCheck(web.id, check.id);
  await runner.drain();
  expect([countOutcomes(check.id), jobOf(check.stored())]).toEqual([{ lost: 19, waiting: 41 }, undefined]);

  held = "/old-40";
  await resumeCheck(web.id, check.id, COMMAND_LINE);
  await runner.poll();
  await expect.poll(() => web.timesAsked(held)).toBe(1);
  await runner.stop();
  held = "";
  await checkRunner().drain();
  expect(countOutcomes(check.id)).toEqual({ lost: 60 });
  expect(web.requests.filter(({ path }) => path.startsWith("/old-"))).toHaveLength(62);
  expect(check.stored()).toMatchObject({ finishedAt: expect.any(Number), problem: null });
});

test("shares the site's limit with a running crawl, and waits out quiet hours", async () => {
  let [open, most] = [0, 0];
  const slowly = (page) => async () => {
    most = Math.max(most, ++open);
    await sleep(10);
    open--;
    return page;
  };
  const pages = Object.fromEntries(numbered(20, (n) => [`/p${n}`, slowly(html(`Page ${n}`))]));
  const web = await crawledSite(
    { ...withHome(pages), otherwise: slowly({ status: 404 }) },
    { settings: { speed: { concurrency: 2 } } },
  );
  const list = listOf(numbered(20, (n) => `/old-${n}`));
  await Promise.all([web.crawl(), migrationCheck(web, list)]);
  expect(most).toBe(2);

  const clock = (hours) => new Date(Date.now() + hours * 3600_000).toISOString().slice(11, 16);
  await updateSettings(web.id, { speed: { quietHours: { from: clock(-1), to: clock(1) } } });
  web.requests.length = 0;
  expect(jobOf((await migrationCheck(web, list)).stored()).runAt).toBeGreaterThan(Date.now());
  expect(web.requests).toEqual([]);
});

test("leaves the rest of the list waiting when the site is down", async () => {
  const down = { status: 503, headers: { "cf-mitigated": "challenge" } };
  const web = await crawledSite(
    { "/robots.txt": { status: 404 }, otherwise: down },
    { settings: { speed: { concurrency: 32 } } },
  );
  const check = await migrationCheck(web, listOf(numbered(300, (n) => `/old-${n}`)));
  expect(Object.keys(countOutcomes(check.id)).sort()).toEqual(["unknown", "waiting"]);
  expect(check.stored().problem.message).toContain("50 URLs in a row failed");
});
