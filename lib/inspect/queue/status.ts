import { setTimeout as sleep } from "node:timers/promises";
import { SECOND } from "../../base/clock";
import { describeProblem } from "../../base/errors";
import { type PresentWorker, presentWorkers } from "./presence";
import { bullmq, QUEUE_NAME, queueOptions, redisRefusal } from "./redis";

export type QueueStatus = { waiting: number; active: number; workers: PresentWorker[] } | { refusal: string };

const PATIENCE = 3 * SECOND;

/** Who is connected to the queue and how deep it is; null when Redis does not answer. */
export async function readQueueStatus(): Promise<QueueStatus | null> {
  const queue = new (bullmq().Queue)(QUEUE_NAME, { ...queueOptions(), skipMetasUpdate: true });
  const read = async (): Promise<QueueStatus> => {
    const { waiting = 0, active = 0 } = await queue.getJobCounts("waiting", "active");
    return { waiting, active, workers: await presentWorkers(queue) };
  };
  const status = new Promise<QueueStatus>((resolve) => {
    const onError = (error: unknown): void => {
      const refusal = redisRefusal(error);
      if (refusal) resolve({ refusal: describeProblem(refusal.problem) });
    };
    queue.on("error", onError);
    read().then(resolve, onError);
  });
  try {
    return await Promise.race([status, sleep(PATIENCE, null, { ref: false })]);
  } finally {
    queue.close().catch(() => {});
  }
}
