import type { QueueBase, RedisQueueBackend } from "bullmq";
import { SECOND } from "../../base/clock";

// Workers say that they are there. BullMQ's own list needs the admin command CLIENT LIST, names the workers of every
// database, and makes one up where the command is missing.

export interface PresentWorker {
  name: string;
  since: number;
}

export const ANNOUNCE_EVERY = 3 * SECOND;
/** Redis times this, so the machines' clocks need not agree. */
const LAPSE = 5 * ANNOUNCE_EVERY;

type Queue = Pick<QueueBase<RedisQueueBackend>, "getBackend" | "toKey">;

const listKey = (queue: Queue): string => queue.toKey("workers");
const aliveKey = (queue: Queue, name: string): string => queue.toKey(`alive:${name}`);

export async function announce(queue: Queue, { name, since }: PresentWorker): Promise<void> {
  const redis = await queue.getBackend().client;
  await redis.set(aliveKey(queue, name), 1, { PX: LAPSE });
  await redis.hset(listKey(queue), { [name]: since });
}

export async function leave(queue: Queue, name: string): Promise<void> {
  await (await queue.getBackend().client).del(aliveKey(queue, name));
}

export async function presentWorkers(queue: Queue): Promise<PresentWorker[]> {
  const redis = await queue.getBackend().client;
  const present: PresentWorker[] = [];
  for (const [name, since] of Object.entries(await redis.hgetall(listKey(queue)))) {
    if (await redis.get(aliveKey(queue, name))) present.push({ name, since: Number(since) });
    else await redis.hdel(listKey(queue), name);
  }
  return present;
}
