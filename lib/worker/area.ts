import type { Handler } from "../jobs/handler";

/** Periodic work: it runs when the worker starts, and again `every` milliseconds after each run ends. */
export interface Tick {
  name: string;
  every: number;
  run(signal: AbortSignal): unknown;
}

/** What one part of the product gives the worker to do. */
export interface Area {
  handlers?: Handler[];
  ticks?: Tick[];
  /** Runs before any job. `signal` aborts when the worker stops. */
  start?(signal: AbortSignal): unknown;
}
