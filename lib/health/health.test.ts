import { expect, onTestFinished, test, vi } from "vitest";
import { anchors, crawledSite, html, moved, numbered, textFile, withHome } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { COMMAND_LINE } from "../activity/record";
import { DAY } from "../base/clock";
import { serveFromMapwright } from "../deliver/served";
import { verifySite } from "../deliver/verify";
import { JobRunner } from "../jobs/runner";
import { chooseUrls } from "../pages/choices/choices";
import { addRule } from "../pages/rules/rules";
import { auditWhatChanged, ensureAudit, healthOfSites, refreshHealth } from "../pipeline/audits";
import { previewHandler } from "../pipeline/handlers";
import { updateSettings } from "../sites/site";
import { askCrawlTo, latestCrawl } from "../store/crawl/crawls";
import { sql } from "../store/database/sql";
import { groupCounts } from "../store/pages/counts";
import { healthTasks } from "../worker/tasks/health";
import { linkingPages, listFindings } from "./findings";
import { healthSummary, siteHealth } from "./health";
import { tryRobots } from "./robots-tester";

freshDataFolder();

const canonical = (path) => ({ head: `<link rel="canonical" href="ORIGIN${path}">` });
const NOINDEX = { head: '<meta name="robots" content="noindex">' };
const sitemap = (paths) =>
  textFile(
    `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${paths.map((path) => `<url><loc>ORIGIN${path}</loc></url>`).join("")}</urlset>`,
    "application/xml",
  );
const work = () => new JobRunner([...healthTasks.handlers, previewHandler]).drain();

/** What the screen shows once it has stopped refreshing. */
async function look(web) {
  for (let turn = 0; turn < 3 && (await refreshHealth(web.site())).state !== "current"; turn++) await work();
  expect(await refreshHealth(web.site())).toEqual({ state: "current" });
  const { checks } = siteHealth(web.site());
  const check = (topic) => checks.find((one) => one.topic === topic);
  const found = (topic) =>
    listFindings(web.id, check(topic), { skip: 0, take: 100 })
      .rows.map(({ path, reason, detail }) => `${path} ${reason} ${detail}`.trim().replaceAll(web.origin, ""))
      .sort();
  return { check, found, at: (level) => checks.filter((one) => one.level === level).map(({ topic }) => topic) };
}

async function crawled(pages) {
  const web = await crawledSite(pages);
  await web.crawl();
  return web;
}

test("a sound site passes, and what cannot be known yet is not called passed", async () => {
  const web = await crawledSite(withHome({ "/a": html("A", canonical("/a")), "/old": moved("/a") }));
  expect(await ensureAudit(web.id)).toEqual({ state: "never-crawled" });
  expect(healthSummary(web.site())).toBeUndefined();
  await web.crawl({ maxPages: 1 });
  await auditWhatChanged();
  await work();
  expect(new Set(siteHealth(web.site()).checks.map(({ level }) => level))).toEqual(new Set(["unchecked"]));

  await web.crawl();
  const { at, check } = await look(web);
  expect(healthSummary(web.site())).toEqual({ critical: 0, recommended: 0, unchecked: 1 });
  expect(at("unchecked")).toEqual(["robots"]);
  expect(check("sitemap-wrong")).toBeUndefined();
});

