import * as z from "zod";
import { isFuture } from "../base/clock";
import { RESTORE_PAUSE_KEY } from "../store/backups";
import { defineSetting } from "./app-settings";

/** Set by a restore, and cleared when an administrator resumes. Holds the time at which the backup was made. */
export const restorePause = defineSetting(
  RESTORE_PAUSE_KEY,
  z.object({ backupAt: z.number() }).nullable().default(null),
);

/** From the time of the last backup that was restored until Mapwright was resumed. Nothing is known of what happened then. */
const gap = defineSetting("restore-gap", z.object({ from: z.number(), to: z.number() }).optional());

/** One that ends in the future came from a clock that ran ahead, and is ignored. */
export function restoreGap(): { from: number; to: number } {
  const stored = gap.get();
  return stored && !isFuture(stored.to) ? stored : { from: 0, to: 0 };
}

export async function endRestorePause(backupAt: number): Promise<void> {
  await gap.set({ from: backupAt, to: Date.now() });
  await restorePause.set(null);
}

/** A restored backup is out of date, so nothing may act on the live sites until an administrator has reviewed it. */
export function isPausedAfterRestore(): boolean {
  return restorePause.get() !== null;
}
