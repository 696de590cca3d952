import { HOUR } from "../base/clock";
import type { NamedProblem } from "../base/errors";
import { failure, recordProblem, recordSuccess, type StatusKey, statusOf } from "../store/statuses";
import { write } from "../store/transaction";

const LONGEST_PAUSE = HOUR;

/** Stores how a message through a channel went. Each pause is as long as the channel has been failing, up to an hour. */
export function recordAttempt(channel: StatusKey, problem?: NamedProblem): Promise<void> {
  return write(() => {
    if (!problem) return recordSuccess(channel);
    const now = Date.now();
    const before = statusOf(channel);
    const failingFor = before.problem ? now - (before.since ?? now) : 0;
    const retryAt = problem.retry ? now + Math.min(failingFor, LONGEST_PAUSE) : undefined;
    const mayPass = problem.retry && failingFor < LONGEST_PAUSE;
    recordProblem(channel, { ...failure(problem), level: mayPass ? "warning" : "error", retryAt });
  });
}

/** Whether a message that has waited since `dueSince` may go now. After a refusal, only newer news gets one try. */
export function mayAttempt(channel: StatusKey, dueSince: number): boolean {
  const { problem, observedAt } = statusOf(channel);
  if (!problem) return true;
  return problem.retryAt === undefined ? dueSince > (observedAt ?? 0) : problem.retryAt <= Date.now();
}