test("broken links name every page that holds them, and go when mended", async () => {
  const posts = numbered(25, (n) => [`/p${n}`, html(`Post ${n}`, { main: anchors(["/gone"]) })]);
  const web = await crawled(
    withHome({ ...Object.fromEntries(posts), "/members": { status: 403 }, "/was": moved("/lost") }),
  );
  const { found, at } = await look(web);
  expect(at("critical")).toEqual(["broken-links"]);
  expect(found("broken-links")).toEqual(["/gone not-found HTTP 404", "/lost not-found HTTP 404"]);
  const holders = (path, skip) => linkingPages(web.id, web.page(path).id, { skip, take: 20 });
  expect([...holders("/gone", 0).rows, ...holders("/gone", 20).rows].map(({ path }) => path).sort()).toEqual(
    posts.map(([path]) => path).sort(),
  );
  expect(holders("/lost", 0).rows).toMatchObject([{ path: "/", via: "/was" }]);
  expect(() => linkingPages(web.id + 1, web.page("/gone").id, { skip: 0, take: 1 })).toThrow(/no-such-page/);

  web.pages["/gone"] = html("Back");
  web.pages["/was"] = moved("/p1");
  await web.crawl();
  expect((await look(web)).at("critical")).toEqual([]);
  expect(sql("SELECT * FROM Finding").all()).toEqual([]);
});

test("a link through redirects names every page that holds it, and its repair clears Site Health and Errors", async () => {
  const posts = (link) => Object.fromEntries(numbered(22, (n) => [`/p${n}`, html(`Post ${n}`, { links: [link] })]));
  const web = await crawled({ ...withHome(posts("/was")), "/was": moved("/then"), "/then": moved("/lost") });
  expect((await look(web)).found("broken-links")).toEqual(["/lost not-found HTTP 404"]);
  const { rows, total } = linkingPages(web.id, web.page("/lost").id, { skip: 0, take: 1 });
  expect([rows, total]).toMatchObject([[{ path: "/p1", via: "/was" }], 22]);

  Object.assign(web.pages, posts("/"));
  await web.crawl();
  const { at } = await look(web);
  expect([at("critical"), at("recommended"), groupCounts(web.id).error]).toEqual([[], [], 0]);
  expect(web.page("/lost")).toMatchObject({ verdict: "unlinked", evidence: "HTTP 404" });

  Object.assign(web.pages, posts("/was"));
  await web.crawl();
  expect([(await look(web)).at("critical"), groupCounts(web.id).error]).toEqual([["broken-links"], 1]);
});

test("a deleted page is an error until it has left the live sitemap, and while a sitemap names it", async () => {
  const web = await crawled({
    ...withHome({ "/a": html("A"), "/b": html("B") }),
    "/sitemap.xml": sitemap(["/named"]),
  });
  await web.publish();
  web.pages["/"] = html("Home", { links: ["/a"] });
  delete web.pages["/b"];
  await web.crawl();
  await web.crawl();
  expect(web.by("verdict")).toMatchObject({ "/b": "not-found", "/named": "not-found" });
  await web.publish();
  await web.crawl();
  expect(web.by("verdict")).toMatchObject({ "/b": "unlinked", "/named": "not-found" });
  web.pages["/b"] = html("B");
  await web.crawl();
  expect(web.page("/b")).toMatchObject({ verdict: "listed", abandoned: 0 });
});

test.each([
  ["robots.txt for all", { "/robots.txt": textFile("User-agent: *\nDisallow: /") }, "/ robots Disallow: /"],
  ["robots.txt for Google", { "/robots.txt": textFile("User-agent: Googlebot\nDisallow: /") }, "/ robots Disallow: /"],
  ["noindex", { "/": html("Home", { ...NOINDEX, links: ["/a"] }) }, expect.stringMatching(/^\/ noindex/)],
])("a site closed by %s has a critical finding, until it opens", async (_, closing, finding) => {
  const open = withHome({ "/a": html("A") });
  const web = await crawled({ ...open, ...closing });
  const { at, found } = await look(web);
  expect([at("critical"), found("closed")[0]]).toEqual([["closed"], finding]);
  if (web.page("/").verdict === "robots") expect(at("passed")).toEqual([]);
  Object.assign(web.pages, open, { "/robots.txt": { status: 404 } });
  await web.crawl();
  expect((await look(web)).check("closed").level).toBe("passed");
});

