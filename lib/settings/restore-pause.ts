import * as z from "zod";
import { RESTORE_PAUSE_KEY } from "../store/backups";
import { defineSetting } from "./app-settings";

/** Set by a restore, and cleared when an administrator resumes. Holds the time at which the backup was made. */
export const restorePause = defineSetting(
  RESTORE_PAUSE_KEY,
  z.object({ backupAt: z.number() }).nullable().default(null),
);

/** A restored backup is out of date, so nothing may act on the live sites until an administrator has reviewed it. */
export function isPausedAfterRestore(): boolean {
  return restorePause.get() !== null;
}
