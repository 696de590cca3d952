import { COMMAND_LINE } from "../activity/record";
import { AppError } from "../base/errors";
import { beginCrawl } from "../crawl/crawls";
import type { CrawlOptions } from "../crawl/run";
import { withLock } from "../jobs/lock";
import { judgeSite } from "../pages/verdicts/judge";
import type { Publication } from "../publish/publish";
import { crawlLock, untilDeleted } from "../sites/delete";
import { getSite, type Overrides, type Site } from "../sites/site";
import { withWorkingCopy } from "../sites/working-copy";
import type { Crawl } from "../store/crawl/types";
import { copySettledFacts } from "../store/site-copy";
import { recoverFromClockChange } from "./clock";
import { type CrawlResult, crawlStep } from "./crawl-step";
import { followOutcome, type StepContext } from "./follow";
import type { Outcome } from "./policy";
import { assertAllowed, siteState } from "./site-state";

const GENERATE = { trigger: "generate" } as const;

export interface GenerateRun<Report> {
  out: string;
  overrides: Overrides;
  crawl: Pick<CrawlOptions, "startAt" | "maxPages" | "onProgress">;
  /** Another crawl of the site has to end first. */
  onWait(): void;
  /** Publishes the crawled site to `out`. */
  publish(site: Site, signal: AbortSignal): Promise<Publication>;
  /** Called while what this run found can still be read. */
  report(site: Site, crawl: Crawl, publication: Publication): Promise<Report>;
}

function pausedError({ problem, resumeAt }: CrawlResult): AppError {
  if (problem) return new AppError(problem.kind, problem);
  const message = resumeAt === undefined ? "An editor paused the crawl." : "The site is in its quiet hours.";
  return new AppError("paused", { message, remedy: "Run the command again later: it goes on where it was." });
}

async function crawlAndPublish<Report>(
  siteId: number,
  run: GenerateRun<Report>,
  { signal, afterCrawl }: { signal: AbortSignal; afterCrawl?(site: Site): Promise<void> },
): Promise<Report> {
  await recoverFromClockChange();
  const site = getSite(siteId, run.overrides);
  const context: StepContext = { site, actor: COMMAND_LINE, request: GENERATE, signal };
  const crawlId = await beginCrawl(site, { kind: "full" });
  const crawled = await crawlStep(context, crawlId, { ...run.crawl, unattended: true });
  let report: Report | undefined;
  await followOutcome<Outcome>(crawled, context, {
    async publish(current) {
      await afterCrawl?.(current.site);
      const publication = await run.publish(current.site, signal);
      report = await run.report(current.site, crawled.crawl, publication);
      return { step: "publish", result: publication.outcome };
    },
  });
  if (report === undefined) throw pausedError(crawled);
  return report;
}

async function takeOverDates(site: Site): Promise<void> {
  copySettledFacts(site.id);
  await judgeSite(site);
}

async function generateLocked<Report>(siteId: number, run: GenerateRun<Report>, signal: AbortSignal): Promise<Report> {
  assertAllowed("crawl", siteId, GENERATE);
  if (siteState(siteId).managed) {
    // The working copy takes over the original's dates.
    await recoverFromClockChange();
    return withWorkingCopy(getSite(siteId), run.out, () =>
      crawlAndPublish(siteId, run, { signal, afterCrawl: takeOverDates }),
    );
  }
  try {
    return await crawlAndPublish(siteId, run, { signal });
  } finally {
    // The stored verdicts must not keep what held for this run alone.
    const { exclude = [], settings } = run.overrides;
    if ((exclude.length > 0 || settings?.cleanup?.enabled !== undefined) && !signal.aborted)
      await judgeSite(getSite(siteId));
  }
}

/** One crawl, and one publication to a folder. A site that the dashboard manages is read, and left as it is. */
export function generateSite<Report>(siteId: number, run: GenerateRun<Report>): Promise<Report> {
  return untilDeleted(siteId, (signal) =>
    withLock(crawlLock(siteId), () => generateLocked(siteId, run, signal), { signal, onWait: run.onWait }),
  );
}
