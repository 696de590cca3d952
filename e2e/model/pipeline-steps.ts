// What happens to the site and the engine, and the buttons that run the pipeline.
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, vi } from "vitest";
import { previewAgain, publish, resume } from "@/components/files/actions";
import { restore } from "@/components/files/version-actions";
import { checkSiteFiles, crawlSite, interruptSiteCrawl, submitSiteChanges } from "@/components/sites/actions";
import { submit } from "@/components/submit/actions";
import { switchOnOrOff } from "@/components/submit/engine-actions";
import { DAY, HOUR } from "@/lib/base/clock";
import { readStored } from "@/lib/files/store";
import { shownApproval } from "@/lib/publish/approval";
import { versionFiles } from "@/lib/publish/versions/versions";
import { draftVersion, liveVersion, publishedVersions } from "@/lib/store/publish/versions";
import { drain, tick } from "./installation";
import { PATHS } from "./servers";
import { pick, step } from "./step";

/** The bytes of a version's files. The index only adds the time at which they were written. */
function contentOf(siteId, number) {
  const files = versionFiles(siteId, number).filter(({ kind }) => kind !== "index");
  return Object.fromEntries(files.map(({ name, hash }) => [name, readStored(hash).toString()]));
}

async function openPreview({ real, act, tabs }) {
  await act(previewAgain);
  await drain();
  const { number } = draftVersion(real.siteId) ?? liveVersion(real.siteId);
  tabs.preview = { approval: shownApproval(real.siteId), content: contentOf(real.siteId, number) };
}

/** A preview is the result: Publish puts out what its tab showed, or nothing. */
async function publishShown({ real, act, tabs, force }) {
  const { number: last } = liveVersion(real.siteId);
  await act(publish, { force, approval: tabs.preview.approval });
  await drain();
  const made = publishedVersions(real.siteId).filter(({ number, cause }) => number > last && cause !== "refresh");
  for (const { number } of made) expect(contentOf(real.siteId, number)).toEqual(tabs.preview.content);
}

async function crawl({ model, real, act, editor, request }) {
  real.conditions.duringFetch =
    request &&
    (async () => {
      model.interrupted = true;
      await real.act(1 - editor, interruptSiteCrawl, { request });
    });
  await act(crawlSite);
  await drain();
  real.conditions.duringFetch = undefined;
}

const interruption = fc.constantFrom("stop", "pause");
// A failing site is rare, because the crawl really waits between its tries.
const siteState = fc.oneof({ arbitrary: fc.constantFrom("up", "closed"), weight: 12 }, fc.constant("failing"));

export const PIPELINE_STEPS = [
  step("crawl", {}, crawl),
  step("interrupt a running crawl", { request: interruption }, crawl),
  step("interrupt a waiting crawl", { request: interruption }, async ({ model, act, request }) => {
    model.interrupted = true;
    await act(crawlSite);
    await act(interruptSiteCrawl, { request });
  }),
  step("crawl a site that is", { state: siteState }, (context) => {
    context.real.conditions.site = context.state;
    return crawl(context);
  }),
  step(
    "change pages",
    {
      paths: fc.subarray(PATHS, { minLength: 1 }),
      state: fc.constantFrom("fine", "gone", "noindex"),
      crawled: fc.boolean(),
    },
    async (context) => {
      const { pages } = context.real.conditions;
      for (const each of context.paths) pages[each] = { edits: pages[each].edits + 1, state: context.state };
      if (context.crawled) await crawl(context);
    },
  ),
  step("wait", { time: fc.constantFrom(HOUR, DAY) }, async ({ time }) => {
    await tick("schedules");
    vi.advanceTimersByTime(time);
    await tick("schedules", "live-files", "outboxes");
  }),

  step("open the preview", {}, openPreview),
  step("publish from an open tab", { force: fc.boolean() }, publishShown, (tabs) => "preview" in tabs),
  step("preview and publish", { force: fc.boolean() }, (context) =>
    openPreview(context).then(() => publishShown(context)),
  ),
  step("restore", { which: fc.nat(5) }, async ({ real, act, which }) => {
    await act(restore, { number: pick(publishedVersions(real.siteId), which).number });
  }),
  step("resume publishing", {}, async ({ act }) => void (await act(resume))),

  step("remove a live file", { which: fc.nat(9) }, ({ model, real, which }) => {
    const { name } = pick(versionFiles(real.siteId, real.site().liveVersion), which);
    fs.rmSync(path.join(real.root, name), { force: true });
    model.damagedAt = Date.now() + 1;
  }),
  step("take the web root away, or put it back", {}, ({ model, real: { root } }) => {
    const [from, to] = fs.existsSync(root) ? [root, `${root}-away`] : [`${root}-away`, root];
    fs.renameSync(from, to);
    model.damagedAt = Date.now() + 1;
  }),
  step("check the files", {}, async ({ act }) => void (await act(checkSiteFiles))),

  step(
    "submit to an engine that answers",
    { answer: fc.constantFrom(200, 403, 500, "sign-in") },
    async ({ real, act, answer }) => {
      real.conditions.engine = answer;
      await act(submit, { everything: true });
    },
  ),
  step("submit", {}, async ({ act }) => void (await act(submitSiteChanges))),
  step("turn the engine", { on: fc.boolean() }, async ({ real, act, on }) => {
    await act(switchOnOrOff, { engineId: real.engineId, on });
  }),
];
