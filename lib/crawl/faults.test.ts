import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { crawledSite, html, moved, numbered, textFile, withHome } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { HOUR, SECOND } from "../base/clock";
import { LIMITS } from "../base/limits";
import { addPages } from "../pages/add";
import { parseRobots } from "../robots/robots";
import { seal } from "../settings/secrets";
import { updateSettings } from "../sites/site";
import { askCrawlTo } from "../store/crawl/crawls";
import { sql } from "../store/database/sql";
import { write } from "../store/transaction";
import { acquireLimiter, RateLimiter, releaseLimiter } from "./client/rate-limiter";
import { paceFor } from "./client/site-client";
import { beginCrawl } from "./crawls";
import { quietUntil } from "./interruptions";

freshDataFolder();

const many = (count, make = (path) => html(path)) =>
  Object.fromEntries(numbered(count, (n) => [`/p${n}`, make(`/p${n}`)]));
const CHALLENGE = { status: 403, headers: { "cf-mitigated": "challenge" }, body: "<title>Just a moment...</title>" };
const kinds = ({ notes }) => notes.map(({ kind }) => kind);

describe("a crawl that cannot start changes nothing", () => {
  test.each([
    ["server-error", /home page.*503/, { "/": { status: 503, headers: { "retry-after": "3600" } } }],
    ["server-error", /robots\.txt.*429/, { "/robots.txt": { status: 429 } }],
    ["login-wall", /401/, { "/": { status: 401 } }],
    ["challenge", /bot challenge/, { "/": CHALLENGE }],
    ["home-redirect", /redirects to http:\/\/elsewhere\.test/, { "/": moved("http://elsewhere.test/") }],
    ["home-redirect", /moved\.test/, { "/": '<meta http-equiv="refresh" content="0; url=http://moved.test/">' }],
    ["challenge", /HTTP 200/, { "/": "<title>Just a moment...</title>Enable JavaScript and cookies to continue" }],
    ["home-redirect", /circle/, { "/": moved("/x"), "/x": moved("/") }],
  ])("%s: %s", async (kind, message, broken) => {
    const site = await crawledSite(withHome(many(2)));
    await site.crawl();
    const before = sql("SELECT * FROM Page").all();
    Object.assign(site.pages, broken);
    const { outcome } = await site.crawl();
    expect(outcome).toMatchObject({ state: "failed", problem: { kind, message: expect.stringMatching(message) } });
    expect(sql("SELECT * FROM Page").all()).toEqual(before);
  });
});

test("basic auth and named headers go with every request", async () => {
  const guarded =
    (page) =>
    ({ headers }) =>
      headers.authorization === "Basic bWU6cHc=" && headers["x-pass"] === "1" ? page : { status: 401 };
  const site = await crawledSite(
    { "/": guarded(html("Home", { links: ["/a"] })), "/a": guarded(html("A")) },
    { settings: { speed: { userAgent: "Custom/1" } } },
  );
  const access = seal({ basicAuth: { user: "me", password: "pw" }, headers: [{ name: "X-Pass", value: "1" }] });
  await write(() => sql("UPDATE Site SET access = ?").run(access));
  await site.crawl();
  expect(site.listed()).toEqual(["/", "/a"]);
  expect(new Set(site.requests.map(({ headers }) => headers["user-agent"]))).toEqual(new Set(["Custom/1"]));
});

test("a listed page that is locked or challenged stays until the third full crawl; quick checks don't count", async () => {
  const site = await crawledSite(withHome(many(2)));
  await site.crawl();
  Object.assign(site.pages, { "/p1": { status: 403 }, "/p2": CHALLENGE });
  await site.crawl();
  await site.crawl({}, { kind: "quick", paths: ["/p1", "/p2"] });
  await site.crawl();
  expect(site.listed()).toEqual(["/", "/p1", "/p2"]);
  expect((await site.crawl()).removed).toBe(2);
  expect(site.by("verdict")).toMatchObject({ "/p1": "unreachable", "/p2": "unreachable" });
});

