import { setTimeout as sleep } from "node:timers/promises";
import { HOUR, SECOND } from "../base/clock";
import { log } from "../base/log";
import { reclaimLeases } from "../jobs/leases";
import { withLock } from "../jobs/lock";
import { pruneJobs } from "../jobs/queue";
import { JobRunner } from "../jobs/runner";
import { WORKER_LOCK, workerHeartbeat } from "../jobs/status";
import type { PeriodicTask, Tasks } from "./tasks/tasks";

const PAUSE_AFTER_ERROR = 5 * SECOND;

async function repeat({ name, every, delay, run }: PeriodicTask, signal: AbortSignal): Promise<void> {
  if (delay) await sleep(delay, undefined, { signal }).catch(() => {});
  while (!signal.aborted) {
    let pause = every;
    try {
      await run(signal);
    } catch (error) {
      if (!signal.aborted) log.error("tick.failed", { name, error });
      pause = Math.max(every, PAUSE_AFTER_ERROR);
    }
    await sleep(pause, undefined, { signal }).catch(() => {});
  }
}

async function startUp(group: Tasks, signal: AbortSignal): Promise<void> {
  try {
    await group.start?.(signal);
  } catch (error) {
    log.error("start-up.failed", { error });
  }
}

/** Does the tasks until `signal` aborts. While another worker has the data folder, it stands by. */
export function work(groups: Tasks[], signal: AbortSignal, onReady: () => void): Promise<void> {
  const runner = new JobRunner(groups.flatMap((group) => group.handlers ?? []));
  const beat = async (): Promise<void> => {
    await runner.heartbeat();
    await workerHeartbeat.set(Date.now());
  };
  const periodic: PeriodicTask[] = [
    { name: "jobs", every: 200, run: () => runner.poll() },
    { name: "heartbeat", every: 10 * SECOND, run: beat },
    { name: "prune-jobs", every: HOUR, run: pruneJobs },
    ...groups.flatMap((group) => group.periodic ?? []),
  ];
  const run = async (): Promise<void> => {
    // Holding the lock proves that whoever held these leases is gone.
    // On a full disk both fail. The heartbeat then does them later, and the dashboard can serve the files meanwhile.
    await startUp({ start: () => reclaimLeases(Number.MAX_SAFE_INTEGER).then(beat) }, signal);
    for (const group of groups) await startUp(group, signal);
    onReady();
    await Promise.all(periodic.map((task) => repeat(task, signal)));
    await runner.stop();
  };
  return withLock(WORKER_LOCK, run, { signal, onWait: onReady });
}
