import { once } from "node:events";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import * as z from "zod";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { storedSite } from "@/e2e/support/sites";
import { DAY, MINUTE, SECOND } from "../base/clock";
import { AppError } from "../base/errors";
import { sql } from "../store/database/sql";
import { write } from "../store/transaction";
import { handle } from "./handler";
import { CRASH_LIMIT, reclaimLeases, takeLease } from "./leases";
import { cancelJobs, defineJob, enqueue, pruneJobs } from "./queue";
import { JobRunner } from "./runner";
import { SLOT_LIMITS } from "./slots";
import { activeJobs, getJob, LEASE, lastFinishedJob } from "./status";

freshDataFolder();
beforeEach(() => void vi.useFakeTimers({ toFake: ["Date", "performance"] }));
afterEach(() => void vi.useRealTimers());

const payload = z.looseObject({ paths: z.array(z.string()).default([]) });
const crawl = defineJob({ kind: "crawl", payload, waits: true, joinsRunning: true });
const check = defineJob({ kind: "check", payload, merge: (a, b) => ({ paths: [...a.paths, ...b.paths] }) });
const publish = defineJob({ kind: "publish", payload, lane: "files", attempts: 3 });
const deliver = defineJob({ kind: "deliver", payload, lane: "files" });

const pass = (time) => vi.setSystemTime(Date.now() + time);
const addSite = async (n = 0) => (await storedSite(`http://127.0.0.1:${8000 + n}/`)).id;
const ask = (type, siteId, request = {}) => enqueue(type, { siteId, payload: { paths: [] }, ...request });
const running = () => activeJobs().flatMap((job) => (job.state === "running" ? `${job.kind} ${job.siteId}` : []));
const failing = (retry) => async () => {
  throw new AppError("refused", { message: "Refused.", remedy: "Wait.", retry });
};

/** A runner whose jobs go on until they are aborted. */
function endlessRunner(limits = {}) {
  const signals = [];
  const run = async ({ signal }) => {
    signals.push(signal);
    await once(signal, "abort");
    throw signal.reason;
  };
  const runner = new JobRunner(
    [crawl, check, publish, deliver].map((type) => handle(type, run)),
    { ...SLOT_LIMITS, ...limits },
  );
  return { runner, signals };
}

test("a double click makes one job, and different requests stay apart", async () => {
  const [site, other] = [await addSite(), await addSite(1)];
  const [first, second] = await Promise.all([ask(publish, site), ask(publish, site)]);
  expect(second).toBe(first);
  await ask(publish, other);
  await ask(publish, site, { payload: { paths: ["/a"] } });
  expect(activeJobs()).toHaveLength(3);
});

test("requests with one key merge their payloads and take the earlier time", async () => {
  const site = await addSite();
  await ask(check, site, { key: "", payload: { paths: ["/a"] }, runAt: Date.now() + DAY });
  await ask(check, site, { key: "", payload: { paths: ["/b"] } });
  const run = vi.fn(async () => {});
  await new JobRunner([handle(check, run)]).drain();
  expect(run.mock.calls.map(([job]) => job.payload)).toEqual([{ paths: ["/a", "/b"] }]);
});

test("a request joins a running job only where its type says so", async () => {
  const site = await addSite();
  const { runner } = endlessRunner();
  const ids = [await ask(crawl, site), await ask(publish, site)];
  await runner.poll();
  expect(await ask(crawl, site)).toBe(ids[0]);
  expect(await ask(publish, site)).not.toBe(ids[1]);
  await runner.stop();
});

test("a site's lane runs one job at a time, beside its other lanes and other sites", async () => {
  const [site, other] = [await addSite(), await addSite(1)];
  for (const type of [crawl, check, publish, deliver]) await ask(type, site);
  await ask(crawl, site, { key: "another" });
  await ask(deliver, other);
  const { runner } = endlessRunner();
  await runner.poll();
  expect(running()).toEqual([`crawl ${site}`, `check ${site}`, `publish ${site}`, `deliver ${other}`]);
  await runner.stop();
});

test("a job that waits on others gives up its slot and goes on, and one that computes keeps it", async () => {
  const sites = [await addSite(), await addSite(1), await addSite(2)];
  for (const type of [crawl, publish]) for (const site of sites) await ask(type, site);
  const { runner, signals } = endlessRunner({ slots: 1, mostRunning: 2 });
  await runner.poll();
  await runner.poll();
  expect(running()).toEqual([`crawl ${sites[0]}`, `publish ${sites[0]}`]);
  for (let turn = 0; turn < 2; turn++) {
    vi.advanceTimersByTime(SLOT_LIMITS.turn);
    await runner.poll();
    expect(running()).toEqual([`crawl ${sites[0]}`, `crawl ${sites[1]}`, `publish ${sites[0]}`]);
  }
  expect(signals.some((signal) => signal.aborted)).toBe(false);
  await runner.stop();
});