test("a run of challenges pauses the crawl, and names the user agent to allow", async () => {
  const site = await crawledSite(withHome(many(400, () => CHALLENGE)));
  const { outcome } = await site.crawl();
  expect(outcome).toMatchObject({ state: "paused", problem: { remedy: expect.stringContaining("Mapwright/") } });
  expect(site.requests.length).toBeLessThan(200);
});

describe("politeness", () => {
  /** Pages that take a moment, and the most that were ever asked for at once. */
  function watched(count, answer = (path) => html(path)) {
    const load = { now: 0, most: 0 };
    const slow = (path) => async () => {
      load.most = Math.max(load.most, ++load.now);
      const page = answer(path, load.now);
      await sleep(5);
      load.now--;
      return page;
    };
    return { load, pages: withHome(many(count, slow)) };
  }

  test("a full crawl and a quick check beside it share one limit", async () => {
    const { load, pages } = watched(60);
    const site = await crawledSite(pages, { settings: { speed: { concurrency: 3 } } });
    await Promise.all([site.crawl(), site.crawl({}, { kind: "quick", paths: numbered(10, (n) => `/p${n}`) })]);
    expect(load.most).toBe(3);
    expect(site.listed()).toHaveLength(61);
  });

  test("a page that is being read holds no place at the limiter, and gives up only its own", async () => {
    const limiter = new RateLimiter();
    const caller = { signal: new AbortController().signal };
    const inside = [];
    const enter = (name) =>
      limiter.pass(caller, (leave) => new Promise((resolve) => inside.push({ name, leave, end: () => resolve({}) })));
    const [first] = ["a", "b", "c"].map(enter);
    await sleep(0);
    inside[0].leave();
    inside[0].end();
    await first;
    await sleep(0);
    expect(inside.map(({ name }) => name)).toEqual(["a", "b"]);
    inside[1].leave();
    await sleep(0);
    expect(inside.map(({ name }) => name)).toEqual(["a", "b", "c"]);
  });

  test("a delay outlasts the client that began it, so it holds between the phases of a crawl", async () => {
    const limiter = acquireLimiter("http://delayed.test/");
    limiter.setPace({ concurrency: 1, interval: HOUR });
    await limiter.pass({ signal: new AbortController().signal }, async () => ({}));
    releaseLimiter("http://delayed.test/");
    expect(acquireLimiter("http://delayed.test/").isClosed).toBe(true);
  });

  test("a site that answers 429 to more than two at once loses no page", async () => {
    const { pages } = watched(60, (path, atOnce) => (atOnce > 2 ? { status: 429 } : html(path)));
    const site = await crawledSite(pages);
    await site.crawl();
    expect(site.listed()).toHaveLength(61);
  });

  test.each([
    ["Crawl-delay: 30", {}, 30 * SECOND],
    ["Crawl-delay: 31", {}, 30 * SECOND],
    ["Crawl-delay: 5", { delay: 0 }, 0],
    ["Crawl-delay: 0.5", { requestsPerMinute: 30 }, 2 * SECOND],
  ])("%s with %j is %i ms between requests", async (line, speed, interval) => {
    const site = await crawledSite({}, { settings: { speed } });
    expect(paceFor(site.site(), parseRobots(`User-agent: *\n${line}`)).interval).toBe(interval);
  });

  test.each([
    [20.9, undefined],
    [21, 29],
    [28.5, 29],
    [29, undefined],
  ])("quiet hours from 22:00 to 06:00 in Rome, at %f hours UTC, end at %s", async (hour, end) => {
    const settings = { general: { timeZone: "Europe/Rome" }, speed: { quietHours: { from: "22:00", to: "06:00" } } };
    const site = await crawledSite({}, { settings });
    const midnight = Date.UTC(2030, 0, 1);
    expect(quietUntil(site.site(), midnight + hour * HOUR)).toBe(end && midnight + end * HOUR);
  });
});

