import * as z from "zod";
import { findChromium } from "../files/chromium";
import { freeBytes } from "../files/disk";
import { redisUrl } from "../inspect/queue/redis";
import type { QueueStatus } from "../inspect/queue/status";
import { type Restart, restarts } from "../jobs/restarts";
import { activeJobs, type JobStatus, workerIsAlive } from "../jobs/status";
import { defineSetting } from "../settings/app-settings";
import { type RunningCrawl, runningCrawls } from "../store/crawl/running";
import { type KeptBackup, keptBackups } from "../store/database/kept-backups";
import { findSiteRecord } from "../store/sites";
import { backupFailure } from "./server";

const workers = z.array(z.object({ name: z.string(), since: z.number() }));

/** The worker notes it, so that no screen waits for Redis. Null when Redis did not answer. */
export const lastQueueStatus = defineSetting<QueueStatus | null>(
  "queue-status",
  z
    .object({ waiting: z.number(), active: z.number(), workers })
    .or(z.object({ refusal: z.string() }))
    .nullable()
    .default(null),
);

export interface SystemStatus {
  workerIsAlive: boolean;
  chromium: string | undefined;
  freeBytes: number;
  backups: KeptBackup[];
  backupFailure: string | null;
  restarts: Restart[];
  usesRedis: boolean;
  queue: QueueStatus | null;
  crawls: RunningCrawl[];
  /** What is running or due. */
  jobs: (JobStatus & { siteName: string | undefined })[];
}

export function systemStatus(): SystemStatus {
  return {
    workerIsAlive: workerIsAlive(),
    chromium: findChromium(),
    freeBytes: freeBytes(),
    backups: keptBackups(),
    backupFailure: backupFailure.get(),
    restarts: restarts.get(),
    usesRedis: redisUrl() !== undefined,
    queue: lastQueueStatus.get(),
    crawls: runningCrawls(),
    jobs: activeJobs()
      .filter(({ runAt }) => runAt <= Date.now())
      .map((job) => ({ ...job, siteName: job.siteId === null ? undefined : findSiteRecord(job.siteId)?.name })),
  };
}
