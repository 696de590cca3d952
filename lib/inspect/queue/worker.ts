import { hostname } from "node:os";
import type { Job } from "bullmq";
import { MINUTE, SECOND } from "../../base/clock";
import { describeProblem, problemOf } from "../../base/errors";
import { log } from "../../base/log";
import { createClient, type HttpClient } from "../../http/client";
import { inspectPage } from "../inspect";
import { closeBrowser } from "../render/browser";
import type { InspectionContext, InspectionTask } from "../types";
import type { PageJob } from "./dispatcher";
import { bullmq, pack, QUEUE_NAME, redisConnection, unpack } from "./redis";

interface OpenCrawl {
  context: InspectionContext;
  client: HttpClient;
  inHand: number;
  usedAt: number;
}

export interface InspectionWorker {
  ready: Promise<unknown>;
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
    connection: redisConnection(),
    name: `${hostname()}/${process.pid}`,
    concurrency,
    lockDuration: LOCK_TIME,
    stalledInterval: LOCK_TIME / 2,
    maxStalledCount: 5,
    runRetryDelay: SECOND,
  });
  let lastComplaint = Number.NEGATIVE_INFINITY;
  worker.on("error", (error) => {
    if (performance.now() - lastComplaint < MINUTE) return;
    lastComplaint = performance.now();
    log.warn("queue.error", { error });
  });
  const tidy = setInterval(
    () => closeCrawls(({ inHand, usedAt }) => inHand === 0 && performance.now() - usedAt > MINUTE),
    MINUTE,
  );
  return {
    ready: worker.waitUntilReady(),
    async close() {
      clearInterval(tidy);
      await worker.close();
      closeCrawls(() => true);
      await closeBrowser();
    },
  };
}
