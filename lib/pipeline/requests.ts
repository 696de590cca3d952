import type { Actor } from "../activity/record";
import * as jobs from "../jobs/kinds";
import { enqueue } from "../jobs/queue";
import { restorableVersion } from "../publish/versions/restore";
import { adoptSite } from "../sites/register";
import type { Action } from "./policy";
import { assertAllowed } from "./site-state";

// A `request…` function is a button: if the policy refuses, it throws the reason. A `queue…` function follows an edit
// that is already saved, so its job waits instead. Each returns the job's id, and double clicks merge into one job.

function assertEditorMay(action: Action, siteId: number): void {
  assertAllowed(action, siteId, { trigger: "editor", approved: true });
}

/** Starts a full crawl, or resumes the unfinished one. */
export function queueCrawl(siteId: number, actor: Actor, options: { resumeOnly?: boolean } = {}): Promise<number> {
  const payload = { actor, trigger: "editor", ...options } as const;
  return enqueue({ ...jobs.crawlJob, joinsRunning: true }, { siteId, key: "", payload });
}

export async function requestCrawl(siteId: number, actor: Actor): Promise<number> {
  assertEditorMay("crawl", siteId);
  return queueCrawl(siteId, actor);
}

export function queueQuickCheck(siteId: number, paths: string[], actor: Actor): Promise<number> {
  return enqueue(jobs.quickCheckJob, {
    siteId,
    key: "",
    payload: { actor, trigger: "editor", paths, discover: false },
  });
}

export async function requestQuickCheck(siteId: number, paths: string[], actor: Actor): Promise<number> {
  assertEditorMay("crawl", siteId);
  return queueQuickCheck(siteId, paths, actor);
}

export async function requestPublish(
  siteId: number,
  actor: Actor,
  { force = false, approval }: { force?: boolean; approval?: string } = {},
): Promise<number> {
  assertEditorMay("publish", siteId);
  await adoptSite(siteId);
  const payload = { actor, trigger: "editor", automatic: false, force, approval } as const;
  // Only requests for the same preview merge, or one editor's force would apply to what another saw.
  return enqueue(jobs.publishJob, { siteId, key: approval ?? "editor", payload });
}

export async function requestRestore(siteId: number, number: number, actor: Actor): Promise<number> {
  assertEditorMay("restore", siteId);
  restorableVersion(siteId, number);
  const request = { siteId, key: String(number), payload: { number, actor } };
  return enqueue({ ...jobs.restoreJob, joinsRunning: true }, request);
}

export function queueDelivery(siteId: number, actor: Actor): Promise<number> {
  return enqueue(jobs.deliverJob, { siteId, key: "", payload: { actor, trigger: "editor" } });
}

export async function requestDelivery(siteId: number, actor: Actor): Promise<number> {
  assertEditorMay("deliver", siteId);
  return enqueue(jobs.deliverJob, { siteId, key: "", payload: { actor, trigger: "editor", followsSite: true } });
}

/** Compares the live site with the published files, and uploads nothing. */
export async function requestLiveCheck(siteId: number, actor: Actor): Promise<number> {
  assertEditorMay("verify", siteId);
  const payload = { actor, trigger: "editor", checkOnly: true, followsSite: true } as const;
  return enqueue(jobs.deliverJob, { siteId, key: "", payload });
}

export async function requestSubmit(
  siteId: number,
  actor: Actor,
  { paths, everything = false }: { paths?: string[]; everything?: boolean } = {},
): Promise<number> {
  assertEditorMay("submit", siteId);
  return enqueue(jobs.submitJob, { siteId, key: paths ? "chosen" : "", payload: { actor, paths, everything } });
}

/** Puts the key file and hub links on the site without waiting for the next publication. */
export function queueEngineFiles(siteId: number, actor: Actor): Promise<number> {
  return enqueue(jobs.engineFilesJob, { siteId, key: "", payload: { actor } });
}

export async function requestFeedback(siteId: number): Promise<number> {
  assertEditorMay("contact-engines", siteId);
  return enqueue(jobs.feedbackJob, { siteId, payload: {} });
}
