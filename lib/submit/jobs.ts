import * as z from "zod";
import { defineJob, enqueue } from "../jobs/queue";
import { activeJobs } from "../jobs/status";

export const sendDueJob = defineJob({ kind: "send-due", payload: z.object({}), joinsRunning: true });
export const engineFilesJob = defineJob({ kind: "engine-files", payload: z.object({}) });
export const feedbackJob = defineJob({ kind: "engine-feedback", payload: z.object({}), joinsRunning: true });

/** Puts the key file and hub links on the site without waiting for the next publication. */
export function requestEngineFiles(siteId: number): Promise<number> {
  return enqueue(engineFilesJob, { siteId, payload: {} });
}

export function requestFeedback(siteId: number): Promise<number> {
  return enqueue(feedbackJob, { siteId, payload: {} });
}

/** Which of this site's jobs for its engines are running, or about to. */
export function engineWork(siteId: number): { busy: boolean; feedback: boolean } {
  const kinds = activeJobs(siteId).flatMap(({ kind, runAt }) => (runAt <= Date.now() ? [kind] : []));
  const busy = [sendDueJob, engineFilesJob, feedbackJob].some(({ kind }) => kinds.includes(kind));
  return { busy, feedback: kinds.includes(feedbackJob.kind) };
}
