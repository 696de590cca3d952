import { afterEach, expect, test, vi } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { range, storedSite } from "@/e2e/support/listed-pages";
import { COMMAND_LINE as actor } from "../activity/record";
import { HOUR } from "../base/clock";
import { JobRunner } from "../jobs/runner";
import { PIPELINE_HANDLERS } from "../pipeline/handlers";
import { requestPublish } from "../pipeline/requests";
import { getSite } from "../sites/site";
import { needsAttention } from "../status/attention";
import { discardDraft } from "../store/publish/drafts";
import { heldPublication } from "../store/publish/holds";
import { draftVersion, liveNumber } from "../store/publish/versions";
import { replacesOutdatedPreview, shownApproval } from "./approval";
import { previewSite } from "./publish";

freshDataFolder();
afterEach(() => vi.useRealTimers());

const later = (time) => vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + time });

async function look(site) {
  await previewSite(getSite(site.id));
  return shownApproval(site.id);
}

test("what is published is what was previewed, byte for byte, however much later", async () => {
  const site = await storedSite(["/", "/a"]);
  for (const number of [1, 2]) {
    const approval = await look(site);
    const shown = site.files(number);
    later(HOUR);
    expect((await site.publish({ approval })).files).toEqual(shown);
    later(HOUR);
    await site.put([`/new-${number}`]);
  }
  expect(site.text("sitemap.xml", 2)).not.toBe(site.text("sitemap.xml", 1));
});

test("an approval outlives its draft", async () => {
  const site = await storedSite(["/", "/a"]);
  const approval = await look(site);
  await discardDraft(site.id);
  later(HOUR);
  expect(await site.publish({ approval })).toMatchObject({ outcome: "published" });
});

test("Publish in an old tab publishes nothing, and the new preview can be approved", async () => {
  const site = await storedSite(["/", "/a"]);
  await site.publish();
  const upToDate = await look(site);
  await site.put(["/b"]);
  const withB = await look(site);
  await site.put(["/c"]);
  for (const approval of [upToDate, withB])
    await expect(site.publish({ approval })).rejects.toThrow("preview-outdated");
  expect([liveNumber(site.id), draftVersion(site.id).difference.added]).toEqual([1, 2]);
  const approval = shownApproval(site.id);
  expect(await site.publish({ approval })).toMatchObject({ outcome: "published" });
  expect(await site.publish({ approval: withB })).toMatchObject({ outcome: "unchanged" });
});

test("Publish Anyway overrides only the loss that was shown", async () => {
  const paths = range(100, (n) => `/${n}`);
  const site = await storedSite(paths);
  await site.crawledCompletely();
  await site.publish();
  await site.put(paths.slice(0, 50), { verdict: "not-found" });
  expect(await site.publish()).toMatchObject({ outcome: "held" });
  const approval = shownApproval(site.id);
  await site.put(paths.slice(50, 90), { verdict: "not-found" });
  await expect(site.publish({ force: true, approval })).rejects.toThrow("preview-outdated");
  expect(heldPublication(site.id).difference.removed).toEqual({ "not-found": 90 });
  expect(await site.publish({ force: true, approval: shownApproval(site.id) })).toMatchObject({ version: 2 });
});

test("the worker says that an approval was outdated, and that is no incident", async () => {
  const site = await storedSite(["/", "/a"]);
  const approval = await look(site);
  await site.put(["/b"]);
  await requestPublish(site.id, actor, { approval });
  await new JobRunner(PIPELINE_HANDLERS).drain();
  expect([liveNumber(site.id), replacesOutdatedPreview(site.id)]).toEqual([0, true]);
  expect(JSON.stringify(needsAttention(getSite(site.id)))).not.toContain("preview-outdated");
});