test.each([
  ["a person's request", { actor: { id: "1" }, trigger: "editor" }, "running"],
  ["the schedule's", { actor: { id: null }, trigger: "cycle" }, "queued"],
  ["a recheck in a person's name", { actor: { id: "1" }, trigger: "recheck" }, "queued"],
])("while other work holds the slots, %s is %o: %s", async (_, origin, state) => {
  await ask(deliver, await addSite());
  const { runner } = endlessRunner({ slots: 1 });
  await runner.poll();
  const id = await ask(deliver, await addSite(1), { payload: { paths: [], ...origin } });
  await runner.poll();
  expect(getJob(id).state).toBe(state);
  await runner.stop();
});

test("a passing problem is tried again after longer and longer pauses, then given up", async () => {
  const site = await addSite();
  const id = await ask(publish, site);
  const run = vi.fn(failing(true));
  const runner = new JobRunner([handle(publish, run)]);
  for (const pause of [5 * SECOND, 20 * SECOND]) {
    await runner.drain();
    expect(getJob(id)).toMatchObject({ state: "queued", runAt: Date.now() + pause, problem: { kind: "refused" } });
    pass(pause);
  }
  await runner.drain();
  expect(run.mock.calls.map(([job]) => job.lastAttempt)).toEqual([false, false, true]);
  expect(lastFinishedJob(site, publish)).toMatchObject({ state: "failed", failures: 3 });
});

test("a lasting problem fails at once, and a later success replaces it", async () => {
  const site = await addSite();
  await ask(publish, site);
  await new JobRunner([handle(publish, failing(false))]).drain();
  expect(lastFinishedJob(site, publish).problem.message).toBe("Refused.");
  await ask(publish, site);
  await new JobRunner([handle(publish, async () => {})]).drain();
  expect(lastFinishedJob(site, publish)).toMatchObject({ state: "done", problem: null });
});

test("raw error text never reaches a job's status", async () => {
  const id = await ask(publish, await addSite());
  await new JobRunner([handle(publish, () => Promise.reject(new Error("hunter2")))]).drain();
  expect(getJob(id).problem.kind).toBe("unexpected");
  expect(JSON.stringify(getJob(id))).not.toContain("hunter2");
});

test("a handler can ask to run again at a time", async () => {
  const id = await ask(publish, await addSite());
  const runAgainAt = Date.now() + MINUTE;
  const runner = new JobRunner([handle(publish, vi.fn(async () => {}).mockResolvedValueOnce({ runAgainAt }))]);
  await runner.drain();
  expect(getJob(id)).toMatchObject({ state: "queued", runAt: runAgainAt, failures: 0 });
  pass(MINUTE);
  await runner.drain();
  expect(getJob(id).state).toBe("done");
});

test("jobs left by another version fail with a reason", async () => {
  const site = await addSite();
  const unknown = await ask(deliver, site);
  const misshapen = await ask(defineJob({ kind: "check", payload: z.string() }), site, { payload: "/a" });
  await new JobRunner([handle(check, async () => {})]).drain();
  expect([unknown, misshapen].map((id) => getJob(id).problem.kind)).toEqual(["unknown-job", "unreadable-job"]);
});

test.each([
  ["cancelling", (site) => cancelJobs(site, crawl)],
  ["deleting the site", (site) => write(() => sql("DELETE FROM Site WHERE id = ?").run(site))],
])("%s aborts a running job for good", async (_, end) => {
  const site = await addSite();
  await ask(crawl, site);
  const { runner, signals } = endlessRunner();
  await runner.poll();
  await end(site);
  await runner.drain();
  expect(signals.map((signal) => signal.aborted)).toEqual([true]);
  expect(activeJobs()).toEqual([]);
});

test("a heartbeat keeps its own leases and frees those that lapsed", async () => {
  const site = await addSite();
  const [own, orphan] = [await ask(crawl, site), await ask(publish, site)];
  await takeLease(orphan);
  const { runner } = endlessRunner();
  await runner.poll();
  pass(LEASE);
  await runner.heartbeat();
  expect(getJob(orphan).state).toBe("running");
  pass(1);
  await runner.heartbeat();
  expect([getJob(own).state, getJob(orphan).state]).toEqual(["running", "queued"]);
  await runner.stop();
});

test("a job that keeps taking the worker down is given up", async () => {
  const id = await ask(crawl, await addSite());
  for (let crash = 0; crash < CRASH_LIMIT; crash++) {
    expect(await takeLease(id)).toBeDefined();
    await reclaimLeases(Number.MAX_SAFE_INTEGER);
  }
  expect(getJob(id)).toMatchObject({ state: "failed", problem: { kind: "worker-crashes" } });
});

test("pruning keeps each site's last outcome, and whatever still waits", async () => {
  const site = await addSite();
  const runner = new JobRunner([handle(publish, failing(false))]);
  const ids = [await ask(crawl, site, { runAt: Date.now() + 99 * DAY })];
  for (let run = 0; run < 2; run++) {
    ids.push(await ask(publish, site));
    await runner.drain();
    pass(8 * DAY);
  }
  await pruneJobs();
  expect(ids.map((id) => getJob(id)?.state)).toEqual(["queued", undefined, "failed"]);
});
