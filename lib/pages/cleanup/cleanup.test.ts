import { expect, test } from "vitest";
import { crawledSite, html } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { junkShop } from "@/e2e/support/junk-shop";
import { undo } from "@/e2e/support/undo";
import { COMMAND_LINE as actor } from "../../activity/record";
import { auditSite } from "../../health/audit";
import { JobRunner } from "../../jobs/runner";
import { PIPELINE_HANDLERS } from "../../pipeline/handlers";
import { parseRobots } from "../../robots/robots";
import { sql } from "../../store/database/sql";
import { chooseUrls } from "../choices/choices";
import { explainUrl } from "../explain/explain";
import { rejudge } from "../jobs";
import { ownerAdvice } from "./advice";
import { changeCleanup } from "./edit";
import { cleanupGroups } from "./groups";
import { parameterTable, withListedCounts } from "./parameters";
import { planCleanup } from "./plan";
import { previewCleanup } from "./preview";

freshDataFolder();

const [SORTS, GLAZES, SIZES] = ["sort", "glaze", "size"].map((name) => `view /* ${name}`);
const work = () => new JobRunner(PIPELINE_HANDLERS).drain();

async function shop({ enabled = true, pages = junkShop() } = {}) {
  const site = await crawledSite(pages, { settings: { cleanup: { enabled } } });
  await site.crawl();
  const preview = async (change) => previewCleanup(site.site(), (await planCleanup(site.site(), change)).decisions);
  return {
    ...site,
    preview,
    groups: async () => (await cleanupGroups(site.site())).map(({ state, key, urls }) => `${state} ${key}: ${urls}`),
    change: async (change) =>
      changeCleanup(site.site(), { approval: (await preview(change)).approval, ...change }, actor),
    unfetched: () => Object.keys(site.by("status")).filter((path) => site.page(path).status === null),
  };
}

test("a stored site is unchanged until the offer is taken, and then changes as previewed", async () => {
  const site = await shop({ enabled: false });
  const before = site.listed();
  expect(await site.preview({ change: "on" })).toMatchObject({ leaves: 41, enters: 0, listed: before.length });
  expect(site.listed()).toEqual(before);
  const done = await site.change({ change: "on" });
  expect(before.length - site.listed().length).toBe(41);
  expect(await site.groups()).toEqual([
    `removed ${SORTS}: 40`,
    `suggested ${GLAZES}: 2`,
    `suggested ${SIZES}: 2`,
    "removed sign-in /*: 1",
  ]);
  await undo(done);
  expect(site.listed()).toEqual(before);
});

test("an approval holds only for what was shown", async () => {
  const site = await shop();
  const { approval } = await site.preview({ change: "apply-all" });
  await chooseUrls(site.site(), { paths: ["/shop/?size=big"] }, { kind: "keep" }, actor);
  const before = site.listed();
  for (const given of [approval, undefined])
    await expect(site.change({ change: "apply-all", approval: given })).rejects.toThrow("preview-outdated");
  expect(site.listed()).toEqual(before);
  await site.change({ change: "apply-all" });
  expect(site.listed().filter((path) => path.includes("?"))).toEqual(["/shop/?size=big"]);
});

test("Apply All has one Undo, which leaves alone what was decided since", async () => {
  const site = await shop();
  const before = site.listed();
  const applied = await site.change({ change: "apply-all" });
  expect(before.length - site.listed().length).toBe(4);
  await site.change({ change: "keep", group: SIZES });
  expect(await undo(applied)).toMatchObject({ leftAlone: ["“Sorted, filtered or restyled view: /*?size=”"] });
  expect(site.site().settings.cleanup).toMatchObject({ keptGroups: [SIZES], removedGroups: [] });
  expect(site.listed()).toEqual(before);
});

test("a dismissed suggestion is left out of Apply All, and cannot be applied from an old screen", async () => {
  const site = await shop();
  await site.change({ change: "dismiss", group: SIZES });
  expect(await site.change({ change: "apply", group: SIZES })).toMatchObject({ tone: "info" });
  expect(await site.preview({ change: "apply-all" })).toMatchObject({ leaves: 2, groups: [{ key: GLAZES }] });
});

test.each([
  ["keeping its group", { change: "keep", group: SORTS }],
  ["giving its parameter another role", { change: "role", section: "/*", name: "sort", role: "names" }],
  ["turning Clean-up off", { change: "off" }],
])("what was not fetched is fetched and listed after %s", async (_, change) => {
  const site = await shop();
  expect((await site.preview(change)).fetched).toBe(site.unfetched().length);
  expect(site.unfetched().length).toBeGreaterThan(20);
  await site.change(change);
  await work();
  expect(site.unfetched()).toEqual([]);
  expect(site.listed().filter((path) => path.includes("sort="))).toHaveLength(40);
});

