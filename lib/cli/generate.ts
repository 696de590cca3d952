import { COMMAND_LINE } from "../activity/record";
import { problemOf } from "../base/errors";
import { ownFilesIn, syncFolder } from "../deliver/folder";
import { checkHoldsNoData } from "../files/data-exposure";
import { previewOffer } from "../pages/cleanup/preview";
import { unmatchedPatterns } from "../pages/rules/unmatched";
import { generateSite } from "../pipeline/generate";
import { type Publication, publishSite } from "../publish/publish";
import { ensureSite, type Site } from "../sites/site";
import type { Crawl } from "../store/crawl/types";
import { verdictCounts } from "../store/pages/counts";
import { checkData } from "./data-check";
import { omissionNotes } from "./generate-omissions";
import { GENERATE_HELP, type GenerateOptions, readGenerateOptions } from "./generate-options";
import { type Generated, printFailure, printResult, progressLine } from "./generate-report";
import { report } from "./usage";

export const HELP: string = GENERATE_HELP;

async function publishTo(
  site: Site,
  { out, force, overwrite }: GenerateOptions,
  signal: AbortSignal,
): Promise<Publication> {
  return publishSite(site, {
    actor: COMMAND_LINE,
    force,
    signal,
    output: await ownFilesIn(out, site, { overwrite }),
    beforeLive: async (files, guardState) =>
      void (await syncFolder(out, site, files, { overwrite, guardState, signal })),
  });
}

async function summarise(
  site: Site,
  { out, overrides }: GenerateOptions,
  crawl: Crawl,
  publication: Publication,
): Promise<Generated> {
  const { listed = 0, ...reasons } = verdictCounts(site.id);
  const leftOut = Object.fromEntries(Object.entries(reasons).filter(([, count]) => count > 0));
  const unmatchedExcludes = await unmatchedPatterns(site, overrides.exclude ?? []);
  const omissions = omissionNotes(site.id);
  // Not when this run has turned it off.
  const isOffered = !site.settings.cleanup.enabled && overrides.settings?.cleanup?.enabled === undefined;
  const cleanupWouldRemove = isOffered ? (await previewOffer(site)).leaves : 0;
  return { site: site.url, out, crawl, publication, listed, leftOut, omissions, unmatchedExcludes, cleanupWouldRemove };
}

export async function run(args: string[]): Promise<number> {
  const options = readGenerateOptions(args);
  try {
    // Before the database is opened, which would create the data folder.
    checkHoldsNoData(options.out);
    checkData();
    const { id } = await ensureSite(options.address);
    const { out, overrides, address, maxPages } = options;
    const progress = progressLine();
    const result = await generateSite(id, {
      out,
      overrides,
      crawl: { startAt: address, maxPages, onProgress: progress.show },
      onWait: () => report("Waiting for another crawl of this site to end…"),
      publish: (site, signal) => publishTo(site, options, signal),
      report: (site, crawl, publication) => summarise(site, options, crawl, publication),
    }).finally(progress.clear);
    printResult(result, options.json);
    return result.publication.outcome === "held" ? 3 : 0;
  } catch (error) {
    if (options.json) printFailure(problemOf(error));
    throw error;
  }
}
