import { callHeartbeat, readScheduleSecrets } from "../alerts/webhooks";
import { AppError, isAppError } from "../base/errors";
import { log } from "../base/log";
import { deliverSite } from "../deliver/deliver";
import type { DeliveryState } from "../deliver/state";
import { verifySite } from "../deliver/verify";
import { type Publication, previewIsCurrent, previewSite, publishSite } from "../publish/publish";
import { refreshLive } from "../publish/refresh";
import { reloadSite } from "../sites/site";
import { hasUnpublishedChanges } from "../status/publishing";
import { markUpToDate, markWaiting } from "../store/schedules";
import type { CrawlResult } from "./crawl-step";
import type { StepContext, StepRunners } from "./follow";
import { needsApproval, type Outcome } from "./policy";
import { siteState } from "./site-state";

/** A step's outcome, with the details that its caller may report. */
export type StepResult =
  | CrawlResult
  | (Outcome & { step: "publish"; publication?: Publication })
  | (Outcome & { step: "deliver"; error?: unknown })
  | (Outcome & { step: "refresh" | "restore" | "preview" | "verify" | "check-engine-files" });

export async function publishStep({ site, actor, request }: StepContext, { force = false } = {}): Promise<StepResult> {
  const assertApproved = async (): Promise<void> => {
    if (!needsApproval(siteState(site.id), request)) return;
    throw new AppError("must-wait");
  };
  try {
    await assertApproved();
    // Asked again under the publishing lock, which a restore may have taken first.
    const publication = await publishSite(site, { actor, force, beforeLive: assertApproved });
    if (publication.outcome !== "held") await markUpToDate(site.id);
    return { step: "publish", result: publication.outcome, publication };
  } catch (error) {
    if (isAppError(error, "must-wait")) return { step: "publish", result: "needs-approval" };
    throw error;
  }
}

export async function refreshStep({ site, actor }: StepContext): Promise<StepResult> {
  await refreshLive(site, actor);
  return { step: "refresh", result: "done" };
}

async function previewStep({ site }: StepContext): Promise<StepResult> {
  if (!previewIsCurrent(site)) await previewSite(site);
  const hasChanges = hasUnpublishedChanges(reloadSite(site));
  await (hasChanges ? markWaiting(site.id) : markUpToDate(site.id));
  return { step: "preview", result: hasChanges ? "changes" : "no-changes" };
}

/** A failure is an outcome, since verification follows it too. `throwDeliveryError` raises it afterwards. */
export async function deliverStep({ site, signal }: StepContext): Promise<StepResult> {
  try {
    await deliverSite(site, { signal });
    return { step: "deliver", result: "done" };
  } catch (error) {
    signal.throwIfAborted();
    return { step: "deliver", result: "failed", error };
  }
}

export function throwDeliveryError(results: StepResult[]): void {
  for (const outcome of results) if (outcome.step === "deliver" && outcome.result === "failed") throw outcome.error;
}

function verifyResult({ status, problem }: DeliveryState): (Outcome & { step: "verify" })["result"] {
  if (problem) return "delivery-failed";
  return status === "live" || status === "unpublished" ? status : "not-live";
}

async function verifyStep({ site, signal }: StepContext): Promise<StepResult> {
  return { step: "verify", result: verifyResult(await verifySite(site, { signal })) };
}

/** Tells whoever watches this server that a run got to its end. A monitor that is down does not fail the run. */
async function heartbeatStep({ site }: StepContext): Promise<void> {
  try {
    const { heartbeat } = readScheduleSecrets(site.id);
    if (heartbeat) await callHeartbeat(heartbeat);
  } catch (error) {
    log.warn("heartbeat.failed", { siteId: site.id, error });
  }
}

/** The steps as they are done at once, in this process. */
export const DIRECT_STEPS: StepRunners<StepResult> = {
  refresh: refreshStep,
  preview: previewStep,
  deliver: deliverStep,
  verify: verifyStep,
  heartbeat: heartbeatStep,
};
