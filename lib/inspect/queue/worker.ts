import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { Job } from "bullmq";
import { MINUTE, SECOND } from "../../base/clock";
import { describeProblem, problemOf } from "../../base/errors";
import { log } from "../../base/log";
import { createClient, type HttpClient } from "../../http/client";
import { inspectPage } from "../inspect";
import { closeBrowser } from "../render/browser";
import type { InspectionContext, InspectionTask } from "../types";
import type { PageJob } from "./dispatcher";
import { ANNOUNCE_EVERY, announce, leave } from "./presence";
import { bullmq, pack, QUEUE_NAME, queueOptions, redisRefusal, unpack } from "./redis";

interface OpenCrawl {
  context: InspectionContext;
  client: HttpClient;
  inHand: number;
  usedAt: number;
}

export interface InspectionWorker {
  ready: Promise<unknown>;
  /** Rejects when Redis refuses the worker for good. */
  refused: Promise<never>;
  close(): Promise<void>;
}

/** How soon the pages of a worker that was killed go to another. */
const LOCK_TIME = 10 * SECOND;

/** Takes pages from the queue. It keeps nothing but open connections, and has no database. */
export function startInspectionWorker(concurrency: number): InspectionWorker {
  const crawls = new Map<string, OpenCrawl>();

  function closeCrawls(which: (crawl: OpenCrawl) => boolean): void {
    for (const [id, crawl] of crawls) if (which(crawl) && crawls.delete(id)) void crawl.client.close();
  }

  function open({ crawl: id, context: packed }: PageJob): OpenCrawl {
    const known = crawls.get(id);
    if (known) return known;
    const context = unpack<InspectionContext>(packed);
    const crawl = { context, client: createClient(context.client), inHand: 0, usedAt: 0 };
    crawls.set(id, crawl);
    return crawl;
  }

  async function inspect({ data }: Job<PageJob>): Promise<string> {
    const crawl = open(data);
    crawl.inHand++;
    try {
      return pack(await inspectPage(crawl.client, crawl.context, unpack<InspectionTask>(data.task)));
    } finally {
      crawl.inHand--;
      crawl.usedAt = performance.now();
    }
  }

  const explain = (error: unknown): never => {
    log.error("inspect.failed", { error });
    throw new Error(describeProblem(problemOf(error)));
  };
  const worker = new (bullmq().Worker)<PageJob, string>(QUEUE_NAME, (job) => inspect(job).catch(explain), {
    ...queueOptions(),
    concurrency,
    lockDuration: LOCK_TIME,
    stalledInterval: LOCK_TIME / 2,
    maxStalledCount: 5,
    runRetryDelay: SECOND,
  });
  let lastComplaint = Number.NEGATIVE_INFINITY;
  let refuse = (_error: unknown): void => {};
  const refused = new Promise<never>((_resolve, reject) => {
    refuse = reject;
  });
  function onError(error: unknown): void {
    const refusal = redisRefusal(error);
    if (refusal) refuse(refusal);
    if (refusal || performance.now() - lastComplaint < MINUTE) return;
    lastComplaint = performance.now();
    log.warn("queue.error", { error });
  }
  worker.on("error", onError);

  const self = { name: `${hostname()}/${process.pid}`, since: Date.now() };
  const stopping = new AbortController();
  const ready = new Promise<void>((resolve) => {
    void (async () => {
      while (!stopping.signal.aborted) {
        await announce(worker, self).then(resolve, onError);
        await sleep(ANNOUNCE_EVERY, undefined, stopping).catch(() => {});
      }
    })();
  });
  const tidy = setInterval(
    () => closeCrawls(({ inHand, usedAt }) => inHand === 0 && performance.now() - usedAt > MINUTE),
    MINUTE,
  );
  return {
    ready,
    refused,
    async close() {
      clearInterval(tidy);
      stopping.abort();
      const left = leave(worker, self.name).then(
        () => true,
        () => false,
      );
      // Pages in hand are finished only if Redis is there to take them: otherwise closing would wait for it for ever.
      await worker.close(!(await Promise.race([left, sleep(ANNOUNCE_EVERY, false, { ref: false })])));
      closeCrawls(() => true);
      await closeBrowser();
    },
  };
}
