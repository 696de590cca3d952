import { log } from "../base/log";
import { createClient } from "../http/client";
import { inspectPage } from "./inspect";
import { queueInspector } from "./queue/dispatcher";
import { redisUrl } from "./queue/redis";
import { type ThreadInspector, threadInspector } from "./threads";
import type { Inspection, InspectionContext, InspectionTask, Inspector } from "./types";

// Threads take a moment to start and warm up, which a small site never pays back.
const PAGES_BEFORE_THREADS = 300;
// The main thread also writes the database, so it takes a smaller share of the pages.
const THREAD_SHARE = 2;

/** Inspects in this process: on the calling thread, and on others too once the crawl proves large. */
function localInspector(context: InspectionContext): Inspector {
  const client = createClient(context.client);
  let threads: ThreadInspector | undefined;
  let parsed = 0;
  let inHand = 0;
  let lastWasUnchanged = false;
  let closed = false;

  async function here(task: InspectionTask): Promise<Inspection> {
    inHand++;
    try {
      return await inspectPage(client, context, task);
    } finally {
      inHand--;
    }
  }

  function onThread(task: InspectionTask): Promise<Inspection> | undefined {
    // A 304 costs less here than the message that would hand it over, and the browser has its own processes.
    if (!threads?.readyThreads() || task.render || (lastWasUnchanged && (task.etag || task.lastModified)))
      return undefined;
    if (threads.lightestLoad() > inHand * THREAD_SHARE) return undefined;
    return threads.inspect(task).catch((error: unknown) => {
      if (closed) throw error;
      log.warn("inspect-thread-failed", { error });
      return here(task);
    });
  }

  return {
    async inspect(task) {
      const inspection = await (onThread(task) ?? here(task));
      lastWasUnchanged = inspection.kind === "unchanged";
      const large = inspection.kind === "answer" && inspection.content && ++parsed === PAGES_BEFORE_THREADS;
      if (large && !closed) threads = threadInspector(context);
      return inspection;
    },
    async close() {
      closed = true;
      await Promise.all([client.close(), threads?.close()]);
    },
  };
}

/** Inspects through Redis where that is set up, else in this process. */
export function openInspector(context: InspectionContext): Inspector {
  return redisUrl() ? queueInspector(context) : localInspector(context);
}
