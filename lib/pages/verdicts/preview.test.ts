import fc from "fast-check";
import { expect, test } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { fetchedSite, putFetched, verdicts } from "@/e2e/support/fetched-pages";
import { COMMAND_LINE as actor } from "../../activity/record";
import { getSite } from "../../sites/site";
import { saveFinding } from "../../store/cleanup/findings";
import { sql } from "../../store/database/sql";
import { findPageId } from "../../store/pages/pages";
import { listRules } from "../../store/rules";
import { write } from "../../store/transaction";
import { chooseUrls } from "../choices/choices";
import { changeCleanup } from "../cleanup/edit";
import { planCleanup } from "../cleanup/plan";
import { previewCleanup } from "../cleanup/preview";
import { analyzeRules } from "../rules/analysis";
import { checkRule } from "../rules/check";
import { previewRule } from "../rules/preview";
import { addRule, deleteRule, moveRule, updateRule } from "../rules/rules";
import { judgeSite } from "./judge";
import { NO_EFFECT, previewChange } from "./preview";

freshDataFolder();

const add = (site, pattern, action = "exclude", more = {}) => addRule(site, { pattern, action, ...more }, actor);
const previewAdd = (site, pattern, action = "exclude", more = {}) =>
  previewRule(site, { kind: "add", rule: checkRule(site, { pattern, action, ...more }) });
const pathsOf = ({ groups }, effect) =>
  groups.flatMap((group) => (group.effect === effect ? group.examples.map(({ path }) => path) : [])).sort();
const firstRule = async (site) => (await listRules(site.id))[0].id;

test("narrowing a rule shows the URLs that return, and those that leave", async () => {
  const site = await fetchedSite(["/tag/a", "/tag/b", "/topic/a"]);
  await add(site, "/tag/*");
  const rule = checkRule(site, { pattern: "/t*/a", action: "exclude" });
  const preview = await previewRule(site, { kind: "update", id: await firstRule(site), rule });
  expect([pathsOf(preview, "enters"), pathsOf(preview, "leaves")]).toEqual([["/tag/b"], ["/topic/a"]]);
});

test("an Include rule promises only the pages that can be listed", async () => {
  const site = await fetchedSite({ "/x/a": {}, "/x/hidden": { noindex: "meta" }, "/x/gone": { status: 404 } });
  await add(site, "/*");
  expect(await previewAdd(site, "/x/*", "include")).toMatchObject({ matches: 3, enters: 1 });
});

test("a rule that excludes an original shows its duplicate entering; excluding it by hand lets none in", async () => {
  const site = await fetchedSite({ "/a": { contentHash: 1 }, "/copy": { contentHash: 1 } });
  expect((await previewAdd(site, "/a")).groups).toMatchObject([
    { effect: "leaves", reason: "rule", examples: [{ path: "/a" }] },
    { effect: "enters", reason: "duplicate", examples: [{ path: "/copy" }] },
  ]);
  const byHand = await previewChange(site, { choice: { paths: ["/a"], listing: "exclude" } });
  expect(byHand).toMatchObject({ leaves: 1, enters: 0 });
});

test("a rule that another shadows promises nothing", async () => {
  const site = await fetchedSite(["/a/1", "/a/2"]);
  await add(site, "/a/*", "include", { priority: 0.5 });
  const shadowed = { matches: 1, overruled: 1, groups: [], approval: NO_EFFECT };
  expect(await previewAdd(site, "*1")).toMatchObject(shadowed);
  expect(await previewAdd(site, "*1", "hint", { priority: 0.9 })).toMatchObject(shadowed);
  expect(await previewAdd(site, "*1", "hint", { changefreq: "daily" })).toMatchObject({ overruled: 0, hints: 1 });
  await add(site, "*1", "hint", { priority: 0.9 });
  expect((await analyzeRules(site.id, await listRules(site.id))).counts[1]).toEqual({ matches: 1, overruled: 1 });
});

test("an approval holds for the URLs that were shown, not for their number", async () => {
  const site = await fetchedSite(["/x/1", "/y"]);
  const { approval } = await previewAdd(site, "/x/*");
  await chooseUrls(site, { paths: ["/x/1"] }, { kind: "exclude" }, actor);
  await putFetched(site, ["/x/2"]);
  const rule = { pattern: "/x/*", action: "exclude" };
  await expect(addRule(site, rule, actor, { approval })).rejects.toThrow("preview-outdated");
  expect(await listRules(site.id)).toEqual([]);

  const again = await previewAdd(site, "/x/*");
  await putFetched(site, ["/unrelated"]);
  await addRule(site, rule, actor, again);
  expect(verdicts(site)["/x/2"]).toBe("rule");
});

