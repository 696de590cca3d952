import { SECOND } from "../../base/clock";
import { redisUrl } from "../../inspect/queue/redis";
import { readQueueStatus } from "../../inspect/queue/status";
import { lastQueueStatus } from "../../pipeline/system";
import type { Area } from "../area";

async function noteQueueStatus(): Promise<void> {
  if (redisUrl()) await lastQueueStatus.set(await readQueueStatus());
}

export const systemArea: Area = { ticks: [{ name: "queue-status", every: 5 * SECOND, run: noteQueueStatus }] };
