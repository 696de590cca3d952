import { AppError, isAppError, problemOf } from "../../base/errors";
import { FAILED_RESULTS, type Result } from "../../store/submit/receipts";

export const RESULTS = {
  received: { label: "Received", tone: "success" },
  pending: { label: "Key not checked yet", tone: "info" },
  known: { label: "Already known", tone: "info" },
  passed: { label: "Test passed", tone: "success" },
  retry: { label: "Failed for now", tone: "warning" },
  refused: { label: "Refused", tone: "error" },
} as const satisfies Record<Result, unknown>;

/** An engine's response, as Mapwright reads it. */
export interface Answer {
  result: Result;
  meaning: string;
  remedy: string;
  /** Milliseconds that the engine asks us to wait. */
  wait?: number;
  /** The refusal concerns only what was sent, so the engine's other messages may go on. */
  itemOnly?: boolean;
  overQuota?: boolean;
  /** The engine refused the key, and so has dropped whatever it took as "pending". */
  keyRejected?: boolean;
}

export function isAccepted({ result }: Pick<Answer, "result">): boolean {
  return !FAILED_RESULTS.includes(result);
}

export function accepted(meaning: string, result: Result = "received"): Answer {
  return { result, meaning, remedy: "" };
}

export function later(meaning: string, wait?: number): Answer {
  return { result: "retry", meaning, remedy: "Nothing is lost: Mapwright will try again by itself.", wait };
}

/** The engine will refuse everything until somebody acts. */
export function refused(meaning: string, remedy: string): Answer {
  return { result: "refused", meaning, remedy };
}

export function refusedItem(meaning: string, remedy: string): Answer {
  return { ...refused(meaning, remedy), itemOnly: true };
}

type AnswerError = AppError & { answer: Answer };

/** Ends an attempt with this answer, from however deep in an adapter. */
export function failWith(answer: Answer): never {
  const problem = { message: answer.meaning, remedy: answer.remedy, retry: answer.result === "retry" };
  throw Object.assign(new AppError("engine-answer", problem), { answer });
}

/** The answer that an error amounts to. */
export function answerOf(error: unknown): Answer {
  if (isAppError(error, "engine-answer")) return (error as AnswerError).answer;
  const { message, remedy, retry } = problemOf(error);
  return retry ? later(message) : refused(message, remedy);
}