test("of two approvals given at once, the one that the other outdates is refused", async () => {
  const site = await fetchedSite(["/x/1", "/x/2"]);
  const shown = [await previewAdd(site, "/x/*"), await previewAdd(site, "*1")];
  const done = await Promise.allSettled(shown.map(({ rule, approval }) => addRule(site, rule, actor, { approval })));
  expect(done.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
});

const PATHS = ["/a", "/a/1", "/a/2", "/b/1", "/b/2", "/b/1?sort=x", "/c"];
const path = fc.constantFrom(...PATHS);
const VIEW = { reason: "variant", cause: "view", base: "/a", sure: true, group: "view /*" };
const page = fc.oneof(
  { weight: 5, arbitrary: fc.record({ contentHash: fc.constantFrom(null, 1, 1, 2) }) },
  fc.record({ canonical: path, contentHash: fc.constantFrom(null, 1) }),
  fc.constantFrom({ status: 404 }, { noindex: "meta" }, { status: null }, { softNotFound: 1, contentHash: 1 }),
);
const rule = fc.record({
  pattern: fc.constantFrom("*", "/a*", "/a", "/b/*", "*1", "*2"),
  action: fc.constantFrom("exclude", "include", "skip"),
  conditions: fc.constantFrom({}, {}, { parameter: "sort" }),
  priority: fc.constantFrom(null, null, 0.3, 0.8),
});
const step = fc.record({
  kind: fc.constantFrom("add", "add", "update", "up", "down", "delete", "exclude", "keep", "reset", "on", "off"),
  rule,
  at: fc.nat(5),
  paths: fc.array(path, { minLength: 1, maxLength: 3 }),
});

/** A step's preview, and how to carry it out. */
async function plan(site, { kind, rule, at, paths }) {
  if (kind === "on" || kind === "off") {
    const { decisions } = await planCleanup(site, { change: kind });
    return [
      await previewCleanup(site, decisions),
      ({ approval }) => changeCleanup(site, { change: kind, approval }, actor),
    ];
  }
  if (kind === "exclude" || kind === "keep" || kind === "reset") {
    const chosen = kind === "keep" ? paths.filter((one) => verdicts(site)[one] !== "excluded") : paths;
    const choice = { paths: chosen, listing: kind === "reset" ? null : kind };
    return [await previewChange(site, { choice }), () => chooseUrls(site, { paths: chosen }, { kind }, actor)];
  }
  const rules = await listRules(site.id);
  const id = rules[at % rules.length]?.id;
  if (kind === "add" || id === undefined)
    return [await previewRule(site, { kind: "add", rule }), (shown) => addRule(site, rule, actor, shown)];
  if (kind === "update")
    return [await previewRule(site, { kind, id, rule }), (shown) => updateRule(site, id, rule, actor, shown)];
  if (kind === "delete") return [await previewRule(site, { kind, id }), (shown) => deleteRule(site, id, actor, shown)];
  const move = { kind: "move", id, direction: kind };
  return [await previewRule(site, move), (shown) => moveRule(site, id, kind, actor, shown)];
}

test("a preview changes nothing, and equals the result", async () => {
  let sites = 0;
  const seen = new Set();
  const pages = fc.array(page, { minLength: PATHS.length, maxLength: PATHS.length });
  const holds = fc.asyncProperty(pages, fc.array(step, { minLength: 4, maxLength: 10 }), async (facts, steps) => {
    const { id } = await fetchedSite(
      Object.fromEntries(PATHS.map((one, at) => [one, facts[at]])),
      `https://s${sites++}.test/`,
    );
    await putFetched(getSite(id), { "/a/unfetched": { status: null } });
    await write(() => saveFinding(id, findPageId(id, "/b/1?sort=x"), VIEW));
    await judgeSite(getSite(id));
    const read = () => sql("SELECT path, verdict, priority FROM Page WHERE siteId = ? ORDER BY id").all(id);
    for (const next of steps) {
      const before = read();
      const [preview, apply] = await plan(getSite(id), next);
      expect(read()).toEqual(before);
      await apply({ approval: preview.approval });
      const pairs = read().map((now, at) => ({ path: now.path, was: before[at], now }));
      const isIn = ({ verdict }) => verdict === "listed";
      const tests = {
        leaves: ({ was, now }) => isIn(was) && !isIn(now),
        enters: ({ was, now }) => !isIn(was) && isIn(now),
        fetched: ({ was, now }) => was.verdict !== "unchecked" && now.verdict === "unchecked",
        hints: ({ was, now }) => isIn(was) && isIn(now) && was.priority !== now.priority,
      };
      for (const [effect, happened] of Object.entries(tests)) {
        const result = pairs.filter(happened).map((pair) => pair.path);
        expect([effect, preview[effect], result]).toEqual([
          effect,
          result.length,
          expect.arrayContaining(pathsOf(preview, effect)),
        ]);
      }
      for (const { effect, reason } of preview.groups) seen.add(`${effect} ${reason}`);
    }
  });
  await fc.assert(holds, { seed: 1, numRuns: 40 });
  const rarer = ["enters duplicate", "leaves duplicate", "leaves variant", "fetched rule", "hints listed"];
  expect([...seen]).toEqual(expect.arrayContaining(rarer));
});