describe("interruptions", () => {
  /** A site that does `act` when the crawl reaches its fiftieth page. */
  async function interrupted(act) {
    const site = await crawledSite(withHome(many(400)));
    site.pages["/p50"] = async () => {
      site.pages["/p50"] = html("/p50");
      await act(await beginCrawl(site.site(), { kind: "full" }));
      return html("/p50");
    };
    return site;
  }

  test("a paused crawl goes on where it was", async () => {
    const site = await interrupted((id) => askCrawlTo(id, "pause"));
    const paused = await site.crawl();
    expect(paused.state).toBe("paused");
    const resumed = await site.crawl();
    expect(resumed).toMatchObject({ id: paused.id, complete: true, fetched: 401, listed: 401 });
    expect(site.timesAsked("/p1")).toBe(0);
  });

  test("an aborted crawl can be run again", async () => {
    const controller = new AbortController();
    const site = await interrupted(() => controller.abort());
    await expect(site.crawl({ signal: controller.signal })).rejects.toThrow(/abort/i);
    expect(await site.crawl()).toMatchObject({ id: 1, complete: true, listed: 401 });
  });

  test("a stopped crawl says so, and lists what it got to", async () => {
    const site = await interrupted((id) => askCrawlTo(id, "stop"));
    const crawl = await site.crawl();
    expect(crawl).toMatchObject({ state: "finished", complete: false, cutShortBy: "stopped", listed: crawl.fetched });
    expect(crawl.fetched).toBeLessThan(401);
    expect(kinds(crawl)).toEqual(["cut-short"]);
  });

  test("a page budget takes new pages first, and the rest in rotation", async () => {
    const site = await crawledSite(withHome(many(6)), { settings: { speed: { concurrency: 1 } } });
    await site.crawl();
    await updateSettings(site.id, { speed: { pageBudget: 4 } });
    Object.assign(site.pages, withHome(many(7)));
    const turns = [];
    for (let turn = 0; turn < 3; turn++) {
      expect((await site.crawl()).cutShortBy).toBe("budget");
      turns.push(site.requests.flatMap(({ path }) => /^\/p(\d)$/.exec(path)?.[1] ?? []).join(""));
    }
    expect(turns).toEqual(["712", "345", "671"]);
    expect(site.listed()).toHaveLength(8);
  });
});

