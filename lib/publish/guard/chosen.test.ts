import { expect, test } from "vitest";
import { crawledSite, html, numbered, withHome } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { junkShop, signIn } from "@/e2e/support/junk-shop";
import { COMMAND_LINE } from "../../activity/record";
import { rejudge } from "../../pages/jobs";
import { addRule } from "../../pages/rules/rules";
import { updateSettings } from "../../sites/site";
import { findVersion } from "../../store/publish/versions";
import { changedPages } from "../../submit/outbox/changes";
import { publicRoot } from "../../urls/scope";
import { exclusionsSince } from "../entries/exclusions";

freshDataFolder();

async function published(pages, cleanup) {
  const site = await crawledSite(pages, { settings: { cleanup } });
  await site.crawl();
  await site.publish();
  return site;
}

async function setCleanup({ id }, cleanup) {
  await updateSettings(id, { cleanup });
  await rejudge(id);
}

const story = (n) => html(`Story ${n}`, { main: `<p>${numbered(60, (word) => `w${n}x${word}`).join(" ")}</p>` });
const stories = () => withHome(Object.fromEntries(numbered(50, (n) => [`/story-${n}`, story(n)])));

test("turning Clean-up on is no loss and is announced to no engine, and turning it off is no growth", async () => {
  const site = await published(junkShop(), { enabled: false });
  await updateSettings(site.id, { guard: { growthUrls: 20 } });
  await setCleanup(site, { enabled: true });
  expect(await site.publish()).toMatchObject({
    outcome: "published",
    difference: { removed: { variant: 40, utility: 1 } },
  });
  const engine = { id: 1, siteId: site.id, root: publicRoot(site.site().scope), queuedVersion: 1 };
  for await (const pages of changedPages(site.site(), engine, 2)) expect(pages).toEqual([]);
  await setCleanup(site, { enabled: false });
  expect(await site.publish()).toMatchObject({ outcome: "published", difference: { added: 41 } });
});

test.each([
  ["on", true],
  ["turned on afterwards", false],
])("pages that turn into sign-in forms are held, with Clean-up %s", async (_, enabled) => {
  const site = await published(stories(), { enabled });
  for (const n of numbered(20, (n) => n)) site.pages[`/story-${n}`] = signIn(`Story ${n}`);
  await site.crawl();
  await setCleanup(site, { enabled: true });
  expect(await site.publish()).toMatchObject({
    outcome: "held",
    holds: [{ code: "loss", message: expect.stringContaining("Utility page: 20") }],
  });
});

test("a rule on the word count is the editor's doing, but pages that break into it are not", async () => {
  const site = await published(stories(), {});
  const exclude = (conditions) =>
    addRule(site.site(), { pattern: "/story-*", action: "exclude", conditions }, COMMAND_LINE);
  await exclude({ maxWords: 20 });
  for (const n of numbered(20, (n) => n)) site.pages[`/story-${n}`] = html(`Error ${n}`);
  await site.crawl();
  expect(await site.publish()).toMatchObject({ outcome: "held", holds: [{ code: "loss" }] });
  expect((await exclusionsSince(findVersion(site.id, 1))).excluded).toEqual([]);

  await site.publish({ force: true });
  await exclude({ minWords: 50 });
  expect(await site.publish()).toMatchObject({ outcome: "published", difference: { removed: { rule: 30 } } });
});
