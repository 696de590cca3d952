import { HOUR, MINUTE } from "../../base/clock";
import type { Answer } from "../adapters/answers";
import type { Engine } from "../engines/lookup";

const LONGEST_PAUSE = 6 * HOUR;
/** About three days of trying. */
const MOST_FAILURES = 20;

type RetryState = Pick<Engine, "failures" | "failure" | "retryAt" | "notBefore">;

/** When to try an engine again, after a failure that concerns all its messages. */
export function afterFailure(failuresBefore: number, { result, meaning: message, remedy, wait }: Answer): RetryState {
  const now = Date.now();
  const failures = failuresBefore + 1;
  const notBefore = wait ? now + wait : null;
  if (result === "refused") return { failures, notBefore, retryAt: null, failure: { message, remedy, refused: true } };
  if (failures >= MOST_FAILURES) {
    const stopped =
      "It has failed for days, so Mapwright has stopped trying. Nothing is lost: press Submit to try again.";
    return { failures, notBefore, retryAt: null, failure: { message, remedy: stopped, refused: true } };
  }
  // The first retry follows Retry-After alone. Later pauses grow, however short a wait the engine asks for.
  const pause = failures === 1 && wait ? 0 : Math.min(MINUTE * 2 ** failuresBefore, LONGEST_PAUSE);
  const retryAt = now + Math.max(pause, wait ?? 0);
  return { failures, notBefore, retryAt, failure: { message, remedy, refused: false } };
}
