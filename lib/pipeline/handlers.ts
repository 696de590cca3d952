import { recordActivity } from "../activity/record";
import { callHeartbeat, readCycleSecrets } from "../alerts/webhooks";
import { DAY, HOUR, SECOND } from "../base/clock";
import { AppError, isAppError, type NamedProblem, problemOf } from "../base/errors";
import { log } from "../base/log";
import { plural } from "../base/words";
import { beginCrawl, getCrawl } from "../crawl/crawls";
import { runCrawl } from "../crawl/run";
import { deliverSite } from "../deliver/deliver";
import { deliveryState } from "../deliver/state";
import { verifySite } from "../deliver/verify";
import { type Handler, handle } from "../jobs/handler";
import { type Cause, crawlJob, deliverJob, isUnattended, publishJob, quickCheckJob, submitJob } from "../jobs/kinds";
import { withLock } from "../jobs/lock";
import { enqueue } from "../jobs/queue";
import { crawlLock } from "../sites/delete";
import { isAdopted } from "../sites/register";
import { getSite, type Site } from "../sites/site";
import { publishedAt } from "../status/publishing";
import { quickCrawlsFor } from "./crawling";
import { publishIfAllowed, publishNow } from "./publishing";
import { requestSubmit } from "./requests";
import { prepareAndSubmit } from "./submit";

/** How long the worker leaves a site to a crawl that the command line is running. */
const LOCKED_WAIT = 10 * SECOND;

function isCalledOff(site: Site, { actor, trigger }: Cause): boolean {
  return site.paused && trigger !== "editor" && actor.id === null;
}

/** An editor who is watching wants the answer now; otherwise a passing fault is worth a few more tries. */
function crawlFailure(problem: NamedProblem, { trigger }: Cause): AppError {
  return new AppError(problem.kind, { ...problem, retry: problem.retry && trigger !== "editor" });
}

async function afterCrawl(siteId: number, { actor, trigger }: Cause): Promise<void> {
  if (getSite(siteId).paused || !isAdopted(siteId)) return;
  await enqueue(publishJob, { siteId, key: "automatic", payload: { actor, trigger, automatic: true, force: false } });
}

const crawl = handle(crawlJob, async ({ siteId, payload, signal }) => {
  const site = getSite(siteId);
  if (isCalledOff(site, payload)) return;
  const run = async (): Promise<{ runAgainAt: number } | undefined> => {
    const crawlId = await beginCrawl(site, { kind: "full" });
    const outcome = await runCrawl(site, crawlId, { signal });
    if (outcome.state === "failed") throw crawlFailure(outcome.problem, payload);
    if (outcome.state === "paused") return outcome.resumeAt ? { runAgainAt: outcome.resumeAt } : undefined;
    const { cutShortBy, fetched } = getCrawl(crawlId);
    if (cutShortBy === "stopped") return undefined;
    await afterCrawl(siteId, payload);
    await recordActivity({
      siteId,
      actor: payload.actor,
      kind: "crawl",
      summary: `Crawled ${plural(fetched, "URL")}.`,
    });
    return undefined;
  };
  return withLock(crawlLock(siteId), run, { wait: false }).catch((error: unknown) => {
    if (isAppError(error, "locked")) return { runAgainAt: Date.now() + LOCKED_WAIT };
    throw error;
  });
});

const quickCheck = handle(quickCheckJob, async ({ siteId, payload, signal }) => {
  const site = getSite(siteId);
  if (isCalledOff(site, payload)) return;
  for (const crawlId of await quickCrawlsFor(site, { paths: payload.paths, discover: payload.discover })) {
    const outcome = await runCrawl(site, crawlId, { signal });
    if (outcome.state === "paused" && outcome.resumeAt) return { runAgainAt: outcome.resumeAt };
    if (outcome.state !== "finished" && outcome.problem) throw crawlFailure(outcome.problem, payload);
  }
  return afterCrawl(siteId, payload);
});

/** Tells whoever watches this server that a cycle got to its end. A monitor that is down is no fault of the cycle's. */
export async function reportCycle(siteId: number): Promise<void> {
  try {
    const { heartbeat } = readCycleSecrets(siteId);
    if (heartbeat) await callHeartbeat(heartbeat);
  } catch (error) {
    log.warn("heartbeat.failed", { siteId, error });
  }
}

const publish = handle(publishJob, async ({ siteId, payload: { actor, trigger, automatic, force } }) => {
  const site = getSite(siteId);
  if (automatic && site.paused) return;
  await (automatic ? publishIfAllowed(site, actor) : publishNow(site, { actor, force }));
  const { kind, verifiedVersion } = deliveryState(site);
  // The news check comes every few minutes, and mostly finds nothing.
  const nothingNew = kind !== "own" && verifiedVersion === getSite(siteId).liveVersion;
  if (nothingNew && trigger === "news") return;
  await enqueue(deliverJob, { siteId, key: "", payload: { actor, trigger } });
});

/** Looks again at files that are not live yet: soon at first, then less often, and after a day only daily. */
async function lookAgainLater(site: Site, { actor }: Cause): Promise<void> {
  const age = Date.now() - (publishedAt(site) ?? 0);
  if (age > DAY || site.paused) return;
  const runAt = Date.now() + Math.min(Math.max(age / 2, 15 * SECOND), 2 * HOUR);
  await enqueue(deliverJob, { siteId: site.id, key: "", runAt, payload: { actor, trigger: "recheck" } });
}

const deliver = handle(deliverJob, async ({ siteId, payload, signal, lastAttempt }) => {
  const site = getSite(siteId);
  try {
    await deliverSite(site, { signal });
  } catch (error) {
    // Before giving up, see what the failure has left on the site.
    if (!signal.aborted && (lastAttempt || !problemOf(error).retry)) await verifySite(site, { signal });
    throw error;
  }
  const { status } = await verifySite(site, { signal });
  if (status !== "live" && status !== "unpublished") await lookAgainLater(site, payload);
  if (getSite(siteId).paused || !isUnattended(payload)) return;
  if (status !== "unpublished") await requestSubmit(siteId, payload.actor);
  if (payload.trigger === "cycle") await reportCycle(siteId);
});

const submit = handle(submitJob, async ({ siteId, payload, signal }) => {
  await prepareAndSubmit(getSite(siteId), { ...payload, signal });
});

export const PIPELINE_HANDLERS: Handler[] = [crawl, quickCheck, publish, deliver, submit];
