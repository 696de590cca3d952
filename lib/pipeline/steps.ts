import { recordAttempt } from "../alerts/attempts";
import { callHeartbeat, readScheduleSecrets } from "../alerts/webhooks";
import { AppError, isAppError, problemOf } from "../base/errors";
import type { Subject } from "../base/subjects";
import { deliverSite } from "../deliver/deliver";
import type { DeliveryState } from "../deliver/state";
import { verifySite } from "../deliver/verify";
import { hasBlockedStylesheet } from "../publish/files/styling";
import { type Publication, previewIsCurrent, previewSite, publishSite } from "../publish/publish";
import { refreshLive } from "../publish/refresh";
import { reloadSite } from "../sites/site";
import { needsAttention } from "../status/attention";
import { hasUnpublishedChanges, reasonToWait } from "../status/publishing";
import { endProblem, recordProblem, recordSuccess } from "../store/statuses";
import { write } from "../store/transaction";
import { checkEngineSetups } from "../submit/engines/status";
import type { CrawlResult } from "./crawl-step";
import { queueReaddress } from "./file-addresses";
import type { StepContext, StepRunners } from "./follow";
import { recordUpToDate } from "./missed-runs";
import { recordingFailure } from "./observe";
import { needsApproval, type Outcome } from "./policy";
import { siteState } from "./site-state";

/** A step's outcome, with the details that its caller may report. */
export type StepResult =
  | CrawlResult
  | (Outcome & { step: "publish"; publication?: Publication })
  | (Outcome & { step: "deliver"; error?: unknown })
  | (Outcome & { step: "refresh" | "restore" | "preview" | "verify" | "check-engine-files" });

function recordPublished(siteId: number): void {
  recordSuccess({ siteId, subject: "publish" });
  // A publication does all that these two do.
  endProblem({ siteId, subject: "refresh" });
  endProblem({ siteId, subject: "preview" });
  recordUpToDate(siteId);
}

export async function publishStep(
  context: StepContext,
  { force = false, approval }: { force?: boolean; approval?: string } = {},
): Promise<StepResult> {
  const { site, actor, request } = context;
  const assertApproved = async (): Promise<void> => {
    if (!needsApproval(siteState(site.id), request)) return;
    throw new AppError("must-wait");
  };
  try {
    await assertApproved();
    // Asked again under the publishing lock, which a restore may have taken first.
    const publication = await recordingFailure(context, "publish", () =>
      publishSite(site, { actor, force, approval, beforeLive: assertApproved }),
    );
    if (publication.outcome !== "held") await write(() => recordPublished(site.id));
    return { step: "publish", result: publication.outcome, publication };
  } catch (error) {
    if (isAppError(error, "must-wait")) return { step: "publish", result: "needs-approval" };
    throw error;
  }
}

export async function refreshStep(context: StepContext): Promise<StepResult> {
  const { site, actor } = context;
  await recordingFailure(context, "refresh", () => refreshLive(site, actor));
  await write(() => endProblem({ siteId: site.id, subject: "refresh" }));
  return { step: "refresh", result: "done" };
}

const WAITING = {
  first: "The first publication is waiting for an editor.",
  restored: "Changes are waiting: automatic publishing has been paused since a version was restored.",
  chosen: "Changes are waiting for an editor to publish them.",
};

async function previewStep(context: StepContext): Promise<StepResult> {
  if (!previewIsCurrent(context.site)) await recordingFailure(context, "preview", () => previewSite(context.site));
  const site = reloadSite(context.site);
  const hasChanges = hasUnpublishedChanges(site);
  const cause = reasonToWait(site) ?? "chosen";
  const waiting = {
    cause,
    level: "warning",
    message: WAITING[cause],
    remedy: "Look at the preview, then publish.",
  } as const;
  await write(() => {
    endProblem({ siteId: site.id, subject: "preview" });
    if (hasChanges) recordProblem({ siteId: site.id, subject: "approval" }, waiting);
    else recordUpToDate(site.id);
  });
  return { step: "preview", result: hasChanges ? "changes" : "no-changes" };
}

/** A failure is an outcome, since verification follows it too. `throwDeliveryError` raises it afterwards. */
export async function deliverStep({ site, signal, willRetry }: StepContext): Promise<StepResult> {
  try {
    await deliverSite(site, { signal, willRetry });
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

export async function verifyStep({ site, signal }: StepContext): Promise<StepResult> {
  const result = verifyResult(await verifySite(site, { signal }));
  await checkEngineSetups(site);
  if (hasBlockedStylesheet(reloadSite(site))) await queueReaddress(site.id);
  return { step: "verify", result };
}

/** The subjects that stand between a site's pages and its live files. */
const HEARTBEAT_SUBJECTS: Subject[] = ["crawl", "publish", "refresh", "held", "delivery", "live"];

/** Tells whoever watches this server that a run ended well. A monitor that is down does not fail the run. */
async function heartbeatStep({ site }: StepContext): Promise<void> {
  const { heartbeat } = readScheduleSecrets(site.id);
  if (!heartbeat) return;
  const errors = needsAttention(site).filter(({ level }) => level === "error");
  if (errors.some(({ subject }) => HEARTBEAT_SUBJECTS.includes(subject))) return;
  const problem = await callHeartbeat(heartbeat).then(() => undefined, problemOf);
  await recordAttempt({ siteId: site.id, subject: "heartbeat" }, problem);
}

/** The steps as they are done at once, in this process. */
export const DIRECT_STEPS: StepRunners<StepResult> = {
  refresh: refreshStep,
  preview: previewStep,
  deliver: deliverStep,
  verify: verifyStep,
  heartbeat: heartbeatStep,
};
