import { withCrawlLog } from "../activity/crawls";
import { AppError, type NamedProblem } from "../base/errors";
import { getCrawl } from "../crawl/crawls";
import { type CrawlOptions, runCrawl } from "../crawl/run";
import type { Crawl } from "../store/crawl/types";
import type { StepContext } from "./follow";

export interface CrawlResult {
  step: "crawl";
  result: "finished" | "stopped" | "paused";
  crawl: Crawl;
  /** Why it paused, unless an editor asked for that. */
  problem?: NamedProblem;
  /** When a crawl that paused for the quiet hours may go on. */
  resumeAt?: number;
}

/** Runs or resumes a crawl, and throws if it fails. */
export async function crawlStep(
  { site, actor, request, signal }: StepContext,
  crawlId: number,
  options: Omit<CrawlOptions, "signal"> = {},
): Promise<CrawlResult> {
  const outcome = await withCrawlLog(crawlId, actor, () => runCrawl(site, crawlId, { ...options, signal }));
  if (outcome.state === "failed") {
    // An editor who is watching wants the answer now; otherwise a passing fault is worth a few more tries.
    const retry = outcome.problem.retry && request.trigger !== "editor";
    throw new AppError(outcome.problem.kind, { ...outcome.problem, retry });
  }
  const crawl = getCrawl(crawlId);
  if (outcome.state === "finished") {
    return { step: "crawl", result: crawl.cutShortBy === "stopped" ? "stopped" : "finished", crawl };
  }
  return { step: "crawl", result: "paused", crawl, problem: outcome.problem, resumeAt: outcome.resumeAt };
}
