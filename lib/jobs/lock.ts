import { setTimeout as sleep } from "node:timers/promises";
import { AppError } from "../base/errors";
import { tryFileLock } from "../store/file-lock";

export interface LockOptions {
  /** How long to wait for another holder: for ever (the default), not at all, or so many milliseconds. */
  wait?: boolean | number;
  signal?: AbortSignal;
  /** Called once, if the lock has to be waited for. */
  onWait?: () => void;
}

/** Takes the lock and returns its release. */
async function takeLock(name: string, { wait = true, signal, onWait }: LockOptions = {}): Promise<() => void> {
  const deadline = performance.now() + (wait === true ? Number.POSITIVE_INFINITY : Number(wait));
  for (let tries = 0; ; tries++) {
    signal?.throwIfAborted();
    const release = tryFileLock(name);
    if (release) return release;
    if (performance.now() >= deadline) {
      throw new AppError("locked", {}, { detail: name });
    }
    if (tries === 0) onWait?.();
    // Uneven pauses, so that two who collided do not collide again.
    await sleep(Math.min(5 * 2 ** tries, 100) * (0.5 + Math.random()));
  }
}

/** Runs `work` alone among all who share the data folder, in this process or another. It is not re-entrant. */
export async function withLock<T>(name: string, work: () => T | Promise<T>, options?: LockOptions): Promise<T> {
  const release = await takeLock(name, options);
  try {
    return await work();
  } finally {
    release();
  }
}
