import { DAY, fromWallClock, HOUR, MINUTE, zoneOffset } from "../base/clock";
import type { Site } from "../sites/site";
import { type Crawl, pendingRequest } from "./crawls";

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
