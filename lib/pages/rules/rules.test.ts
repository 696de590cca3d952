import fc from "fast-check";
import { expect, test } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { fetchedSite, idsOf, verdicts } from "@/e2e/support/fetched-pages";
import { undo } from "@/e2e/support/undo";
import { COMMAND_LINE as actor } from "../../activity/record";
import { JobRunner } from "../../jobs/runner";
import { FEW_ROWS } from "../../store/database/list-indexes";
import { groupCounts } from "../../store/pages/counts";
import { readRows } from "../../store/pages/list/rows";
import { listRules } from "../../store/rules";
import { compilePattern } from "../../urls/patterns";
import { curationTasks } from "../../worker/tasks/curation";
import { chooseUrls } from "../choices/choices";
import { isDrastic } from "../verdicts/preview-words";
import { analyzeRules } from "./analysis";
import { checkRule } from "./check";
import { previewRule } from "./preview";
import { ruleChangeOf, ruleRequest } from "./requests";
import { addRule, deleteRule, moveRule, updateRule } from "./rules";

freshDataFolder();

const add = (site, pattern, action = "exclude", more = {}) => addRule(site, { pattern, action, ...more }, actor);
const preview = (site, pattern, action = "exclude") =>
  previewRule(site, { kind: "add", rule: checkRule(site, { pattern, action }) });

test("an exception goes above the rule that it excepts from, and order decides", async () => {
  const site = await fetchedSite(["/tag/a", "/tag/best", "/post"]);
  await add(site, "/*", "hint", { changefreq: "weekly" });
  await add(site, "/tag/*");
  await add(site, "/tag/best", "include", { priority: 0.9 });
  expect((await listRules(site.id)).map(({ pattern }) => pattern)).toEqual(["/*", "/tag/best", "/tag/*"]);
  expect(readRows(idsOf(site, "/tag/best"))).toMatchObject([
    { verdict: "listed", changefreq: "weekly", priority: 0.9 },
  ]);

  await moveRule(site, (await listRules(site.id))[1].id, "down", actor);
  expect(verdicts(site)).toEqual({ "/post": "listed", "/tag/a": "rule", "/tag/best": "rule" });
  expect((await analyzeRules(site.id, await listRules(site.id))).counts.at(-1)).toEqual({ matches: 1, overruled: 1 });
});

test("each change to the rules can be undone, and the same rule is added once", async () => {
  const site = await fetchedSite(["/a", "/b", "/c"]);
  await add(site, "/a", "skip", { note: "Why" });
  await add(site, "/b");
  const before = [await listRules(site.id), verdicts(site)];
  const { id } = before[0][0];
  for (const change of [
    () => add(site, "/c"),
    () => deleteRule(site, id, actor),
    () => moveRule(site, id, "down", actor),
    () => updateRule(site, id, { pattern: "/c", action: "exclude" }, actor),
  ]) {
    const done = await change();
    expect(await listRules(site.id)).not.toEqual(before[0]);
    await undo(done);
    expect([await listRules(site.id), verdicts(site)]).toEqual(before);
  }
  expect((await add(site, "https://example.test/b")).notice).toBe("The rule “/b” is there already.");
  await expect(deleteRule(await fetchedSite([], "https://other.test/"), id, actor)).rejects.toThrow("no-such-rule");
});

test("the warning comes at a third of the listed URLs, not counting those that would stay", async () => {
  const site = await fetchedSite({
    "/x/1": {},
    "/x/2": {},
    "/x/3": { status: 404 },
    "/a": {},
    "/b": {},
    "/c": {},
    "/d": {},
  });
  expect(await preview(site, "/x/1")).toMatchObject({ matches: 1, leaves: 1 });
  expect(isDrastic(await preview(site, "/x/1"))).toBe(false);
  expect(await preview(site, "/x/*")).toMatchObject({ matches: 3, leaves: 2, listed: 6 });
  expect(await add(site, "/x/*")).toMatchObject({ tone: "warning", notice: expect.stringContaining("2 of the 6") });
  await chooseUrls(site, { paths: ["/x/1"] }, { kind: "include" }, actor);
  expect(await preview(site, "*1")).toMatchObject({ matches: 1, overruled: 1, leaves: 0 });
  expect(await preview(site, "/x/1", "skip")).toMatchObject({ overruled: 0, leaves: 0 });
});

test("a preview counts what the judge would match", async () => {
  const text = (...more) => fc.string({ unit: fc.constantFrom(..."aAé/?[%_", ...more), maxLength: 4 });
  const site = await fetchedSite([...new Set(fc.sample(text(), { seed: 1, numRuns: 600 }))].map((rest) => `/${rest}`));
  const paths = Object.keys(verdicts(site));
  const agrees = fc.asyncProperty(text("*", "*"), async (rest) => {
    expect((await preview(site, `/${rest}`)).matches).toBe(paths.filter(compilePattern(`/${rest}`)).length);
  });
  await fc.assert(agrees, { seed: 2, numRuns: 200 });
});

test.each([
  [{ pattern: "^/tag/.*" }, "not regular expressions"],
  [{ pattern: "/*.pdf$" }, "not regular expressions"],
  [{ pattern: "https://elsewhere.test/*" }, "is not this site"],
  [{ pattern: "/a\n/b" }, "more than one line"],
  [{ pattern: "/a", action: "hint" }, "would do nothing"],
  [{ pattern: "/a", priority: 5 }, "from 0 to 1"],
])("%j is refused", async (rule, message) => {
  await expect(addRule(await fetchedSite(), { action: "exclude", ...rule }, actor)).rejects.toThrow(message);
});

test("a preview's address that names no change is refused in plain words", async () => {
  const site = await fetchedSite();
  expect(() => ruleChangeOf(site, ruleRequest.parse({}))).toThrow("bad-rule");
});

test("tag pages and sorting are suggested, but not paging, which is Clean-up's, or parameters that name a page", async () => {
  const shapes = ["/tag/N/", "/blog/page/N/", "/shop?cat=1&sort=N", "/?p=N", "/page/about-N", "/vintage/N"];
  const site = await fetchedSite(shapes.flatMap((shape) => ["2", "3", "4"].map((n) => shape.replace("N", n))));
  const suggested = async () =>
    (await analyzeRules(site.id, await listRules(site.id))).suggestions.map((one) => one.pattern);
  expect((await suggested()).sort()).toEqual(["*&sort=*", "*/tag/*"]);
  for (const pattern of await suggested()) await add(site, pattern);
  expect([await suggested(), groupCounts(site.id).excluded]).toEqual([[], 6]);
});

test("on a large site the worker applies a rule", async () => {
  const site = await fetchedSite(Array.from({ length: FEW_ROWS + 2 }, (_, n) => `/${n % 2 ? "odd" : "even"}/${n}`));
  expect((await add(site, "*dd/*")).notice).toMatch(/It matches 5,001 URLs.*in the background/);
  await new JobRunner(curationTasks.handlers).drain();
  expect(groupCounts(site.id).excluded).toBe(5001);
});
