import { setTimeout as sleep } from "node:timers/promises";
import { SECOND } from "../../base/clock";
import { bullmq, QUEUE_NAME, redisConnection } from "./redis";

export interface QueueStatus {
  waiting: number;
  active: number;
  workers: { name: string; since: number }[];
}

const PATIENCE = 3 * SECOND;

/** Who is connected to the queue and how deep it is; null when Redis does not answer. */
export async function readQueueStatus(): Promise<QueueStatus | null> {
  const queue = new (bullmq().Queue)(QUEUE_NAME, { connection: redisConnection(), skipMetasUpdate: true });
  queue.on("error", () => {});
  const read = async (): Promise<QueueStatus> => {
    const { waiting = 0, active = 0 } = await queue.getJobCounts("waiting", "active");
    const workers = (await queue.getWorkers()).map(({ rawname = "", age }) => ({
      name: rawname.split(":w:")[1] ?? rawname,
      since: Date.now() - Number(age) * SECOND,
    }));
    return { waiting, active, workers };
  };
  try {
    return await Promise.race([read().catch(() => null), sleep(PATIENCE, null, { ref: false })]);
  } finally {
    queue.close().catch(() => {});
  }
}
