import { SECOND } from "../../base/clock";
import { lastQueueStatus } from "../../cycle/system";
import { redisUrl } from "../../inspect/queue/redis";
import { readQueueStatus } from "../../inspect/queue/status";
import type { Area } from "../area";

async function noteQueueStatus(): Promise<void> {
  if (redisUrl()) await lastQueueStatus.set(await readQueueStatus());
}

export const systemArea: Area = { ticks: [{ name: "queue-status", every: 5 * SECOND, run: noteQueueStatus }] };
