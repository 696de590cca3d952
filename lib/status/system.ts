import * as z from "zod";
import { findChromium } from "../files/chromium";
import { redisUrl } from "../inspect/queue/redis";
import type { QueueStatus } from "../inspect/queue/status";
import { activeJobs, type JobStatus, workerIsAlive } from "../jobs/status";
import { defineSetting } from "../settings/app-settings";
import { sql } from "../store/database/sql";
import { findSiteRecord } from "../store/sites";

const workers = z.array(z.object({ name: z.string(), since: z.number() }));

/** The worker notes it, so that no screen waits for Redis. Null when Redis did not answer. */
export const lastQueueStatus = defineSetting<QueueStatus | null>(
  "queue-status",
  z.object({ waiting: z.number(), active: z.number(), workers }).nullable().default(null),
);

export interface RunningCrawl {
  id: number;
  siteId: number;
  siteName: string;
  kind: string;
  fetched: number;
  found: number;
  rate: number;
}

export interface SystemStatus {
  workerIsAlive: boolean;
  chromium: string | undefined;
  usesRedis: boolean;
  queue: QueueStatus | null;
  crawls: RunningCrawl[];
  /** What is running or due. */
  jobs: (JobStatus & { siteName: string | undefined })[];
}

export function systemStatus(): SystemStatus {
  const crawls = sql<RunningCrawl>(
    `SELECT c.id, c.siteId, s.name AS siteName, c.kind, c.fetched, c.found, iif(c.phase = 'fetch', c.rate, 0) AS rate
     FROM Crawl c JOIN Site s ON s.id = c.siteId WHERE c.state = 'running' ORDER BY c.id`,
  ).all();
  return {
    workerIsAlive: workerIsAlive(),
    chromium: findChromium(),
    usesRedis: redisUrl() !== undefined,
    queue: lastQueueStatus.get(),
    crawls,
    jobs: activeJobs()
      .filter(({ runAt }) => runAt <= Date.now())
      .map((job) => ({ ...job, siteName: job.siteId === null ? undefined : findSiteRecord(job.siteId)?.name })),
  };
}
