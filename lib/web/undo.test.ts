import fc from "fast-check";
import { beforeEach, describe, expect, test } from "vitest";
import { crawledSite, html, withHome } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { fetchedSite, idsOf, putFetched, verdicts } from "@/e2e/support/fetched-pages";
import { serve } from "@/e2e/support/loopback";
import { undo } from "@/e2e/support/undo";
import { COMMAND_LINE as actor } from "../activity/record";
import { JobRunner } from "../jobs/runner";
import { chooseUrls, INLINE_LIMIT } from "../pages/choices/choices";
import { setPageDate } from "../pages/history/date-edits";
import { rejudge } from "../pages/jobs";
import { addRule, deleteRule, moveRule, updateRule } from "../pages/rules/rules";
import { interruptCrawl, pauseSite } from "../pipeline/crawling";
import { PIPELINE_HANDLERS } from "../pipeline/handlers";
import { moveAndCrawl } from "../pipeline/move-site";
import { requestCrawl, requestQuickCheck } from "../pipeline/requests";
import { chooseMediaItem } from "../publish/media/choices";
import { moveSite } from "../sites/move";
import { getSite, reloadSite, type Site, updateSettings } from "../sites/site";
import { latestCrawl } from "../store/crawl/crawls";
import { sql } from "../store/database/sql";
import { readChoice } from "../store/pages/choices";
import { currentRules } from "../store/rules";
import { curationTasks } from "../worker/tasks/curation";

freshDataFolder();

let site: Site;
beforeEach(async () => {
  site = await fetchedSite(["/blog/", "/blog/a", "/blog/b"], "https://example.test/blog/");
});

const work = () => new JobRunner([...curationTasks.handlers, ...PIPELINE_HANDLERS]).drain();
const choose = (kind, ...paths) => chooseUrls(site, { paths }, { kind }, actor);
const excluded = () => Object.keys(verdicts(site)).filter((path) => verdicts(site)[path] === "excluded");
const patterns = () => currentRules(site.id).map(({ pattern }) => pattern);
const ruleId = (pattern) => currentRules(site.id).find((rule) => rule.pattern === pattern).id;
const add = (pattern, more) => addRule(site, { pattern, action: "exclude", ...more }, actor);
const change = (pattern, more) => updateRule(site, ruleId(pattern), { pattern, action: "exclude", ...more }, actor);
const move = (pattern, direction) => moveRule(site, ruleId(pattern), direction, actor);
const remove = (pattern) => deleteRule(site, ruleId(pattern), actor);

describe("choices", () => {
  test.each([[["exclude"]], [["include", "exclude"]]])("an old exclusion's Undo leaves a newer %j", async (later) => {
    const old = await choose("exclude", "/blog/a", "/blog/b");
    for (const kind of later) await choose(kind, "/blog/a");
    const { notice, tone } = await undo(old);
    expect([notice, tone]).toEqual(["Undone: Excluded 2 URLs. Changed since, and so left alone: /blog/a.", "warning"]);
    expect(excluded()).toEqual(["/blog/a"]);
    await expect(undo(old)).rejects.toThrow("already-undone");
  });

  test("an Undo that can put nothing back says so, and works once the later edit is undone", async () => {
    const [first, second] = [await choose("exclude", "/blog/a"), await choose("include", "/blog/a")];
    expect((await undo(first)).notice).toBe("Nothing was undone. Changed since, and so left alone: /blog/a.");
    await undo(second);
    expect(excluded()).toEqual(["/blog/a"]);
    await undo(first);
    expect(excluded()).toEqual([]);
  });

  test("queued work, and its queued Undo, give way to later choices", async () => {
    await putFetched(
      site,
      Array.from({ length: INLINE_LIMIT }, (_, n) => `/blog/${n}`),
    );
    const bulk = await chooseUrls(site, { filter: {} }, { kind: "exclude" }, actor);
    await choose("include", "/blog/a");
    const typed = { address: "https://example.test/news/", pages: "moved" };
    await expect(moveAndCrawl(site, typed, actor)).rejects.toThrow("still under way");
    await work();
    expect(verdicts(site)).toMatchObject({ "/blog/a": "listed", "/blog/b": "excluded" });
    await undo(bulk);
    await choose("exclude", "/blog/b");
    await work();
    expect(sql("SELECT path FROM Choice").pluck().all()).toEqual(["/blog/b"]);
    expect(sql("SELECT summary FROM Activity ORDER BY id DESC").pluck().get()).toContain("left alone: /blog/b.");
  });

  test("a date, an image and a pause that were chosen anew stay", async () => {
    const [pageId] = idsOf(site, "/blog/a");
    const date = (typed) => setPageDate(site, pageId, { typed, timeZone: "UTC" }, actor);
    const image = () => chooseMediaItem(site, { pageId, url: "https://example.test/a.png", excluded: true }, actor);
    const pause = async () => ({ undoId: await pauseSite(reloadSite(site), true, actor) });
    const old = [await date("2025-01-01T00:00"), await image(), await pause()];
    await date("2025-02-02T00:00");
    await Promise.all([date("2025-01-01T00:00"), image(), pause()]);
    const leftAlone = [];
    for (const done of old) leftAlone.push(...(await undo(done)).leftAlone);
    expect(leftAlone).toEqual(["the date of /blog/a", "/a.png", "whether the site is paused"]);
  });
});

