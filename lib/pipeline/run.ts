import type { Actor } from "../activity/record";
import { AppError } from "../base/errors";
import { beginCrawl } from "../crawl/crawls";
import { type DeliveryState, deliveryState } from "../deliver/state";
import { withLock } from "../jobs/lock";
import type { Publication } from "../publish/publish";
import { crawlLock, untilDeleted } from "../sites/delete";
import { reloadSite, type Site } from "../sites/site";
import type { Crawl } from "../store/crawl/types";
import type { SubmitOutcome } from "../submit/submit";
import { recoverFromClockChange } from "./clock";
import { type CrawlResult, crawlStep } from "./crawl-step";
import { followOutcome, type StepContext } from "./follow";
import { assertAllowed } from "./site-state";
import { DIRECT_STEPS, publishStep, type StepResult, throwDeliveryError } from "./steps";
import { prepareAndSubmit } from "./submit";

export interface RunOptions {
  actor: Actor;
  /** Publish despite the guard, and even where the site waits for an editor. */
  force?: boolean;
  onProgress?(crawl: Crawl): void;
  /** Another crawl of the site has to end first. */
  onWait?(): void;
}

export interface RunResult {
  crawl: Crawl;
  /** The two words mean that the site waits for an editor, with or without changes to publish. */
  publication: Publication | "waiting" | "nothing-waits";
  delivery: DeliveryState;
  /** Undefined while nothing is published. */
  submission?: SubmitOutcome;
}

function unfinishedCrawlError({ result, problem }: CrawlResult): AppError {
  if (problem) return new AppError(problem.kind, problem);
  if (result === "paused") {
    return new AppError("crawl-paused");
  }
  const message = "An editor stopped the crawl, so nothing was published.";
  return new AppError("crawl-stopped", { message, remedy: "Run this again to start a new crawl." });
}

function publicationOf(results: StepResult[]): RunResult["publication"] {
  const publication = results.find((outcome) => outcome.step === "publish")?.publication;
  return publication ?? (results.some(({ result }) => result === "changes") ? "waiting" : "nothing-waits");
}

async function runSteps(context: StepContext, { force, onProgress, onWait }: RunOptions): Promise<RunResult> {
  const { site, actor, request, signal } = context;
  assertAllowed("crawl", site.id, request);
  await recoverFromClockChange();
  const crawlOnce = async (): Promise<CrawlResult> => {
    // The site may have been paused during the wait for the lock.
    assertAllowed("crawl", site.id, request);
    return crawlStep({ ...context, site: reloadSite(site) }, await beginCrawl(site, { kind: "full" }), { onProgress });
  };
  const crawled = await withLock(crawlLock(site.id), crawlOnce, { signal, onWait });
  let submission: SubmitOutcome | undefined;
  const results = await followOutcome<StepResult>(crawled, context, {
    ...DIRECT_STEPS,
    publish: (current) => publishStep(current, { force }),
    async submit(current) {
      submission = await prepareAndSubmit(current.site, { actor, signal });
    },
  });
  throwDeliveryError(results);
  if (crawled.result !== "finished") throw unfinishedCrawlError(crawled);
  // A pause that came half way has cut the steps short, which must not pass for success.
  assertAllowed("heartbeat", site.id, request);
  const delivery = deliveryState(reloadSite(site));
  return { crawl: crawled.crawl, publication: publicationOf(results), delivery, submission };
}

/** Every step in this process, as the schedule would run them. Throws if one fails, or the policy refuses it. */
export function runPipeline(site: Site, options: RunOptions): Promise<RunResult> {
  const request = { trigger: "run", approved: options.force } as const;
  return untilDeleted(site.id, (signal) => runSteps({ site, actor: options.actor, request, signal }, options));
}