test("a check passes only on a whole and recent crawl, and a fault outlasts one that is not", async () => {
  const pages = withHome({ "/a": html("A"), "/b": html("B"), "/gone": { status: 404 } });
  const web = await crawledSite({ ...pages });
  async function stoppedCrawl() {
    web.pages["/a"] = () => void askCrawlTo(latestCrawl(web.id).id, "stop");
    await web.crawl();
  }
  async function expectDoubt(doubt) {
    const { at } = await look(web);
    expect([at("passed"), siteHealth(web.site()).doubt]).toEqual([[], expect.stringContaining(doubt)]);
    return at("critical");
  }
  async function wholeCrawl() {
    Object.assign(web.pages, pages);
    const { finishedAt } = await web.crawl();
    const basis = { what: "4 URLs, as of the crawl", at: finishedAt };
    expect((await look(web)).check("duplicates")).toMatchObject({ level: "passed", basis });
  }
  await stoppedCrawl();
  await expectDoubt("was stopped");
  await wholeCrawl();
  await stoppedCrawl();
  expect(await expectDoubt("was stopped")).toEqual(["broken-links"]);
  await wholeCrawl();
  web.pages["/a"] = { status: 500 };
  await web.crawl();
  await expectDoubt("1 page in the sitemap could not be fetched");
  web.pages["/"] = { status: 403 };
  await web.crawl();
  expect(await expectDoubt("failed")).toEqual(["broken-links"]);
  await wholeCrawl();
  onTestFinished(() => void vi.useRealTimers());
  vi.setSystemTime(Date.now() + 36 * DAY);
  await expectDoubt("35 days ago");
});

test("the dashboard asks for the audit after each crawl, and says so meanwhile", async () => {
  const web = await crawledSite(withHome({}));
  const row = async () => (await healthOfSites([web.site()]))[0];
  expect((await row()).state).toBe("never-crawled");
  for (const critical of [0, 1]) {
    await web.crawl();
    expect((await row()).state).toBe("checking");
    await work();
    expect(await row()).toMatchObject({ state: "current", summary: { critical } });
    web.pages["/"] = html("Home", { links: ["/gone"] });
  }
});

test("redirects, canonicals and duplicates are each told apart", async () => {
  const web = await crawled({
    ...withHome({
      "/one": moved("/two"),
      "/two": moved("/end"),
      "/end": html("End"),
      "/ping": moved("/pong"),
      "/pong": moved("/ping"),
      "/hidden": html("Hidden", NOINDEX),
      "/via": moved("/hidden"),
      "/to-hidden": html("To hidden", canonical("/via")),
      "/to-dead": html("To dead", canonical("/dead")),
      "/to-blocked": html("To blocked", canonical("/private")),
      "/torn": html("Torn", { head: canonical("/end").head + canonical("/copy").head }),
      "/circle": html("Circle", canonical("/round")),
      "/round": moved("/circle"),
      "/copy": html("Copy"),
      "/copy-2": html("Copy"),
      "/mine": html("Mine", canonical("/mine")),
      "/mine-2": html("Mine", canonical("/mine-2")),
      "/proper": html("Proper", canonical("/proper")),
      "/proper-2": html("Proper", canonical("/proper")),
    }),
    "/robots.txt": textFile("User-agent: *\nDisallow: /private"),
  });
  const { found, check } = await look(web);
  expect(found("redirect-chains")).toEqual([
    "/one chain /two → /end",
    "/ping loop /pong → /ping",
    "/pong loop /ping → /pong",
  ]);
  expect(found("bad-canonicals")).toEqual([
    "/to-blocked to-blocked /private",
    "/to-dead to-dead /dead",
    "/to-hidden to-noindex /via",
  ]);
  expect(found("ignored-canonicals")).toEqual(["/circle circular /round", "/torn conflicting"]);
  expect(found("duplicates")).toEqual([
    "/copy-2 no-canonical /copy",
    "/mine self-canonical /mine-2",
    "/mine-2 self-canonical /mine",
  ]);

  const page = (options) => listFindings(web.id, check("duplicates"), options);
  const paths = [0, 2].flatMap((skip) => page({ skip, take: 2 }).rows.map(({ path }) => path));
  expect(paths).toEqual(["/copy-2", "/mine", "/mine-2"]);
  expect(page({ skip: 1, take: 5, reason: "self-canonical" })).toMatchObject({ total: 2, rows: [{ path: "/mine-2" }] });
});