describe("rules", () => {
  beforeEach(async () => {
    for (const pattern of ["/a", "/b", "/c"]) await add(pattern);
  });

  test("a move's Undo keeps a later edit, and an edit's Undo a later move and other fields", async () => {
    const moved = await move("/b", "up");
    const noted = await change("/b", { note: "Why" });
    await undo(moved);
    expect(currentRules(site.id)).toMatchObject([{ pattern: "/a" }, { pattern: "/b", note: "Why" }, {}]);
    await move("/b", "down");
    await change("/b", { note: "Why", action: "skip" });
    await undo(noted);
    expect(currentRules(site.id).at(-1)).toMatchObject({ pattern: "/b", note: null, action: "skip" });
  });

  test("no Undo revives a rule that was deleted since", async () => {
    const earlier = [await move("/b", "up"), await change("/b", { note: "Why" })];
    await remove("/b");
    for (const done of earlier) expect((await undo(done)).restored).toBe(false);
    expect(patterns()).toEqual(["/a", "/c"]);
  });

  test("a deletion's Undo makes no duplicate, and overrules no newer exception", async () => {
    const deleted = await remove("/b");
    await add("/b");
    expect((await undo(deleted)).leftAlone).toEqual(["the rule “/b”"]);
    await add("/blog/*");
    await move("/blog/*", "up");
    const wide = await remove("/blog/*");
    await add("/blog/a", { action: "include" });
    await undo(wide);
    expect(patterns()).toEqual(["/a", "/c", "/b", "/blog/a", "/blog/*"]);
  });

  test("a rule that somebody has added anew, or edited, outlasts the Undo of its adding", async () => {
    const added = [await add("/d"), await add("/e")];
    await add("/d");
    await change("/e", { note: "Keep this" });
    for (const done of added) await undo(done);
    expect(patterns()).toEqual(["/a", "/b", "/c", "/d", "/e"]);
  });

  test("any run of edits, undone from the last, gives each earlier state back", async () => {
    const step = fc.tuple(fc.constantFrom("add", "delete", "up", "down", "note"), fc.nat(5));
    const property = fc.asyncProperty(fc.array(step, { maxLength: 6 }), async (steps) => {
      const history = [];
      for (const [index, [kind, pick]] of steps.entries()) {
        const before = currentRules(site.id);
        const pattern = before[pick % before.length]?.pattern;
        let done: { undoId?: number };
        if (kind === "add" || !pattern) done = await add(`/new-${index}`);
        else if (kind === "note") done = await change(pattern, { note: `Note ${index}` });
        else done = await (kind === "delete" ? remove(pattern) : move(pattern, kind));
        if (done.undoId) history.unshift({ done, before });
      }
      for (const { done, before } of history) {
        expect((await undo(done)).leftAlone).toEqual([]);
        expect(currentRules(site.id)).toEqual(before);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 30 });
  });
});

test("after a move, settings and Undo follow the pages", async () => {
  const origin = await serve((_request, response) => response.end());
  await updateSettings(site.id, {
    crawl: { sources: ["https://example.test/blog/all.xml", "http://www.example.test/top.xml", "https://cdn.test/x"] },
    files: { sections: [{ name: "tags", patterns: ["/blog/tag/*"] }] },
    cleanup: { keptGroups: ["view /blog/* sort"] },
  });
  await add("/blog/b");
  const done = [await choose("exclude", "/blog/a"), await remove("/blog/b")];
  const typed = { address: `${origin}/news/`, folder: "/news/", pages: "moved", allowPrivate: true };
  expect((await moveSite(reloadSite(site), typed, actor)).settings).toMatchObject({
    crawl: { sources: [`${origin}/news/all.xml`, `${origin}/top.xml`, "https://cdn.test/x"] },
    files: { sections: [{ patterns: ["/news/tag/*"] }] },
    cleanup: { keptGroups: ["view /news/* sort"] },
  });
  for (const one of done) expect((await undo(one)).leftAlone).toEqual([]);
  expect([readChoice(site.id, "/news/a").listing, patterns()]).toEqual([null, ["/news/b"]]);
});

describe("with the worker", () => {
  /** A site that was paused in the middle of its crawl. */
  async function pausedMidway() {
    const paused = {};
    const web = await crawledSite(withHome({ "/a": html("A") }));
    const home = web.pages["/"];
    web.pages["/"] = async (request) => {
      if (paused.undoId) return home;
      paused.undoId = await pauseSite(web.site(), true, actor);
      await new Promise((closed) => request.socket.once("close", closed));
    };
    await requestCrawl(web.id, actor);
    await work();
    expect(latestCrawl(web.id).state).toBe("paused");
    return { web, paused };
  }

  test("Undo of Pause Site resumes the crawl that it paused", async () => {
    const { web, paused } = await pausedMidway();
    await undo(paused);
    await work();
    expect([web.site().paused, latestCrawl(web.id).state, web.listed()]).toEqual([false, "finished", ["/", "/a"]]);
  });

  test("but not a crawl that somebody has paused since", async () => {
    const { web, paused } = await pausedMidway();
    await interruptCrawl(web.site(), "pause", actor);
    expect((await undo(paused)).leftAlone).toEqual(["the crawl"]);
    await work();
    expect([web.site().paused, latestCrawl(web.id).state]).toEqual([false, "paused"]);
  });

  test("every URL of every Check Now is fetched, whether an earlier one waits or runs", async () => {
    const web = await crawledSite(withHome({ "/a": html("A"), "/b": html("B"), "/c": html("C") }));
    await web.crawl();
    web.requests.length = 0;
    web.pages["/a"] = () => requestQuickCheck(web.id, ["/c"], actor).then(() => html("A"));
    for (const path of ["/a", "/b"]) await requestQuickCheck(web.id, [path], actor);
    await work();
    expect(["/a", "/b", "/c"].map(web.timesAsked)).toEqual([1, 1, 1]);
  });

  test("review, turned off and on, holds back only what has not been published", async () => {
    const web = await crawledSite(withHome({ "/a": html("A") }), { settings: { listing: { reviewNewUrls: true } } });
    const review = (reviewNewUrls) =>
      updateSettings(web.id, { listing: { reviewNewUrls } }).then(() => rejudge(web.id));
    async function appear(...paths) {
      Object.assign(web.pages, withHome(Object.fromEntries(["/a", ...paths].map((path) => [path, html(path)]))));
      await web.crawl();
    }
    await appear();
    await web.publish();
    await appear("/published");
    await review(false);
    await web.publish();
    await review(true);
    await appear("/published", "/waiting");
    await review(false);
    await review(true);
    expect(web.by("verdict")).toMatchObject({ "/published": "listed", "/waiting": "awaiting-review" });
    expect(getSite(web.id).liveVersion).toBe(2);
  });
});
