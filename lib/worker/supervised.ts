import { setMaxListeners } from "node:events";
import { SECOND } from "../base/clock";

/** How often a child tells the launcher that it is not stuck. */
export const PULSE = 5 * SECOND;
/** How long a child has to finish up. */
export const GRACE = 5 * SECOND;

function tell(message: "ready" | "pulse"): void {
  // The callback swallows the error of a channel that has just closed.
  if (process.connected) process.send?.(message, undefined, undefined, () => {});
}

/** A child's side of supervision. `signal` aborts when it should stop, which includes the launcher's death. */
export function supervised(): { signal: AbortSignal; ready(): void } {
  const stopping = new AbortController();
  // Every periodic task listens, which Node would take for a leak.
  setMaxListeners(0, stopping.signal);
  const stop = (): void => {
    stopping.abort();
    setTimeout(() => process.exit(1), GRACE).unref();
  };
  for (const event of ["SIGINT", "SIGTERM", "SIGHUP", "disconnect"]) process.on(event, stop);
  // The log may be a file on a disk that is full.
  process.stderr.on("error", () => {});
  // The launcher died while this process was loading.
  if (process.connected === false) process.exit(1);
  setInterval(() => tell("pulse"), PULSE).unref();
  return { signal: stopping.signal, ready: () => tell("ready") };
}
