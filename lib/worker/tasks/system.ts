import { MINUTE, SECOND } from "../../base/clock";
import { redisUrl } from "../../inspect/queue/redis";
import { readQueueStatus } from "../../inspect/queue/status";
import { recoverFromClockChange } from "../../pipeline/clock";
import { lastQueueStatus } from "../../status/system";
import { backUpIfDue } from "../daily-backup";
import type { Tasks } from "./tasks";

async function noteQueueStatus(): Promise<void> {
  if (redisUrl()) await lastQueueStatus.set(await readQueueStatus());
}

export const systemTasks: Tasks = {
  periodic: [
    { name: "queue-status", every: 5 * SECOND, run: noteQueueStatus },
    { name: "clock", every: 30 * SECOND, run: recoverFromClockChange },
    { name: "daily-backup", delay: MINUTE, every: 10 * MINUTE, run: backUpIfDue },
  ],
};
