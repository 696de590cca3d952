import { engineFilesJob, feedbackJob, sendDueJob } from "../jobs/kinds";
import { activeJobs } from "../jobs/status";

/** Which of this site's jobs for its engines are running, or about to. */
export function engineWork(siteId: number): { busy: boolean; feedback: boolean } {
  const kinds = activeJobs(siteId).flatMap(({ kind, runAt }) => (runAt <= Date.now() ? [kind] : []));
  const busy = [sendDueJob, engineFilesJob, feedbackJob].some(({ kind }) => kinds.includes(kind));
  return { busy, feedback: kinds.includes(feedbackJob.kind) };
}
