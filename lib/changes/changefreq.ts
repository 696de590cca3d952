import { DAY, HOUR } from "../base/clock";

const FEWEST_CHANGES = 3;

// Each limit lies between two steps, so that a page edited about weekly is not called daily.
const STEPS: [below: number, changefreq: string][] = [
  [5 * HOUR, "hourly"],
  [3 * DAY, "daily"],
  [15 * DAY, "weekly"],
  [105 * DAY, "monthly"],
];

/** How often a page changes, from the times at which changes were seen. Fewer than three say nothing. */
export function measureChangefreq(times: number[]): string | null {
  if (times.length < FEWEST_CHANGES) return null;
  const meanGap = (Math.max(...times) - Math.min(...times)) / (times.length - 1);
  return STEPS.find(([below]) => meanGap < below)?.[1] ?? "yearly";
}