test("findings follow choices and rules with no crawl, even when the counts stay the same", async () => {
  const web = await crawled({ "/": html("Home", { links: ["/x", "/y"] }) });
  const choose = (path, kind) => chooseUrls(web.site(), { paths: [path] }, { kind }, COMMAND_LINE);
  const broken = async () => (await look(web)).found("broken-links").map((line) => line.split(" ")[0]);
  web.requests.length = 0;
  expect(await broken()).toEqual(["/x", "/y"]);
  await choose("/x", "exclude");
  expect(await broken()).toEqual(["/y"]);
  await choose("/x", "reset");
  await choose("/y", "exclude");
  expect(await broken()).toEqual(["/x"]);
  await addRule(web.site(), { pattern: "/x*", action: "exclude" }, COMMAND_LINE);
  expect(await broken()).toEqual([]);
  expect(web.requests).toEqual([]);
});

test("the site's own sitemap is audited as it last stood, and orphans are found", async () => {
  const web = await crawled({
    ...withHome({ "/a": html("A"), "/b": html("B"), "/c": html("C"), "/hidden": html("Hidden", NOINDEX) }),
    "/moved": moved("/a"),
    "/lonely": html("Lonely"),
    "/sitemap.xml": sitemap(["/", "/a", "/b", "/hidden", "/moved", "/gone", "/lonely"]),
  });
  let seen = await look(web);
  const wrong = () => seen.found("sitemap-wrong").map((line) => line.split(" ", 2).join(" "));
  expect(wrong()).toEqual(["/gone not-found", "/hidden noindex", "/moved redirect"]);
  expect(seen.found("sitemap-missing")).toEqual(["/c missing"]);
  expect(seen.found("orphans")).toEqual(["/lonely only-named"]);
  expect(seen.found("broken-links")).toEqual([]);

  web.pages["/sitemap.xml"] = sitemap(["/", "/a", "/c", "/gone"]);
  await web.crawl();
  seen = await look(web);
  expect(wrong()).toEqual(["/gone not-found"]);
  expect(seen.found("sitemap-missing")).toEqual(["/b missing", "/lonely missing"]);
  expect(seen.found("orphans")).toEqual(["/lonely no-links"]);

  delete web.pages["/sitemap.xml"];
  web.pages["/a"] = html("A", { links: ["/later"] });
  web.pages["/later"] = html("Later");
  await web.crawl();
  seen = await look(web);
  expect(seen.check("sitemap-missing")).toMatchObject({
    level: "passed",
    title: expect.stringMatching(/missed 2 pages/),
  });
});

test("more findings than one step holds are all stored, beside another site's", async () => {
  const gone = numbered(1100, (n) => `/gone-${n}`);
  const other = await crawled({ "/": html("Other", { links: ["/lost"] }) });
  await look(other);
  const web = await crawled({ "/": html("Home", { links: gone }) });
  expect((await look(web)).check("broken-links").count).toBe(1100);
  await addRule(web.site(), { pattern: "/gone-1*", action: "exclude" }, COMMAND_LINE);
  const left = gone.filter((path) => !path.startsWith("/gone-1")).length;
  expect((await look(web)).check("broken-links").count).toBe(left);
  expect(sql("SELECT count(*) FROM Finding GROUP BY siteId ORDER BY siteId").pluck().all()).toEqual([1, left]);
});

