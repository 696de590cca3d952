import { DAY, fromWallClock, HOUR, MINUTE, SECOND, zoneOffset } from "../base/clock";
import type { Site } from "../sites/site";
import { pendingRequest } from "../store/crawl/crawls";
import type { Crawl } from "../store/crawl/types";

export type Interruption = { kind: "stop" } | { kind: "pause"; resumeAt?: number };

function timeOfDay(clock: string): number {
  return Number(clock.slice(0, 2)) * HOUR + Number(clock.slice(3)) * MINUTE;
}

/** When the quiet hours that `now` lies in end, if it lies in any. */
export function quietUntil({ settings }: Site, now: number): number | undefined {
  const { quietHours } = settings.speed;
  if (!quietHours) return undefined;
  const { timeZone } = settings.general;
  const wallClock = now + zoneOffset(now, timeZone);
  const since = (time: number): number => (((time - timeOfDay(quietHours.from)) % DAY) + DAY) % DAY;
  const left = since(timeOfDay(quietHours.to)) - since(wallClock);
  return left > 0 ? Math.max(fromWallClock(wallClock + left, timeZone), now + MINUTE) : undefined;
}

/** Why a crawl must make no more requests for now, if it must not. */
export function interruptionOf(site: Site, crawl: Crawl): Interruption | undefined {
  const request = pendingRequest(crawl.id);
  if (request === "stop" || request === "pause") return { kind: request };
  const resumeAt = quietUntil(site, Date.now());
  return resumeAt === undefined ? undefined : { kind: "pause", resumeAt };
}

/**
 * Runs `work` with a signal that also aborts when the crawl is interrupted, so that no slow answer or long pause keeps
 * an editor waiting. The interruption is then returned in place of the work's result.
 */
export async function unlessInterrupted<T>(
  site: Site,
  crawl: Crawl,
  signal: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T | Interruption> {
  let interruption = interruptionOf(site, crawl);
  if (interruption) return interruption;
  const own = new AbortController();
  const watch = setInterval(() => {
    interruption ??= interruptionOf(site, crawl);
    if (interruption) own.abort();
  }, SECOND / 2);
  try {
    return await work(signal ? AbortSignal.any([signal, own.signal]) : own.signal);
  } catch (error) {
    if (!interruption || signal?.aborted) throw error;
    return interruption;
  } finally {
    clearInterval(watch);
  }
}
