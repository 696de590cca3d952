import type { Handler } from "../../jobs/handler";

/** Periodic work: it runs when the worker starts, and again `every` milliseconds after each run ends. */
export interface PeriodicTask {
  name: string;
  every: number;
  /** The wait before the first run. */
  delay?: number;
  run(signal: AbortSignal): unknown;
}

/** What one part of the product gives the worker to do. */
export interface Tasks {
  handlers?: Handler[];
  periodic?: PeriodicTask[];
  /** Runs before any job. `signal` aborts when the worker stops. */
  start?(signal: AbortSignal): unknown;
}
