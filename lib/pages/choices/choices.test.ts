import { expect, test } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { fetchedSite, idsOf, putFetched, verdicts } from "@/e2e/support/fetched-pages";
import { undo } from "@/e2e/support/undo";
import { COMMAND_LINE as actor } from "../../activity/record";
import { JobRunner } from "../../jobs/runner";
import { updateSettings } from "../../sites/site";
import { sql } from "../../store/database/sql";
import { groupCounts } from "../../store/pages/counts";
import { readRows } from "../../store/pages/list/rows";
import { write } from "../../store/transaction";
import { curationTasks } from "../../worker/tasks/curation";
import { isCurating, rejudge } from "../jobs";
import { addRule } from "../rules/rules";
import { chooseUrls, INLINE_LIMIT } from "./choices";

freshDataFolder();

const choices = () => sql("SELECT * FROM Choice ORDER BY path").all();
const work = () => new JobRunner(curationTasks.handlers).drain();
const choose = (site, paths, kind, edits) =>
  chooseUrls(site, { ids: idsOf(site, ...paths) }, { kind, ...edits }, actor);

test("Undo puts back exactly the mixture of choices that was there", async () => {
  const site = await fetchedSite(["/plain", "/noted", "/out", "/tag/kept"]);
  await addRule(site, { pattern: "/tag/*", action: "exclude" }, actor);
  await choose(site, ["/noted"], "edit", { note: "Ask legal", priority: 0 });
  await choose(site, ["/out"], "exclude");
  await choose(site, ["/tag/kept"], "include");
  await write(() => sql("INSERT INTO Choice (siteId, path, media) VALUES (?, '/plain', '{}')").run(site.id));
  const before = [choices(), verdicts(site)];

  const done = await chooseUrls(site, { filter: {} }, { kind: "exclude" }, actor);
  expect(done.notice).toMatch(/^3 URLs excluded\. Excluding does not take a page out of search results/);
  expect(groupCounts(site.id).excluded).toBe(4);
  await undo(done);
  expect([choices(), verdicts(site)]).toEqual(before);
});

test("Undo leaves what somebody has changed since", async () => {
  const site = await fetchedSite(["/a"]);
  const first = await choose(site, ["/a"], "edit", { note: "First", changefreq: "daily" });
  await choose(site, ["/a"], "edit", { note: "Second" });
  await undo(first);
  expect(readRows(idsOf(site, "/a"))).toMatchObject([{ note: "Second", changefreq: null }]);
});

test("including overrides a rule, a duplicate and a soft 404, but never the site", async () => {
  const site = await fetchedSite({
    "/a": { contentHash: 1 },
    "/a-copy": { contentHash: 1 },
    "/soft": { softNotFound: 1 },
    "/tag/x": {},
    "/hidden": { noindex: "<meta>" },
    "/gone": { status: 404 },
  });
  await addRule(site, { pattern: "/tag/*", action: "exclude" }, actor);
  await choose(site, ["/tag/x"], "exclude");
  const done = await chooseUrls(site, { filter: {} }, { kind: "include" }, actor);
  expect(Object.entries(verdicts(site)).filter(([, verdict]) => verdict !== "listed")).toEqual([
    ["/gone", "not-found"],
    ["/hidden", "noindex"],
  ]);
  expect(done.tone).toBe("warning");
  expect(done.notice).toContain(
    "1 URL cannot go in the sitemap (Marked noindex). To get it into the sitemap, remove noindex",
  );
  await undo(done);
  expect(verdicts(site)).toMatchObject({ "/tag/x": "excluded", "/a-copy": "duplicate", "/soft": "soft-404" });
});

test("excluding and including again leaves no choice behind to resist later rules", async () => {
  const site = await fetchedSite(["/a"]);
  await choose(site, ["/a"], "exclude");
  await choose(site, ["/a"], "include");
  expect(choices()).toEqual([]);
  expect(await choose(site, ["/a"], "include")).toEqual({ notice: "Nothing was changed.", tone: "info" });
  expect(sql("SELECT summary FROM Activity").pluck().all()).toEqual(["Excluded /a.", "Included /a."]);
});

test("a new URL waits until it is approved", async () => {
  const site = await fetchedSite({ "/new": { needsReview: 1 }, "/newer": { needsReview: 1 } });
  await updateSettings(site.id, { listing: { reviewNewUrls: true } });
  await rejudge(site.id);
  await choose(site, ["/new"], "approve");
  expect(verdicts(site)).toEqual({ "/new": "listed", "/newer": "awaiting-review" });
});

test("another site's ids change nothing", async () => {
  const [mine, theirs] = [await fetchedSite(["/a"]), await fetchedSite(["/a"], "https://other.test/")];
  await chooseUrls(mine, { ids: idsOf(theirs, "/a") }, { kind: "exclude" }, actor);
  expect(choices()).toEqual([]);
});

test("a large change goes to the worker, spares what is found later, and can be undone before or after", async () => {
  const site = await fetchedSite(["/", ...Array.from({ length: 2 * INLINE_LIMIT + 7 }, (_, n) => `/shop/${n}`)]);
  const exclude = () =>
    chooseUrls(site, { filter: { folder: "/shop/", status: "listed" } }, { kind: "exclude" }, actor);
  await undo(await exclude());
  await work();
  expect(choices()).toEqual([]);

  const done = await exclude();
  expect([isCurating(site.id), groupCounts(site.id).excluded]).toEqual([true, 0]);
  await putFetched(site, ["/shop/later"]);
  await work();
  expect(groupCounts(site.id)).toMatchObject({ listed: 2, excluded: 2007 });
  await undo(done);
  await work();
  expect([choices(), groupCounts(site.id).excluded, isCurating(site.id)]).toEqual([[], 0, false]);
});
