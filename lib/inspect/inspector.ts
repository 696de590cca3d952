import { setImmediate as nextTurn } from "node:timers/promises";
import { MIB } from "../base/limits";
import { log } from "../base/log";
import { createClient, type HttpResponse } from "../http/client";
import { inspectPage } from "./inspect";
import { queueInspector } from "./queue/dispatcher";
import { redisUrl } from "./queue/redis";
import { readAnswer } from "./read-answer";
import { type ThreadReader, threadReader } from "./threads";
import type { Answer, InspectionContext, InspectionTask, Inspector } from "./types";

// Threads take a moment to start and warm up, which a small site never pays back.
const PAGES_BEFORE_THREADS = 50;
/** A larger page keeps its request slot until it is read, so that such pages never pile up in memory. */
const LARGEST_QUEUED = MIB;

let lastInLine: Promise<void> = Promise.resolve();

/** One page for each turn of the event loop, so that requests go out between the pages that arrived together. */
function turnToRead(): Promise<void> {
  lastInLine = lastInLine.then(() => nextTurn());
  return lastInLine;
}

/** Fetches on the calling thread. Once the crawl proves large, other threads read all that they have time for. */
function localInspector(context: InspectionContext): Inspector {
  const client = createClient(context.client);
  let threads: ThreadReader | undefined;
  let pagesRead = 0;
  let closed = false;

  async function read(response: HttpResponse, task: InspectionTask): Promise<Answer> {
    // A thread's heap is bounded, and the main one's is not.
    const isLarge = response.body.length > LARGEST_QUEUED;
    if ((++pagesRead === PAGES_BEFORE_THREADS || isLarge) && !closed) threads ??= threadReader(context);
    if (!threads?.hasRoom()) await turnToRead();
    try {
      if (!closed && threads && (isLarge || threads.hasRoom())) return await threads.read(response, task);
    } catch (error) {
      if (closed) throw error;
      log.warn("inspect-thread-failed", { error });
    }
    return readAnswer(response, context, task);
  }

  return {
    inspect: (task, onFetched) =>
      inspectPage(client, context, task, (response) => {
        // A page that is to be rendered has more to ask of its site.
        if (!task.render && response.body.length <= LARGEST_QUEUED) onFetched();
        return read(response, task);
      }),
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
