import type { Actor } from "../activity/record";
import { type Cause, crawlJob, deliverJob, publishJob, quickCheckJob, submitJob } from "../jobs/kinds";
import { enqueue } from "../jobs/queue";
import { adoptSite } from "../sites/register";

// What the buttons ask of the worker. Each returns its job's id; double clicks merge into one job.

/** Starts a full crawl, or resumes the unfinished one. */
export function requestCrawl(siteId: number, actor: Actor, trigger: Cause["trigger"] = "editor"): Promise<number> {
  return enqueue({ ...crawlJob, joinsRunning: true }, { siteId, key: "", payload: { actor, trigger } });
}

export function requestQuickCheck(siteId: number, paths: string[], actor: Actor): Promise<number> {
  return enqueue(quickCheckJob, { siteId, key: "", payload: { actor, trigger: "editor", paths, discover: false } });
}

/** Publishes, then delivers and verifies. */
export async function requestPublish(siteId: number, actor: Actor, { force = false } = {}): Promise<number> {
  await adoptSite(siteId);
  return enqueue(publishJob, { siteId, key: "editor", payload: { actor, trigger: "editor", automatic: false, force } });
}

/** Delivers the live version, then verifies it. */
export function requestDelivery(siteId: number, actor: Actor): Promise<number> {
  return enqueue(deliverJob, { siteId, key: "", payload: { actor, trigger: "editor" } });
}

export function requestSubmit(
  siteId: number,
  actor: Actor,
  { paths, everything = false }: { paths?: string[]; everything?: boolean } = {},
): Promise<number> {
  return enqueue(submitJob, { siteId, key: paths ? "chosen" : "", payload: { actor, paths, everything } });
}
