import { scryptSync } from "node:crypto";
import { deserialize, serialize } from "node:v8";
import type { RedisOptions } from "bullmq";
import { decrypt, encrypt } from "../../base/cipher";
import { AppError } from "../../base/errors";
import { loadPackage } from "../../base/packages";

export const QUEUE_NAME = "mapwright-inspect";

/** Where pages are inspected by other machines, if they are. */
export function redisUrl(): string | undefined {
  return process.env.MAPWRIGHT_REDIS_URL || undefined;
}

export function bullmq(): typeof import("bullmq") {
  return loadPackage("bullmq");
}

export function redisConnection(): RedisOptions {
  const url = redisUrl() ?? "";
  if (!/^rediss?:$/.test(URL.parse(url)?.protocol ?? "")) throw new AppError("bad-redis-url");
  return { url, maxRetriesPerRequest: null, retryStrategy: () => 500 };
}

let derived: { from: string; key: Buffer } | undefined;

function queueKey(): Buffer | undefined {
  const from = process.env.MAPWRIGHT_QUEUE_KEY;
  if (from && derived?.from !== from) derived = { from, key: scryptSync(from, QUEUE_NAME, 32) };
  return from ? derived?.key : undefined;
}

function keyProblem(message: string, cause?: unknown): AppError {
  const remedy = "Set MAPWRIGHT_QUEUE_KEY to the same long random text on the server and on every worker.";
  return new AppError("queue-key", { message, remedy }, { cause });
}

/** Makes a value fit for Redis: encrypted when the machines share a key, which it must be if it holds a secret. */
export function pack(value: unknown, { secret = false } = {}): string {
  const key = queueKey();
  if (secret && !key) throw keyProblem("This site's password or proxy can't be sent to the workers unencrypted.");
  const plain = serialize(value).toString("base64");
  return key ? encrypt(plain, key) : plain;
}

export function unpack<Value>(packed: string): Value {
  const key = queueKey();
  try {
    return deserialize(Buffer.from(key ? String(decrypt(packed, key)) : packed, "base64"));
  } catch (cause) {
    throw keyProblem("A worker and the server don't have the same queue key.", cause);
  }
}
