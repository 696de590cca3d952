import { availableParallelism } from "node:os";
import type { Tinypool } from "tinypool";
import { appFolder } from "../base/folders";
import { MIB } from "../base/limits";
import { log } from "../base/log";
import { loadPackage } from "../base/packages";
import type { HttpResponse } from "../http/client";
import type { ReadContext } from "./read-answer";
import type { ThreadTask } from "./thread";
import type { Answer, InspectionTask } from "./types";

/** The main thread keeps a core to itself. */
const THREADS = Math.min(availableParallelism() - 1, 4);
/** Enough to keep a thread busy while the main one writes a batch. With more, the main one would wait for it instead. */
const TASKS_PER_THREAD = 100;
const BYTES_PER_THREAD = 1.5 * MIB;
/** Several times what a page can need. V8 collects garbage the sooner, the smaller the heap may become. */
const HEAP = { maxOldGenerationSizeMb: 192, maxYoungGenerationSizeMb: 12 };

// One pool serves every crawl of the process, and ends with the last of them.
let pool: Tinypool | undefined;
let users = 0;
const pending = { tasks: 0, bytes: 0 };

/** Ends the pool, which fails its tasks. The main thread reads those pages and all later ones. */
function abandon(failed: Tinypool, error: unknown): void {
  if (pool !== failed) return;
  log.warn("inspect-threads-failed", { error });
  pool = undefined;
  void failed.destroy();
}

function startPool(): Tinypool {
  const { Tinypool } = loadPackage<typeof import("tinypool")>("tinypool");
  const started = new Tinypool({
    filename: appFolder("dist/inspect-thread.js"),
    minThreads: THREADS,
    maxThreads: THREADS,
    concurrentTasksPerWorker: TASKS_PER_THREAD,
    resourceLimits: HEAP,
  });
  // A thread that cannot start would leave its tasks waiting for ever.
  return started.on("error", (error) => abandon(started, error));
}

export interface ThreadReader {
  /** Whether some thread can take a page now. */
  hasRoom(): boolean;
  read(response: HttpResponse, task: InspectionTask): Promise<Answer>;
  close(): Promise<void>;
}

/** Reads pages on threads beside the main one. A machine with one core has none. */
export function threadReader({ scope, read, pageTypes, missingPage }: ReadContext): ThreadReader | undefined {
  if (THREADS === 0) return undefined;
  pool ??= startPool();
  const threads = pool;
  users++;
  return {
    hasRoom: () =>
      pool === threads && pending.tasks < THREADS * TASKS_PER_THREAD && pending.bytes < THREADS * BYTES_PER_THREAD,
    read({ url, status, headers, body, truncated }, task) {
      // A copy is handed over, because the body may share its memory with other buffers.
      const bytes = Buffer.allocUnsafeSlow(body.length);
      body.copy(bytes);
      const response = { url, status, headers, body: bytes, truncated };
      const message: ThreadTask = { response, context: { scope, read, pageTypes, missingPage }, task };
      pending.tasks++;
      pending.bytes += body.length;
      const reading = threads.run(message, { transferList: [bytes.buffer] });
      reading.catch((error) => abandon(threads, error));
      return reading.finally(() => {
        pending.tasks--;
        pending.bytes -= body.length;
      });
    },
    async close() {
      if (--users > 0) return;
      const ending = pool;
      pool = undefined;
      await ending?.destroy();
    },
  };
}
