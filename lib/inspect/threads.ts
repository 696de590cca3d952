import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { appFolder } from "../base/folders";
import type { HttpResponse } from "../http/client";
import type { Answer, InspectionContext, InspectionTask } from "./types";

export type ToThread = { crawl: number } & (
  | { kind: "open"; context: InspectionContext }
  | { kind: "read"; id: number; response: HttpResponse; task: InspectionTask }
  | { kind: "close" }
);
export type FromThread = { id: number; answer: Answer } | { id: number; error: unknown };

interface Thread {
  worker: Worker;
  ready: boolean;
  crawls: Set<number>;
  pending: Map<number, { resolve(answer: Answer): void; reject(error: unknown): void }>;
}

const MOST_THREADS = 4;
/** Enough to keep a thread busy while the main one writes a batch. */
const MOST_PENDING = 100;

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
    if ("answer" in message) waiting?.resolve(message.answer);
    else waiting?.reject(message.error);
  });
  const end = (error: unknown): void => {
    pool = pool.filter((other) => other !== thread);
    for (const { reject } of thread.pending.values()) reject(error);
  };
  worker.on("error", end).on("exit", () => end(new Error("The thread has ended.")));
  return thread;
}

export interface ThreadReader {
  /** Whether some thread can take a page now. */
  hasRoom(): boolean;
  read(response: HttpResponse, task: InspectionTask): Promise<Answer>;
  close(): Promise<void>;
}

/** Reads pages on threads beside the main one, which has a core to itself. */
export function threadReader(context: InspectionContext): ThreadReader {
  const crawl = ++lastId;
  if (users++ === 0) pool = Array.from({ length: Math.min(availableParallelism() - 1, MOST_THREADS) }, startThread);
  const post = (thread: Thread, message: ToThread, moved?: ArrayBuffer[]): void =>
    thread.worker.postMessage(message, moved);
  const ready = (): Thread[] => pool.filter((thread) => thread.ready);
  return {
    hasRoom: () => pool.some(({ ready, pending }) => ready && pending.size < MOST_PENDING),
    read({ url, status, headers, body, truncated }, task) {
      const thread = ready().reduce((one, other) => (one.pending.size <= other.pending.size ? one : other));
      if (!thread.crawls.has(crawl)) post(thread, { kind: "open", crawl, context });
      thread.crawls.add(crawl);
      const id = ++lastId;
      // A copy, because the body may share its memory with other buffers.
      const bytes = Buffer.allocUnsafeSlow(body.length);
      body.copy(bytes);
      const response = { url, status, headers, body: bytes, truncated };
      post(thread, { kind: "read", crawl, id, response, task }, [bytes.buffer]);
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
