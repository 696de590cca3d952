import { log } from "../base/log";
import { workerIsAlive } from "./status";

export interface Readiness {
  status: "ok" | "failing";
  database: boolean;
  worker: boolean;
}

/** What /healthz answers. It is public, so it tells nothing about sites or causes. */
export function readiness(): Readiness {
  try {
    const worker = workerIsAlive();
    return { status: worker ? "ok" : "failing", database: true, worker };
  } catch (error) {
    log.error("health.failed", { error });
    return { status: "failing", database: false, worker: false };
  }
}
