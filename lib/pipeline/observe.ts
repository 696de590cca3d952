import { isAppError, problemOf } from "../base/errors";
import { log } from "../base/log";
import type { Subject } from "../base/subjects";
import { failure, recordProblem } from "../store/statuses";
import { write } from "../store/transaction";
import type { StepContext } from "./follow";

/** Runs `work`, and stores its failure as the subject's problem. Work that was stopped has shown nothing. */
export async function recordingFailure<T>(
  { site, signal, willRetry }: Pick<StepContext, "site" | "willRetry"> & { signal?: AbortSignal },
  subject: Subject,
  work: () => Promise<T>,
): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (signal?.aborted || isAppError(error, "must-wait", "preview-outdated")) throw error;
    const problem = failure(problemOf(error), { willRetry });
    // With a full disk this fails too, and the first error is the one to tell.
    await write(() => recordProblem({ siteId: site.id, subject }, problem)).catch((cause: unknown) =>
      log.error("status.not-recorded", { siteId: site.id, subject, error: cause }),
    );
    throw error;
  }
}
