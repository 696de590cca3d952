import { MINUTE } from "../base/clock";
import { AppError } from "../base/errors";
import { formatCount } from "../base/words";
import { inspectionsPausedUntil, inspectionsSince, recordInspection } from "../store/coverage/quota";
import { write } from "../store/transaction";
import { pacificMidnight } from "./pacific-time";

/** What Google allows a property, whichever of its sites asks. */
const INSPECTION_QUOTA = { day: 2000, minute: 600 };
/** The rest is left for people. */
const AUTOMATIC_SHARE = 0.9;

export type Asker = "person" | "automatic";
type Period = keyof typeof INSPECTION_QUOTA;

function leftIn(period: Period, since: number, property: string, asker: Asker): number {
  const most = INSPECTION_QUOTA[period];
  const { all, automatic } = inspectionsSince(property, since);
  return Math.max(0, Math.min(most - all, asker === "person" ? most : most * AUTOMATIC_SHARE - automatic));
}

export function inspectionsLeft(property: string, asker: Asker): Record<Period, number> {
  const now = Date.now();
  return {
    day: inspectionsPausedUntil(property) > now ? 0 : leftIn("day", pacificMidnight(now), property, asker),
    minute: leftIn("minute", now - MINUTE, property, asker),
  };
}

export function overQuota(period: Period): AppError {
  return new AppError("inspection-quota", {
    message: `Google allows a property ${formatCount(INSPECTION_QUOTA[period])} inspections a ${period}, and they are used up.`,
    remedy: period === "day" ? "Try again after midnight, Pacific time." : "Try again in a minute.",
  });
}

/** Takes one from the quota before Google is asked, so that a crash can waste one but never overdraw. */
export function reserveInspection(property: string, asker: Asker): Promise<void> {
  return write(() => {
    const left = inspectionsLeft(property, asker);
    if (left.day === 0) throw overQuota("day");
    if (left.minute === 0) throw overQuota("minute");
    recordInspection(property, asker === "automatic");
  });
}
