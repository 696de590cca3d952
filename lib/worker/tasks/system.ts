import { SECOND } from "../../base/clock";
import { redisUrl } from "../../inspect/queue/redis";
import { readQueueStatus } from "../../inspect/queue/status";
import { lastQueueStatus } from "../../status/system";
import type { Tasks } from "./tasks";

async function noteQueueStatus(): Promise<void> {
  if (redisUrl()) await lastQueueStatus.set(await readQueueStatus());
}

export const systemTasks: Tasks = { periodic: [{ name: "queue-status", every: 5 * SECOND, run: noteQueueStatus }] };
