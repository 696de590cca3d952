import { scryptSync } from "node:crypto";
import { isIP } from "node:net";
import { unescape as percentDecode } from "node:querystring";
import { deserialize, serialize } from "node:v8";
import type { QueueBaseOptions } from "bullmq";
import { decrypt, encrypt } from "../../base/cipher";
import { AppError, errorCode } from "../../base/errors";
import { loadPackage } from "../../base/packages";
import { CERTIFICATE, quote } from "../../http/failures";

export const QUEUE_NAME = "mapwright-inspect";

/** Where pages are inspected by other machines, if they are. */
export function redisUrl(): string | undefined {
  return process.env.MAPWRIGHT_REDIS_URL || undefined;
}

export function bullmq(): typeof import("bullmq") {
  return loadPackage("bullmq");
}

export function queueOptions(): QueueBaseOptions {
  const url = URL.parse(redisUrl() ?? "");
  if (!url || !/^rediss?:$/.test(url.protocol)) throw new AppError("bad-redis-url");
  // ioredis names no host in its TLS greeting, and hosted services pick the database or the certificate by that name.
  const isNamed = url.protocol === "rediss:" && !url.hostname.startsWith("[") && isIP(url.hostname) === 0;
  const tls = isNamed ? { tls: { servername: url.hostname } } : {};
  // Both checks ask for INFO, which a user without @dangerous may not run.
  const connection = {
    url: url.href,
    ...tls,
    maxRetriesPerRequest: null,
    retryStrategy: () => 500,
    enableReadyCheck: false,
  };
  return { connection, skipVersionCheck: true };
}

/** The error to show, if this is one that no waiting will end. */
export function redisRefusal(cause: unknown): AppError | undefined {
  if (!(cause instanceof Error)) return undefined;
  const words = quote(cause.message, [percentDecode(URL.parse(redisUrl() ?? "")?.password ?? "")]);
  if (CERTIFICATE.test(errorCode(cause) ?? "")) {
    const remedy = "Check the host in MAPWRIGHT_REDIS_URL. Name a private authority's file in NODE_EXTRA_CA_CERTS.";
    return new AppError(
      "redis-refused",
      { message: `Redis's certificate cannot be trusted: ${words}.`, remedy },
      { cause },
    );
  }
  if (!/^(?:WRONGPASS|NOAUTH|NOPERM|DENIED)\b/.test(cause.message)) return undefined;
  const remedy =
    "Waiting will not help. Check the user and password in MAPWRIGHT_REDIS_URL, and what that user may do.";
  return new AppError("redis-refused", { message: `Redis refused Mapwright: ${words}.`, remedy });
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