test("keeping one URL that was not fetched fetches only that one", async () => {
  const site = await shop();
  const [path, ...others] = site.unfetched();
  expect(explainUrl(site.site(), path)).toMatchObject({ label: "Not fetched", cleanupGroup: SORTS });
  await chooseUrls(site.site(), { paths: [path] }, { kind: "include" }, actor);
  await work();
  expect([site.page(path).verdict, site.unfetched()]).toEqual(["listed", others]);
});

test("a role removes its URLs with no crawl, and stands beside the learned one", async () => {
  const site = await shop();
  await site.change({ change: "role", section: "/*", name: "glaze", role: "view" });
  expect(site.page("/shop/?glaze=red")).toMatchObject({ verdict: "variant", evidence: "/shop/" });
  expect(parameterTable(site.site())).toMatchObject([
    { name: "sort", learnedRole: "view", chosenRole: null, urls: 40, exampleBase: "/shop/" },
    { name: "glaze", chosenRole: "view" },
    { name: "size", chosenRole: null },
  ]);
});

test("advice covers the views, and never a listed page", async () => {
  const site = await shop();
  const advice = async () => Object.fromEntries((await ownerAdvice(site.site())).map(({ kind, text }) => [kind, text]));
  const given = await advice();
  const robots = parseRobots(`User-agent: *\n${given.disallow}\n${given["clean-param"]}`);
  expect(robots.blockedBy("Googlebot", "/shop/?sort=s1")).toBeDefined();
  expect(site.listed().filter((path) => robots.blockedBy("Googlebot", path))).toEqual([]);
  expect(robots.cleanParams).toEqual([{ parameters: ["sort"], prefix: "/" }]);
  expect(given.canonical).toContain(`/shop/?sort=s1\n  <link rel="canonical" href="${site.origin}/shop/">`);
  expect(given.noindex).toContain(`${site.origin}/login`);

  await chooseUrls(site.site(), { paths: ["/shop/?sort=s1", "/login"] }, { kind: "keep" }, actor);
  const { canonical, ...rest } = await advice();
  expect(rest).toEqual({});
  expect(canonical).not.toContain("sort=s1\n");
});

test("a view of a page that is not listed gets no tag, as it may be the only copy", async () => {
  const site = await shop();
  await chooseUrls(site.site(), { paths: ["/shop/"] }, { kind: "exclude" }, actor);
  const tags = (await ownerAdvice(site.site())).filter(({ kind }) => kind === "noindex" || kind === "canonical");
  expect(tags.map(({ text }) => text)).toEqual([`# Sign-in page\n${site.origin}/login`]);
});

test("robots.txt advice is withheld while a kept group waits to be fetched", async () => {
  const site = await shop();
  await site.change({ change: "keep", group: SORTS });
  sql("UPDATE Page SET verdict = 'not-found', isHub = 0 WHERE path LIKE '%sort=%' AND status IS NOT NULL").run();
  expect((await ownerAdvice(site.site())).map(({ kind }) => kind)).toEqual(["noindex"]);
});

test("Clean-param is withheld for a listed URL that has the parameter with no value", async () => {
  const pages = { ...junkShop(), "/about?sort": html("How we sort our clay") };
  const site = await shop({ pages: { ...pages, "/": html("Home", { links: ["/shop/", "/about?sort"] }) } });
  expect(site.listed()).toContain("/about?sort");
  expect((await ownerAdvice(site.site())).map(({ kind }) => kind)).toEqual(["canonical"]);
});

test("a kept group with no URLs left can still be given up", async () => {
  const site = await shop();
  await site.change({ change: "keep", group: SIZES });
  await chooseUrls(site.site(), { paths: ["/shop/?size=big", "/shop/?size=wee"] }, { kind: "exclude" }, actor);
  expect(await site.groups()).toContain(`kept ${SIZES}: 0`);
  await site.change({ change: "reset", group: SIZES });
  expect(site.site().settings.cleanup.keptGroups).toEqual([]);
});

test("each parameter says how many of its URLs are in the sitemap", async () => {
  const site = await shop();
  await chooseUrls(site.site(), { paths: ["/shop/?sort=s1"] }, { kind: "keep" }, actor);
  const rows = await withListedCounts(site.site(), parameterTable(site.site()));
  expect(rows.map(({ name, listed }) => `${name} ${listed}`)).toEqual(["sort 1", "glaze 2", "size 2"]);
});

test("Site Health reports no URL that was not fetched", async () => {
  const site = await shop({ pages: { ...junkShop(), "/shop/mug-2": html("Mug 1 of the spring firing") } });
  sql(
    "UPDATE CleanupFinding SET reason = 'duplicate' WHERE pageId IN (SELECT id FROM Page WHERE status IS NULL)",
  ).run();
  await rejudge(site.id);
  expect(site.unfetched().map((path) => site.page(path).verdict)).toContain("duplicate");
  await auditSite(site.site());
  const reported = sql("SELECT p.status FROM Finding f JOIN Page p ON p.id = f.pageId").pluck().all();
  expect(new Set(reported)).toEqual(new Set([200]));
});
