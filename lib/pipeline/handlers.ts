import { type Actor, SCHEDULE } from "../activity/record";
import { SECOND } from "../base/clock";
import { AppError, isAppError } from "../base/errors";
import { beginCrawl, isUnfinished } from "../crawl/crawls";
import { followSiteHost } from "../deliver/served";
import { queuePluginStatus } from "../deliver/wordpress/status-queue";
import { type Handler, handle, type RunAgain } from "../jobs/handler";
import * as jobs from "../jobs/kinds";
import { withLock } from "../jobs/lock";
import { enqueueWithin, type JobType } from "../jobs/queue";
import { confirmWithdrawals, judgeWithdrawn } from "../pages/withdrawals";
import { previewSite } from "../publish/publish";
import { restoreVersion } from "../publish/versions/restore";
import { crawlLock, untilDeleted } from "../sites/delete";
import { getSite } from "../sites/site";
import { latestCrawl } from "../store/crawl/crawls";
import { isSiteGone } from "../store/site-deletion";
import { write } from "../store/transaction";
import { refreshFeedback } from "../submit/feedback/sitemaps";
import { sendDue } from "../submit/submit";
import { coverageStep } from "./coverage";
import { crawlStep } from "./crawl-step";
import { quickCrawlsFor } from "./crawling";
import { queueReaddress } from "./file-addresses";
import type { StepContext } from "./follow";
import { monitorStep } from "./monitoring";
import type { Action, Request } from "./policy";
import { followInWorker } from "./queued-steps";
import { isAllowed, isSuspendedNow } from "./site-state";
import { deliverStep, publishStep, refreshStep, verifyStep } from "./steps";
import { prepareAndSubmit, prepareFiles } from "./submit";

/** How long the worker leaves a site to a crawl that the command line is running. */
const LOCKED_WAIT = 10 * SECOND;

/** The part of a job's payload that says who asked. */
interface Origin {
  actor?: Actor;
  trigger?: jobs.Trigger;
  automatic?: boolean;
}

/** A job that stores no trigger is treated as an editor's: whatever queued it has already asked the policy. */
function requestOf({ actor, trigger = "editor", automatic }: Origin): Request {
  return { trigger, byPerson: Boolean(actor?.id), approved: automatic === false };
}

/** A handler that obeys the policy: it waits out the pause after a restore, drops what is refused, and stops on deletion. */
function handleAction<Payload extends object>(
  type: JobType<Payload>,
  action: Action,
  // biome-ignore lint/suspicious/noConfusingVoidType: most handlers return nothing, which only void admits.
  run: (context: StepContext, payload: Payload) => Promise<RunAgain | void>,
): Handler {
  const handler = handle(type, async ({ siteId, payload, signal: jobSignal, lastAttempt }) => {
    const origin: Origin = payload;
    const request = requestOf(origin);
    if (!isAllowed(action, siteId, request)) return;
    const context = { site: getSite(siteId), actor: origin.actor ?? SCHEDULE, request, willRetry: !lastAttempt };
    try {
      return await untilDeleted(siteId, (signal) => run({ ...context, signal }, payload), jobSignal);
    } catch (error) {
      if (!isSiteGone(siteId)) throw error;
      return undefined;
    } finally {
      await queuePluginStatus(siteId);
    }
  });
  return { ...handler, isSuspended: () => isSuspendedNow(action) };
}

const crawl = handleAction(jobs.crawlJob, "crawl", async (context, { resumeOnly }) => {
  const { site } = context;
  const crawlAndFollow = async (): Promise<RunAgain | undefined> => {
    if (resumeOnly && !isUnfinished(latestCrawl(site.id))) return undefined;
    const outcome = await crawlStep(context, await beginCrawl(site, { kind: "full" }));
    await followInWorker(outcome, context);
    return outcome.resumeAt ? { runAgainAt: outcome.resumeAt } : undefined;
  };
  return withLock(crawlLock(site.id), crawlAndFollow, { wait: false }).catch((error: unknown) => {
    if (isAppError(error, "locked")) return { runAgainAt: Date.now() + LOCKED_WAIT };
    throw error;
  });
});

/** The pages that a check found closed leave the live files, even if its other findings have to wait. */
function queueWithdrawals({ site, actor }: StepContext, crawlId: number): Promise<void> {
  return write(() => {
    const payload = { actor, trigger: "withdrawal", paths: confirmWithdrawals(site, crawlId) } as const;
    if (payload.paths.length > 0) enqueueWithin(jobs.withdrawJob, { siteId: site.id, key: "", payload });
  });
}

const quickCheck = handleAction(jobs.quickCheckJob, "crawl", async (context, { paths, discover }) => {
  for (const crawlId of await quickCrawlsFor(context.site, { paths, discover })) {
    const outcome = await crawlStep(context, crawlId);
    if (outcome.resumeAt) return { runAgainAt: outcome.resumeAt };
    if (outcome.problem) throw new AppError(outcome.problem.kind, outcome.problem);
    await queueWithdrawals(context, crawlId);
    await followInWorker(outcome, context);
  }
  return undefined;
});

export const previewHandler: Handler = handleAction(jobs.previewJob, "preview", ({ site }) => previewSite(site));

export const PIPELINE_HANDLERS: Handler[] = [
  crawl,
  quickCheck,
  previewHandler,
  handleAction(jobs.monitorJob, "crawl", monitorStep),
  handleAction(jobs.publishJob, "publish", async (context, { force, approval }) => {
    await followInWorker(await publishStep(context, { force, approval }), context);
  }),
  handleAction(jobs.restoreJob, "restore", async (context, { number }) => {
    await restoreVersion(context.site, number, context.actor);
    await followInWorker({ step: "restore", result: "done" }, context);
  }),
  handleAction(jobs.withdrawJob, "refresh", async (context, { paths }) => {
    await judgeWithdrawn(context.site, paths);
    await followInWorker(await refreshStep(context), context);
  }),
  handleAction(jobs.readdressJob, "refresh", async (context) => followInWorker(await refreshStep(context), context)),
  handleAction(jobs.deliverJob, "deliver", async (context, { checkOnly, followsSite }) => {
    await followInWorker(await (checkOnly ? verifyStep : deliverStep)(context), context);
    // Only when a person asks, since an administrator may have chosen Mapwright's address with a snippet in place.
    if (followsSite && (await followSiteHost(context.site, context.actor))) await queueReaddress(context.site.id);
  }),
  handleAction(
    jobs.engineFilesJob,
    "refresh",
    async ({ site, actor, signal }) => void (await prepareFiles(site, actor, signal)),
  ),
  handleAction(jobs.submitJob, "submit", async ({ site, signal, willRetry }, payload) => {
    await prepareAndSubmit(site, { ...payload, signal, willRetry });
  }),
  handleAction(jobs.sendDueJob, "submit", async ({ site, signal }) => void (await sendDue(site, { signal }))),
  handleAction(jobs.feedbackJob, "contact-engines", ({ site, signal }) => refreshFeedback(site, signal)),
  handleAction(jobs.coverageJob, "contact-engines", ({ site, signal }) => coverageStep(site, signal)),
];