test("empty shells, faulty alternates and left-out media are reported, with the hosts that scripts come from", async () => {
  const shell = '<!doctype html><title>App</title><div id="root"></div><script src="https://cdn.test/app.js"></script>';
  const alternate = (code, path) => `<link rel="alternate" hreflang="${code}" href="ORIGIN${path}">`;
  const web = await crawled({
    ...withHome({
      "/app": shell,
      "/app-2": shell,
      "/en": html("English", { head: alternate("en", "/en") + alternate("de", "/de") }),
      "/de": html("Deutsch", { main: '<video src="/film.mp4"></video><img src="/private/a.jpg" alt="">' }),
    }),
    "/robots.txt": textFile("User-agent: *\nDisallow: /private/"),
  });
  const { found, check } = await look(web);
  expect(found("needs-script")).toEqual(["/app shell", "/app-2 shell"]);
  expect(check("needs-script")).toMatchObject({ level: "critical", found: expect.stringContaining("cdn.test") });
  expect(found("duplicates")).toEqual([]);
  expect(found("hreflang")).toEqual(["/en one-way de /de"]);
  expect(found("videos")).toEqual(["/de no-thumbnail /film.mp4"]);
  expect(check("images").reasons).toEqual([{ reason: "robots", label: "Blocked by robots.txt", count: 1 }]);
});

test("the hosts that rendering blocked are named until they are allowed", async () => {
  const web = await crawled(withHome({}));
  const note = { kind: "blocked-hosts", message: "", remedy: "", hosts: ["cdn.test", "ads.test"] };
  sql("UPDATE Crawl SET notes = ?").run(JSON.stringify([note]));
  await updateSettings(web.id, { crawl: { render: "on", renderHosts: ["cdn.test"] } });
  expect((await look(web)).check("blocked-hosts")).toMatchObject({ level: "recommended", found: "Blocked: ads.test." });
  await updateSettings(web.id, { crawl: { renderHosts: note.hosts } });
  expect((await look(web)).check("blocked-hosts").level).toBe("unchecked");
});

test.each([
  { robots: "User-agent: *\nDisallow:", level: "recommended" },
  { robots: "Sitemap: ORIGIN/sitemap.xml", level: "passed" },
  { robots: "User-agent: Bingbot\nDisallow: /*.xml\nSitemap: ORIGIN/sitemap.xml", level: "critical" },
])("robots.txt of $robots is $level", async ({ robots, level }) => {
  const web = await crawled({ ...withHome({}), "/robots.txt": textFile(robots) });
  await serveFromMapwright(web.id, { onSiteHost: true });
  await web.publish();
  await verifySite(web.site());
  expect((await look(web)).check("robots").level).toBe(level);
});

test("the robots.txt tester gives the deciding line, and counts the listed URLs that would be blocked", async () => {
  const web = await crawled(withHome(Object.fromEntries(numbered(12, (n) => [`/shop/${n}`, html(`Item ${n}`)]))));
  const text = "User-agent: *\nDisallow: /shop/\nAllow: /shop/1$\nDisallow: /*?utm_\n\nUser-agent: Bingbot\nDisallow:";
  const host = new URL(web.origin).host;
  const urls = ["/shop/2", `${web.origin}/shop/1`, `${host}/shop/3`, "about", "/?utm_source=x", "https://other.test/"];
  const outcome = await tryRobots(web.site(), { text, agent: "Googlebot/2.1", urls });
  expect(outcome.urls).toMatchObject([
    { allowed: false, line: "Disallow: /shop/" },
    { allowed: true, line: "Allow: /shop/1$" },
    { allowed: false, line: "Disallow: /shop/" },
    { allowed: true, line: undefined },
    { allowed: false, line: "Disallow: /*?utm_" },
    { fault: "This URL is on another site." },
  ]);
  expect(outcome).toMatchObject({ listed: 13, tried: 13, blocked: 11, examples: { length: 10 } });
  expect((await tryRobots(web.site(), { text, agent: "bingbot", urls: [] })).blocked).toBe(0);
});
