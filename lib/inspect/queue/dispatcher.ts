import { randomUUID } from "node:crypto";
import type { Queue, QueueEvents } from "bullmq";
import { MINUTE, SECOND } from "../../base/clock";
import { AppError } from "../../base/errors";
import { log } from "../../base/log";
import type { Inspection, InspectionContext, InspectionTask, Inspector } from "../types";
import { presentWorkers } from "./presence";
import { bullmq, pack, QUEUE_NAME, queueOptions, redisRefusal, unpack } from "./redis";

export interface PageJob {
  /** Names the crawl, so that a worker keeps its connections from page to page. */
  crawl: string;
  context: string;
  task: string;
}

interface Outstanding {
  job: PageJob;
  sentAt: number;
  resolve(packed: string): void;
  reject(error: unknown): void;
}

const CHECK_EVERY = 2 * SECOND;
const PATIENCE = MINUTE;
const JOB_OPTIONS = { removeOnComplete: { age: 60, count: 1000 }, removeOnFail: { age: 60, count: 1000 } };

function workerFailed(reason: string): AppError {
  const message = `A worker could not inspect a page: ${reason}`;
  return new AppError("worker-failed", { message, remedy: "See that worker's log." });
}

/** The process's one connection to the queue. It sees every page through, also when Redis loses it. */
class Dispatcher {
  users = 0;
  private readonly queue: Queue<PageJob, string>;
  private readonly events: QueueEvents;
  private readonly outstanding = new Map<string, Outstanding>();
  private readonly timer: NodeJS.Timeout;
  private lastSignOfLife = performance.now();
  private checking = false;

  constructor() {
    const { Queue, QueueEvents } = bullmq();
    this.queue = new Queue(QUEUE_NAME, { ...queueOptions(), streams: { events: { maxLen: 2000 } } });
    this.events = new QueueEvents(QUEUE_NAME, queueOptions());
    this.queue.on("error", (error) => this.onError(error));
    this.events.on("error", (error) => this.onError(error));
    this.events.on("completed", ({ jobId, returnvalue }) => this.take(jobId)?.resolve(returnvalue));
    this.events.on("failed", ({ jobId, failedReason }) => this.take(jobId)?.reject(workerFailed(failedReason)));
    this.timer = setInterval(() => this.watch(), CHECK_EVERY);
  }

  send(job: PageJob): Promise<string> {
    if (this.outstanding.size === 0) this.lastSignOfLife = performance.now();
    return new Promise((resolve, reject) => this.add(randomUUID(), { job, sentAt: 0, resolve, reject }));
  }

  /** Takes back a crawl's pages, so that workers don't fetch them for nobody. */
  withdraw(crawl: string): void {
    for (const [id, { job }] of this.outstanding) {
      if (job.crawl !== crawl) continue;
      this.take(id)?.reject(new Error("The crawl has ended."));
      this.queue.remove(id).catch(() => {});
    }
  }

  close(): void {
    clearInterval(this.timer);
    // Not awaited: with Redis away, closing would wait for it.
    for (const own of [this.events, this.queue]) own.close().catch(() => {});
  }

  private add(id: string, one: Outstanding): void {
    this.outstanding.set(id, { ...one, sentAt: performance.now() });
    // A page that could not be added is missing at the next check, and is added again.
    this.queue.add("page", one.job, { ...JOB_OPTIONS, jobId: id }).catch((error) => this.onError(error));
  }

  private onError(error: unknown): void {
    log.debug("queue.error", { error });
    const refusal = redisRefusal(error);
    if (refusal) this.failAll(refusal);
  }

  private failAll(error: AppError): void {
    for (const id of [...this.outstanding.keys()]) this.take(id)?.reject(error);
  }

  private take(id: string): Outstanding | undefined {
    const one = this.outstanding.get(id);
    if (this.outstanding.delete(id)) this.lastSignOfLife = performance.now();
    return one;
  }

  private watch(): void {
    if (this.outstanding.size > 0 && performance.now() - this.lastSignOfLife > PATIENCE)
      this.failAll(new AppError("no-workers"));
    if (this.checking) return;
    this.checking = true;
    this.recover()
      .catch((error: unknown) => this.onError(error))
      .finally(() => {
        this.checking = false;
      });
  }

  /** Events are missed while the connection is down, and a restart of Redis may lose the jobs themselves. */
  private async recover(): Promise<void> {
    const overdue = [...this.outstanding].filter(([, { sentAt }]) => performance.now() - sentAt > CHECK_EVERY);
    if (overdue.length > 0 && (await presentWorkers(this.queue)).length > 0) this.lastSignOfLife = performance.now();
    for (const [id, one] of overdue) {
      const job = await this.queue.getJob(id);
      if (!job && this.outstanding.has(id)) this.add(id, one);
      else if (job?.returnvalue) this.take(id)?.resolve(job.returnvalue);
      else if (job?.finishedOn) this.take(id)?.reject(workerFailed(job.failedReason ?? ""));
    }
  }
}

let dispatcher: Dispatcher | undefined;

/** Inspects on whichever machines run `mapwright worker`. Politeness stays with the caller. */
export function queueInspector(context: InspectionContext): Inspector {
  const { trusted, proxy } = context.client;
  const packed = pack(context, { secret: Boolean(proxy) || Object.keys(trusted?.headers ?? {}).length > 0 });
  const crawl = randomUUID();
  dispatcher ??= new Dispatcher();
  const own = dispatcher;
  own.users++;
  return {
    inspect: async (task: InspectionTask) =>
      unpack<Inspection>(await own.send({ crawl, context: packed, task: pack(task) })),
    async close() {
      own.withdraw(crawl);
      if (--own.users > 0) return;
      dispatcher = undefined;
      own.close();
    },
  };
}
