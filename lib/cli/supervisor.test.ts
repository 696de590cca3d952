import fs from "node:fs";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder } from "@/e2e/support/data-folder";
import { until } from "@/e2e/support/program.mjs";
import { LEASE } from "../jobs/status";
import { PULSE } from "../worker/supervised";
import { Supervisor } from "./supervisor";

afterEach(() => void vi.useRealTimers());

/** Supervises a script, and lists the ids of the processes that have run it. */
function supervise(source) {
  const folder = scratchFolder();
  fs.writeFileSync(`${folder}/child.cjs`, `require("fs").appendFileSync("starts", process.pid + "\\n"); ${source}`);
  const supervisor = new Supervisor("worker", `${folder}/child.cjs`, { cwd: folder });
  onTestFinished(() => supervisor.stop());
  return { supervisor, starts: () => fs.readFileSync(`${folder}/starts`, "utf8").trim().split("\n").map(Number) };
}

test("a child that dies before it is ready is a failure to start", async () => {
  await expect(supervise("process.exit(1)").supervisor.start()).rejects.toThrow("The worker could not start.");
});

test("a child that falls silent is killed and replaced", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  const { supervisor, starts } = supervise('process.send("ready"); setInterval(() => {}, 1000);');
  await supervisor.start();
  vi.advanceTimersByTime(LEASE + PULSE);
  const [stuck] = await until("a second start", () => starts().length === 2 && starts());
  expect(() => process.kill(stuck, 0)).toThrow("ESRCH");
});
