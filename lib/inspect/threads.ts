import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { appFolder } from "../base/folders";
import type { Inspection, InspectionContext, InspectionTask, Inspector } from "./types";

export type ToThread = { crawl: number } & (
  | { kind: "open"; context: InspectionContext }
  | { kind: "inspect"; id: number; task: InspectionTask }
  | { kind: "close" }
);
export type FromThread = { id: number; inspection: Inspection } | { id: number; error: unknown };

interface Thread {
  worker: Worker;
  ready: boolean;
  crawls: Set<number>;
  pending: Map<number, { resolve(inspection: Inspection): void; reject(error: unknown): void }>;
}

const MOST_THREADS = 4;

// One pool serves every crawl of the process, and ends with the last of them.
let pool: Thread[] = [];
let users = 0;
let lastId = 0;

function startThread(): Thread {
  const worker = new Worker(appFolder("dist/inspect-thread.js"));
  const thread: Thread = { worker, ready: false, crawls: new Set(), pending: new Map() };
  worker.once("online", () => {
    thread.ready = true;
  });
  worker.on("message", (message: FromThread) => {
    const waiting = thread.pending.get(message.id);
    thread.pending.delete(message.id);
    if ("inspection" in message) waiting?.resolve(message.inspection);
    else waiting?.reject(message.error);
  });
  const end = (error: unknown): void => {
    pool = pool.filter((other) => other !== thread);
    for (const { reject } of thread.pending.values()) reject(error);
  };
  worker.on("error", end).on("exit", () => end(new Error("The thread has ended.")));
  return thread;
}

export interface ThreadInspector extends Inspector {
  /** How many threads can take work now. */
  readyThreads(): number;
  /** The fewest pages that any of them has in hand. */
  lightestLoad(): number;
}

/** Inspects on threads beside the main one, which has a core to itself. */
export function threadInspector(context: InspectionContext): ThreadInspector {
  const crawl = ++lastId;
  if (users++ === 0) pool = Array.from({ length: Math.min(availableParallelism() - 1, MOST_THREADS) }, startThread);
  const post = (thread: Thread, message: ToThread): void => thread.worker.postMessage(message);
  const ready = (): Thread[] => pool.filter((thread) => thread.ready);
  return {
    readyThreads: () => ready().length,
    lightestLoad: () => Math.min(...ready().map(({ pending }) => pending.size)),
    inspect(task) {
      const thread = ready().reduce((one, other) => (one.pending.size <= other.pending.size ? one : other));
      if (!thread.crawls.has(crawl)) post(thread, { kind: "open", crawl, context });
      thread.crawls.add(crawl);
      const id = ++lastId;
      post(thread, { kind: "inspect", crawl, id, task });
      return new Promise((resolve, reject) => thread.pending.set(id, { resolve, reject }));
    },
    async close() {
      for (const thread of pool) if (thread.crawls.delete(crawl)) post(thread, { kind: "close", crawl });
      if (--users > 0) return;
      const ending = pool;
      pool = [];
      await Promise.all(ending.map(({ worker }) => worker.terminate()));
    },
  };
}
