import { afterEach, expect, test, vi } from "vitest";
import { crawledSite, html, numbered, textFile } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { SCHEDULE } from "../activity/record";
import { SECOND } from "../base/clock";
import { crawlJob, quickCheckJob } from "../jobs/kinds";
import { withLock } from "../jobs/lock";
import { enqueue } from "../jobs/queue";
import { JobRunner } from "../jobs/runner";
import { SLOT_LIMITS } from "../jobs/slots";
import { getJob, WORKER_LOCK, workerHeartbeat } from "../jobs/status";
import { siteProgress } from "../status/progress";
import { siteWork, stepWork } from "../status/work";
import { latestCrawl } from "../store/crawl/crawls";
import { PIPELINE_HANDLERS } from "./handlers";
import { requestCrawl, requestLiveCheck, requestPublish, requestQuickCheck, requestSubmit } from "./requests";

freshDataFolder();
let runner: JobRunner;
afterEach(async () => {
  await runner.stop();
  vi.useRealTimers();
});

const EDITOR = { id: "1", name: "Edith" };
const PATIENT = { timeout: 30 * SECOND };
const scheduled = (type, siteId, more = {}) =>
  enqueue(type, { siteId, key: "", payload: { actor: SCHEDULE, trigger: "cycle", ...more } });
const silentSite = () => crawledSite({ otherwise: () => undefined });

/** With a turn that never ends, a slot is free only once its job is over. */
function runnerWith(limits) {
  runner = new JobRunner(PIPELINE_HANDLERS, { ...SLOT_LIMITS, ...limits });
  return runner;
}

test("34 sites with a Crawl-delay and 14 sitemaps crawl together, and none is asked for anything twice", async () => {
  const sitemaps = numbered(14, (n) => `/s${n}.xml`);
  const robots = ["User-agent: *", "Crawl-delay: 0.01", ...sitemaps.map((path) => `Sitemap: ORIGIN${path}`)];
  // No crawl gets past its seventh sitemap until all have reached it.
  const held = [];
  const barrier = () =>
    new Promise((resolve) => {
      if (held.push(resolve) === 34) for (const release of held) release(textFile("ORIGIN/"));
    });
  const pages = {
    "/": html("Home"),
    "/robots.txt": textFile(robots.join("\n")),
    ...Object.fromEntries(sitemaps.map((path) => [path, textFile("ORIGIN/")])),
    "/s7.xml": barrier,
  };
  const sites = [];
  for (let n = 0; n < 34; n++) sites.push(await crawledSite(pages));
  for (const { id } of sites) await scheduled(crawlJob, id);
  runnerWith({ slots: 4, turn: 0 });
  const complete = () => runner.poll().then(() => sites.filter(({ id }) => latestCrawl(id)?.complete).length);
  await expect.poll(complete, PATIENT).toBe(34);
  for (const { requests } of sites) expect(new Set(requests.map(({ path }) => path)).size).toBe(requests.length);
});

test("what a person asks for is done while other sites' slow work holds every slot", async () => {
  const site = await crawledSite({ "/": html("Home") });
  const slow = [];
  for (const { id } of [await silentSite(), await silentSite()]) {
    slow.push(await scheduled(crawlJob, id));
    slow.push(await scheduled(quickCheckJob, id, { paths: ["/"], discover: false }));
  }
  await runnerWith({ slots: 1, turn: Number.POSITIVE_INFINITY }).poll();
  const quickCheck = (id, actor) => requestQuickCheck(id, ["/"], actor);
  for (const request of [requestCrawl, requestPublish, quickCheck, requestLiveCheck, requestSubmit]) {
    const id = await request(site.id, EDITOR);
    await expect.poll(() => runner.poll().then(() => getJob(id).finishedAt), PATIENT).not.toBeNull();
  }
  expect(slow.map((id) => getJob(id).state)).toEqual(["running", "running", "queued", "queued"]);
});

test("a request that has to wait says for what", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  const [first, second] = [await silentSite(), await silentSite()];
  for (const { id } of [first, second]) await requestCrawl(id, EDITOR);
  await requestQuickCheck(first.id, ["/a"], EDITOR);
  await runnerWith({ slots: 1, turn: Number.POSITIVE_INFINITY }).poll();
  await requestQuickCheck(first.id, ["/b"], EDITOR);
  expect(stepWork(second.id, "crawl").waitsFor).toBeUndefined();

  vi.advanceTimersByTime(2 * SECOND);
  expect(stepWork(second.id, "crawl").waitsFor).toBe("The crawl is waiting for the worker, which is not running.");
  await workerHeartbeat.set(Date.now());
  await withLock(WORKER_LOCK, async () => {
    const { next } = (await siteProgress(second.site(), siteWork(second.id))).crawled;
    expect(next.text).toBe("The crawl is waiting behind 1 crawl of other sites.");
    expect(stepWork(first.id, "quickCheck").waitsFor).toBe("The next check starts when this site's current one ends.");
    expect(stepWork(first.id, "crawl").waitsFor).toBeUndefined();

    // Nothing is ahead of it, and the worker has not looked at the queue again.
    await requestPublish(second.id, EDITOR);
    vi.advanceTimersByTime(2 * SECOND);
    expect(stepWork(second.id, "publish").waitsFor).toBe("The publication is waiting for the worker, which is busy.");
  });
});