describe("limits, at and past", () => {
  test("a segment three times, and four", async () => {
    const site = await crawledSite({
      "/": html("Home", { links: ["/x/"] }),
      otherwise: ({ url }) => (url.startsWith("/x/") ? html(url, { links: ["x/"] }) : { status: 404 }),
    });
    const { notes } = await site.crawl();
    expect(site.by("verdict")).toMatchObject({ "/x/x/x/": "listed", "/x/x/x/x/": "trap" });
    expect(notes).toMatchObject([{ kind: "trap", pattern: "*/x/x/x/x/*" }]);
  });

  test("a URL of 2,047 characters, and 2,048", async () => {
    const site = await crawledSite({});
    const [longest, tooLong] = [2047, 2048].map((length) => "/".padEnd(length - site.origin.length, "a"));
    Object.assign(site.pages, withHome({ [longest]: html("A"), [tooLong]: html("B") }));
    await site.crawl();
    expect(site.by("verdict")).toMatchObject({ [longest]: "listed", [tooLong]: "trap" });
  });

  test("1,000 clicks from home, and 1,001; a second crawl goes no further, unless a link leads there", async () => {
    const month = ({ url }) =>
      url.startsWith("/m/") && Number(url.slice(3)) < 1003
        ? html(url, { links: [`/m/${Number(url.slice(3)) + 1}`] })
        : { status: 404 };
    const site = await crawledSite({ "/": html("Home", { links: ["/m/1"] }), otherwise: month });
    await site.crawl();
    await site.crawl();
    expect([site.page("/m/1000").verdict, site.page("/m/1001").verdict]).toEqual(["listed", "trap"]);
    site.pages["/"] = html("Home", { links: ["/m/1", "/m/1001"] });
    await site.crawl();
    expect(site.page("/m/1002").verdict).toBe("listed");
  });

  test.each([
    [10, "listed"],
    [11, "trap"],
  ])("a page behind %i redirects is %s", async (count, verdict) => {
    const hops = Object.fromEntries(numbered(count, (n) => [`/r${n}`, moved(n < count ? `/r${n + 1}` : "/end")]));
    const site = await crawledSite({ "/": html("Home", { links: ["/r1"] }), ...hops, "/end": html("End") });
    await site.crawl();
    expect(site.page("/end").verdict).toBe(verdict);
  });

  test.each([
    [499, 0],
    [900, 1],
  ])(
    "without Clean-up, %i copies under one parameter make %i traps, and what the sitemap names is never cut",
    async (count, traps) => {
      const links = [...numbered(count, (n) => `/shop?f=${n}`), "/shop?f=real"];
      const site = await crawledSite(
        {
          "/": html("Home", { links }),
          "/shop?f=real": html("Real"),
          "/sitemap.xml": textFile("ORIGIN/shop?f=real"),
          otherwise: ({ url }) => (url.startsWith("/shop") ? html("Shop") : { status: 404 }),
        },
        { settings: { cleanup: { enabled: false } } },
      );
      const { notes } = await site.crawl();
      // No rule is offered, as it would cover the real page too.
      expect(notes.filter(({ kind, pattern }) => kind === "trap" && !pattern)).toHaveLength(traps);
      expect(site.requests.length).toBeLessThan(700);
      expect(site.page("/shop?f=real").verdict).toBe("listed");
    },
  );

  test.each([
    [0, ["/", "/last"], []],
    [20, ["/"], ["large-page"]],
  ])("a page of 15 MiB and %i bytes", async (more, listed, notes) => {
    const link = '<a href="/last">';
    const body = gzipSync(html("Home").padEnd(LIMITS.pageBytes + more - link.length) + link, { level: 1 });
    const site = await crawledSite({ "/": { headers: { "content-encoding": "gzip" }, body }, "/last": html("Last") });
    expect(kinds(await site.crawl())).toEqual(notes);
    expect(site.listed()).toEqual(listed);
  });

  test("a page with more text than is kept is noted, and its last link is followed", async () => {
    const body = `${html("Home")}${"x".repeat(LIMITS.pageCharacters + 1)}<a href="/last">`;
    const site = await crawledSite({ "/": body, "/last": html("Last") });
    expect(kinds(await site.crawl())).toEqual(["large-page"]);
    expect(site.listed()).toEqual(["/", "/last"]);
  });

  test.each([
    [0, "robots", []],
    [1, "listed", ["large-robots"]],
  ])("a robots.txt of 500 KiB and %i bytes", async (more, verdict, notes) => {
    const rule = "\nDisallow: /p1";
    const robots = textFile("User-agent: *\n#".padEnd(LIMITS.robotsBytes + more - rule.length) + rule);
    const site = await crawledSite({ ...withHome(many(1)), "/robots.txt": robots });
    expect(kinds(await site.crawl())).toEqual(notes);
    expect(site.page("/p1").verdict).toBe(verdict);
  });

  test("the 2,000,000th URL, and the next", async () => {
    const site = await crawledSite(withHome(many(2)));
    await write(() => sql("INSERT INTO VerdictCount VALUES (?, 'not-found', ?)").run(site.id, LIMITS.urlsPerSite - 2));
    expect((await site.crawl()).cutShortBy).toBe("url-limit");
    expect(site.listed()).toEqual(["/", "/p1"]);
    await expect(addPages(site.site(), [{ path: "/p2", spelling: "/p2" }])).rejects.toThrow(/at most 2,000,000 URLs/);
  });
});

test("a 304 or 204 that gives a Content-Length is whole (RFC 9110 §8.6)", async () => {
  const bodiless = (status) => ({ status, headers: { etag: '"1"', "content-length": 900 } });
  const page = (path) => (request) =>
    request.headers["if-none-match"] ? bodiless(304) : { headers: { etag: '"1"' }, body: html(path) };
  const site = await crawledSite(withHome({ ...many(30, page), "/empty": bodiless(204) }));
  await site.crawl();
  expect(await site.crawl()).toMatchObject({ notes: [], errors: 0, listed: 31 });
  expect([site.timesAsked("/p30"), site.page("/empty").verdict]).toEqual([1, "not-a-page"]);
});
