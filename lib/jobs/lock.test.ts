import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { spawnSource } from "@/e2e/support/source-process";
import { withLock } from "./lock";

freshDataFolder();

const tryLock = (name) => withLock(name, () => "taken", { wait: false }).catch((error) => error.problem.kind);

test("holders in one process never overlap", async () => {
  const steps = [];
  const work = async () => {
    steps.push("in");
    await sleep(10);
    steps.push("out");
  };
  await Promise.all([1, 2, 3].map(() => withLock("deliver:1", work)));
  expect(steps).toEqual(["in", "out", "in", "out", "in", "out"]);
});

test("a lock binds its own name only, and an error frees it", async () => {
  const work = async () => {
    expect([await tryLock("a/../1"), await tryLock("a/../2")]).toEqual(["locked", "taken"]);
    throw new Error("failed inside");
  };
  await expect(withLock("a/../1", work)).rejects.toThrow("failed inside");
  expect(await tryLock("a/../1")).toBe("taken");
});

test("a wait ends at its limit, or when its signal aborts", async () => {
  await withLock("held", async () => {
    await expect(withLock("held", () => {}, { wait: 20 })).rejects.toThrow("locked");
    const controller = new AbortController();
    const options = { signal: controller.signal, onWait: () => controller.abort(new Error("gave up")) };
    await expect(withLock("held", () => {}, options)).rejects.toThrow("gave up");
  });
});

test("another process's lock holds until that process is killed", async () => {
  const holder = spawnSource(`import { withLock } from "./lib/jobs/lock";
    await withLock("crawl:1", () => { console.log("held"); return new Promise((end) => setTimeout(end, 1e9)); });`);
  await once(holder.stdout, "data");
  expect(await tryLock("crawl:1")).toBe("locked");
  holder.kill("SIGKILL");
  await once(holder, "exit");
  expect(await tryLock("crawl:1")).toBe("taken");
});

test("a failed try in the holder's own process does not free the lock for others", async () => {
  await withLock("crawl:1", async () => {
    await tryLock("crawl:1");
    const rival = spawnSource(`import { withLock } from "./lib/jobs/lock";
      console.log(await withLock("crawl:1", () => "taken", { wait: false }).catch(() => "locked"));`);
    expect(String(await once(rival.stdout, "data"))).toBe("locked\n");
  });
});
