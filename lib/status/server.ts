// What is wrong with the installation as a whole, as opposed to one site.
import * as z from "zod";
import { isClockUnset } from "../base/clock";
import { namedProblem, type Problem } from "../base/errors";
import { diskProblem } from "../files/disk";
import { workerIsAlive } from "../jobs/status";
import { defineSetting } from "../settings/app-settings";
import { isKnownDamaged } from "../store/database/damage";

const NO_WORKER: Problem = {
  message: "No worker is running, so nothing is being crawled, published or submitted.",
  remedy: "Work that you ask for will wait. If this lasts more than a minute, restart Mapwright and look in its log.",
};

const CLOCK_UNSET: Problem = {
  message: "The server's clock is years behind, so scheduled work waits.",
  remedy: "Set the clock, and work goes on by itself.",
};

const BACKUP_FAILED: Problem = {
  message: "The daily backup failed.",
  remedy: "An administrator can see why on the System screen. It is tried again every ten minutes.",
};

/** Why the last daily backup failed, until one succeeds. */
export const backupFailure = defineSetting("backup-failure", z.string().nullable().default(null));

/** What is wrong with the data folder or the clock. Only the gravest, since it is usually the cause of the others. */
export function machineProblem(): Problem | undefined {
  if (isKnownDamaged()) return namedProblem("damaged-database");
  if (isClockUnset()) return CLOCK_UNSET;
  return diskProblem() ?? (backupFailure.get() ? BACKUP_FAILED : undefined);
}

/** What every screen says. On a full disk the worker only seems to have stopped, as it can't record that it is alive. */
export function serverProblem(): Problem | undefined {
  const problem = machineProblem();
  return (problem === undefined || problem === BACKUP_FAILED) && !workerIsAlive() ? NO_WORKER : problem;
}
