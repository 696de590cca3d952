// Built to dist/worker.js, which the launcher starts.
import { constants, getPriority, setPriority } from "node:os";
import { log } from "../base/log";
import { supervised } from "./supervised";
import { WORKER_TASKS } from "./tasks/all";
import { work } from "./work";

process.on("uncaughtException", (error) => {
  log.error("worker.crashed", { error });
  process.exit(1);
});

// Crawls can keep every core busy, and screens must not wait for them.
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));

const { signal, ready } = supervised();
await work(WORKER_TASKS, signal, ready).catch((error) => {
  if (!signal.aborted) throw error;
});
process.exit(0);
