import { withCrawlLog } from "../activity/crawls";
import { AppError, type NamedProblem } from "../base/errors";
import { getCrawl } from "../crawl/crawls";
import { type CrawlOptions, runCrawl } from "../crawl/run";
import { detectIncidents } from "../monitor/after-crawl";
import type { Crawl } from "../store/crawl/types";
import { failure, recordProblem } from "../store/statuses";
import { write } from "../store/transaction";
import { recordCrawl, subjectOf } from "./crawl-status";
import type { StepContext } from "./follow";
import { recordingFailure } from "./observe";

export interface CrawlResult {
  step: "crawl";
  result: "finished" | "stopped" | "paused";
  crawl: Crawl;
  /** Why it paused, unless an editor asked for that. */
  problem?: NamedProblem;
  /** When a crawl that paused for the quiet hours may go on. */
  resumeAt?: number;
}

async function runOrThrow(
  { site, actor, request, signal }: StepContext,
  crawlId: number,
  options: Omit<CrawlOptions, "signal">,
): Promise<CrawlResult> {
  const outcome = await withCrawlLog(crawlId, actor, () => runCrawl(site, crawlId, { ...options, signal }));
  if (outcome.state === "failed") {
    // An editor who is watching wants the answer now; otherwise a passing fault is worth a few more tries.
    const retry = outcome.problem.retry && request.trigger !== "editor";
    throw new AppError(outcome.problem.kind, { ...outcome.problem, retry });
  }
  const crawl = getCrawl(crawlId);
  if (outcome.state === "finished") {
    await detectIncidents(site, crawl, signal);
    return { step: "crawl", result: crawl.cutShortBy === "stopped" ? "stopped" : "finished", crawl };
  }
  return { step: "crawl", result: "paused", crawl, problem: outcome.problem, resumeAt: outcome.resumeAt };
}

/** Runs or resumes a crawl, stores what it shows, and throws if it fails. */
export async function crawlStep(
  context: StepContext,
  crawlId: number,
  options: Omit<CrawlOptions, "signal"> = {},
): Promise<CrawlResult> {
  const subject = subjectOf(getCrawl(crawlId));
  const outcome = await recordingFailure(context, subject, () => runOrThrow(context, crawlId, options));
  const { crawl, result, problem } = outcome;
  // One broken URL that an editor asked about is answered on their screen.
  const quiet = subject === "quick-check" && context.request.trigger === "editor";
  await write(() => {
    if (result !== "paused") recordCrawl(crawl, { quiet });
    else if (problem) recordProblem({ siteId: crawl.siteId, subject }, failure(problem));
  });
  return outcome;
}
