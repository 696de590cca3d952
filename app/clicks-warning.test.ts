import { beforeEach, expect, test, vi } from "vitest";
import { changeRule, createRule, tryRule } from "@/components/rules/actions";
import { choose } from "@/components/urls/actions";
import { createAccount } from "@/e2e/support/accounts";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { fetchedSite, idsOf, verdicts } from "@/e2e/support/fetched-pages";
import { cookieName } from "@/lib/auth/sessions";
import { ruleInput } from "@/lib/listing/rule-fields";
import { saveImport } from "@/lib/pages/import/imports";
import { previewImport } from "@/lib/pages/import/preview";
import { reviewList } from "@/lib/pages/import/review";
import { previewSetup } from "@/lib/pipeline/apply-setup";
import { sql } from "@/lib/store/database/sql";
import { currentRules } from "@/lib/store/rules";

const visitor = vi.hoisted(() => ({ token: undefined }));

vi.mock("next/cache", () => ({ refresh() {} }));
vi.mock("next/headers", () => ({
  headers: async () => new Headers(),
  cookies: async () => ({ get: (name) => (name === cookieName(false) ? { value: visitor.token } : undefined) }),
}));

freshDataFolder();
let site: Awaited<ReturnType<typeof fetchedSite>>;
let siteId: number;
const giveClicks = (path, clicks) =>
  sql("INSERT INTO UrlCoverage (siteId, path, clicks) VALUES (?, ?, ?)").run(siteId, path, clicks);
const excluded = () => Object.keys(verdicts(site)).filter((path) => verdicts(site)[path] !== "listed");

beforeEach(async () => {
  site = await fetchedSite(["/", "/blog/a", "/blog/b", "/blog/c", "/quiet"]);
  siteId = site.id;
  visitor.token = (await createAccount("administrator")).token;
  giveClicks("/blog/a", 30);
  giveClicks("/blog/b", 1);
});

test("a row with clicks is excluded only after a warning, and one without at once", async () => {
  await choose({ siteId, kind: "exclude", ids: idsOf(site, "/quiet") });
  const request = { siteId, kind: "exclude", ids: idsOf(site, "/blog/a") };
  const { question } = await choose(request);
  expect([question.message, excluded()]).toEqual([expect.stringMatching(/1 URL .* 30 clicks/), ["/quiet"]]);
  await choose({ ...request, ...question.values });
  expect(excluded()).toEqual(["/blog/a", "/quiet"]);
  expect((await choose({ ...request, kind: "include" })).question).toBeUndefined();
});

test("a yes to all matching URLs holds only for those that the warning counted", async () => {
  const request = { siteId, kind: "exclude", ids: [1], all: true, filter: { folder: "/blog/" } };
  const { question } = await choose(request);
  expect(question.message).toMatch(/2 URLs .* 31 clicks/);
  giveClicks("/blog/c", 4);
  const again = await choose({ ...request, ...question.values });
  expect([again.question.message, excluded()]).toEqual([expect.stringMatching(/3 URLs .* 35 clicks/), []]);
  await choose({ ...request, ...again.question.values });
  expect(excluded()).toHaveLength(3);
});

test("a rule warns in its preview, or asks when it had none, as from a folder's button", async () => {
  const rule = { siteId, pattern: "/blog/*", action: "exclude" };
  const { question } = await createRule(rule);
  const { data: preview } = await tryRule(rule);
  expect([question.message, preview.clicked]).toEqual([expect.stringMatching(/2 URLs/), { urls: 2, clicks: 31 }]);
  giveClicks("/blog/c", 4);
  expect(await createRule({ ...rule, approval: preview.approval })).toMatchObject({ kind: "preview-outdated" });

  await createRule({ ...rule, pattern: "/quiet" });
  const change = { ...rule, id: currentRules(siteId)[0].id };
  const asked = await changeRule(change);
  expect(excluded()).toEqual(["/quiet"]);
  await changeRule({ ...change, ...asked.question.values });
  expect(excluded()).toEqual(["/blog/a", "/blog/b", "/blog/c"]);
});

test("the previews of an imported list and of a settings file count the clicks, also of URLs that no crawl has met", async () => {
  giveClicks("/unmet", 5);
  const list = await reviewList(site, "exclude", Buffer.from("/blog/a\n/quiet\n/unmet\n"));
  const id = await saveImport(siteId, "exclude", "list.txt", list);
  expect((await previewImport(site, { id, purpose: "exclude" })).clicked).toEqual({ urls: 2, clicks: 35 });

  const setup = { rules: [ruleInput.parse({ pattern: "/blog/*", action: "exclude" })] };
  const { sites } = await previewSetup({ siteIds: [siteId], setup, settings: false, rules: "add" });
  expect(sites[0].clicked).toEqual({ urls: 2, clicks: 31 });
});
