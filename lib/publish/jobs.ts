import * as z from "zod";
import type { Actor } from "../activity/record";
import { actorSchema } from "../activity/record";
import { MINUTE } from "../base/clock";
import type { NamedProblem } from "../base/errors";
import { defineJob, enqueue } from "../jobs/queue";
import { activeJobs, lastFinishedJob } from "../jobs/status";
import type { Site } from "../sites/site";
import { sql } from "../store/database/sql";
import { previewIsCurrent } from "./publish";
import { draftVersion, liveNumber } from "./versions/records";
import { restorableVersion } from "./versions/restore";

export const previewJob = defineJob({ kind: "preview", payload: z.object({}), attempts: 1 });

export const restoreJob = defineJob({
  kind: "restore",
  payload: z.object({ number: z.int(), actor: actorSchema }),
  attempts: 1,
});

export type PreviewState = { state: "current" | "building" | "crawling" } | { state: "failed"; problem: NamedProblem };

export function isActive(siteId: number, job: { kind: string }): boolean {
  return activeJobs(siteId).some(({ kind }) => kind === job.kind);
}

export function requestPreview(siteId: number): Promise<number> {
  return enqueue(previewJob, { siteId, payload: {} });
}

/** Has the worker bring the draft up to date if it is not, since a big one takes too long for a request. */
export async function ensurePreview(site: Site): Promise<PreviewState> {
  if (isActive(site.id, previewJob)) return { state: "building" };
  if (previewIsCurrent(site)) return { state: "current" };
  // A crawl would put each new draft out of date as soon as it was made.
  const crawling = sql("SELECT 1 FROM Crawl WHERE siteId = ? AND kind = 'full' AND state = 'running'").get(site.id);
  if (crawling && (liveNumber(site.id) > 0 || draftVersion(site.id))) return { state: "crawling" };
  const last = lastFinishedJob(site.id, previewJob);
  if (last?.problem && (last.finishedAt ?? 0) > Date.now() - MINUTE) return { state: "failed", problem: last.problem };
  await requestPreview(site.id);
  return { state: "building" };
}

export function requestRestore(siteId: number, number: number, actor: Actor): Promise<number> {
  restorableVersion(siteId, number);
  return enqueue({ ...restoreJob, joinsRunning: true }, { siteId, key: String(number), payload: { number, actor } });
}
