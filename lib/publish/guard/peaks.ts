import { DAY, HOUR } from "../../base/clock";
import type { Peak } from "../../store/publish/guard";

export const PEAK_DAYS = 7;

/**
 * The peaks of the last 7 days after a publication that takes `netLoss` URLs off a sitemap of `size`, the highest
 * first. They stay as they are while the size does, so that an unchanged site writes unchanged files.
 */
export function peaksAfter(peaks: Peak[], size: number, netLoss: number, now: number): Peak[] {
  if (netLoss === 0) return peaks;
  // Whole hours bound the length of the list, however often a site publishes.
  const present = { until: Math.ceil(now / HOUR) * HOUR, size, lost: 0 };
  const recent = [...peaks.filter(({ until }) => until > now - PEAK_DAYS * DAY), present]
    .map((peak) => ({ ...peak, lost: peak.lost + netLoss }))
    .filter(({ lost }) => lost > 0)
    .sort((a, b) => b.lost - a.lost || b.until - a.until);
  // A lower peak matters only if it outlasts all higher ones.
  return recent.filter((peak, at) => recent.slice(0, at).every((higher) => higher.until < peak.until));
}
