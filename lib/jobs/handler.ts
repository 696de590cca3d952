import { AppError } from "../base/errors";
import type { JobType } from "./queue";

export interface JobContext<Payload> {
  jobId: number;
  payload: Payload;
  /** Aborts when the worker stops, the job is cancelled or its site is deleted. */
  signal: AbortSignal;
  /** Whether an error now fails the job for good, even one that may pass. */
  lastAttempt: boolean;
}

/** Returned by a handler whose job should run again, which counts as no failure. */
export interface RunAgain {
  runAgainAt: number;
}

// biome-ignore lint/suspicious/noConfusingVoidType: most handlers return nothing, which only void admits.
type Outcome = Promise<RunAgain | void>;

export interface Handler {
  type: Omit<JobType<unknown>, "payload" | "merge">;
  /** While this holds, the jobs of this kind stay in the queue. */
  isSuspended?(): boolean;
  run(context: JobContext<unknown> & { siteId: number | null }): Outcome;
}

function readPayload<Payload>(type: JobType<Payload>, stored: unknown): Payload {
  const { success, data, error } = type.payload.safeParse(stored);
  if (success) return data;
  throw new AppError("unreadable-job", {}, { cause: error });
}

/** The handler of a job that belongs to a site. It may be run again after a crash, so a repeat must do no harm. */
export function handle<Payload>(
  type: JobType<Payload>,
  run: (context: JobContext<Payload> & { siteId: number }) => Outcome,
): Handler {
  return {
    type,
    run({ siteId, payload, ...context }) {
      if (siteId === null) throw new Error(`A ${type.kind} job was queued without its site.`);
      return run({ ...context, siteId, payload: readPayload(type, payload) });
    },
  };
}
