import { COMMAND_LINE } from "../activity/record";
import { AppError, problemOf } from "../base/errors";
import { beginCrawl, type Crawl, getCrawl } from "../crawl/crawls";
import { runCrawl } from "../crawl/run";
import { syncFolder } from "../deliver/folder";
import { checkHoldsNoData } from "../files/data-exposure";
import { withLock } from "../jobs/lock";
import { verdictCounts } from "../pages/list/counts";
import { unmatchedPatterns } from "../pages/rules/unmatched";
import { judgeSite } from "../pages/verdicts/judge";
import { publishSite } from "../publish/publish";
import { crawlLock } from "../sites/delete";
import { ensureSite, getSite, reloadSite, type Site } from "../sites/site";
import { omissionNotes } from "./generate-omissions";
import { GENERATE_HELP, type GenerateOptions, readGenerateOptions } from "./generate-options";
import { type Generated, printFailure, printResult, progressLine } from "./generate-report";
import { report } from "./usage";

export const HELP: string = GENERATE_HELP;

async function crawlOnce(site: Site, { address, maxPages }: GenerateOptions): Promise<Crawl> {
  const progress = progressLine();
  const id = await beginCrawl(site, { kind: "full" });
  const options = { startAt: address, maxPages, unattended: true, onProgress: progress.show };
  const outcome = await runCrawl(site, id, options).finally(progress.clear);
  if (outcome.state === "finished") return getCrawl(id);
  if (outcome.problem) throw new AppError(outcome.problem.kind, outcome.problem);
  const quiet = outcome.state === "paused" && outcome.resumeAt !== undefined;
  const message = quiet ? "The site is in its quiet hours." : "An editor paused the crawl.";
  throw new AppError("paused", { message, remedy: "Run the command again later: it goes on where it was." });
}

async function generate(site: Site, options: GenerateOptions): Promise<Generated> {
  const { out, force, overwrite } = options;
  const crawl = await crawlOnce(site, options);
  const crawled = reloadSite(site);
  const publication = await publishSite(crawled, {
    actor: COMMAND_LINE,
    force,
    beforeLive: async (files) => void (await syncFolder(out, crawled, files, { overwrite })),
  });
  const { listed = 0, ...reasons } = verdictCounts(site.id);
  const leftOut = Object.fromEntries(Object.entries(reasons).filter(([, count]) => count > 0));
  const unmatchedExcludes = await unmatchedPatterns(crawled, options.overrides.exclude ?? []);
  const omissions = omissionNotes(site.id);
  return { site: crawled.url, out, crawl, publication, listed, leftOut, omissions, unmatchedExcludes };
}

export async function run(args: string[]): Promise<number> {
  const options = readGenerateOptions(args);
  try {
    // Before the database is opened, which would create the data folder.
    checkHoldsNoData(options.out);
    const { id } = await ensureSite(options.address);
    const work = async (): Promise<Generated> => {
      try {
        return await generate(getSite(id, options.overrides), options);
      } finally {
        // The stored verdicts must not keep what held for this run alone.
        if (options.overrides.exclude?.length) await judgeSite(getSite(id));
      }
    };
    const onWait = (): void => report("Waiting for another crawl of this site to end…");
    const result = await withLock(crawlLock(id), work, { onWait });
    printResult(result, options.json);
    return result.publication.outcome === "held" ? 3 : 0;
  } catch (error) {
    if (options.json) printFailure(problemOf(error));
    throw error;
  }
}
