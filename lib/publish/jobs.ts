import { MINUTE } from "../base/clock";
import type { NamedProblem } from "../base/errors";
import { previewJob } from "../jobs/kinds";
import { enqueue } from "../jobs/queue";
import { activeJobs, lastFinishedJob } from "../jobs/status";
import type { Site } from "../sites/site";
import { isFullCrawlRunning } from "../store/publish/site-facts";
import { draftVersion, liveNumber } from "../store/publish/versions";
import { previewIsCurrent } from "./publish";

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
  if (isFullCrawlRunning(site.id) && (liveNumber(site.id) > 0 || draftVersion(site.id))) return { state: "crawling" };
  const last = lastFinishedJob(site.id, previewJob);
  if (last?.problem && (last.finishedAt ?? 0) > Date.now() - MINUTE) return { state: "failed", problem: last.problem };
  await requestPreview(site.id);
  return { state: "building" };
}
