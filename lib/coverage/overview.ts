import { coverageJob } from "../jobs/kinds";
import { activeJobs } from "../jobs/status";
import { countMatching } from "../pages/list/list";
import { isPausedAfterRestore } from "../settings/restore-pause";
import type { Site } from "../sites/site";
import { type CoverageDay, coverageDays } from "../store/coverage/days";
import { siteCoverage, siteIdsDueForCoverage } from "../store/coverage/sites";
import { summarizeVerdicts, type VerdictSummary } from "../store/coverage/summary";
import { largestSubfolders } from "../store/pages/list/folders";
import { letOthersIn } from "../store/transaction";
import { pacificDate } from "./pacific-time";
import { searchConsoleOf } from "./search-console";
import { HISTORY_DAYS } from "./upkeep";

const MOST_SECTIONS = 20;

/** What Google says of the URLs in the sitemap, in one folder or in all. */
export interface IndexShare extends VerdictSummary {
  folder?: string;
  listed: number;
  inspected: number;
  notInspected: number;
}

export async function indexShare(siteId: number, folder?: string): Promise<IndexShare> {
  const { total: listed } = await countMatching(siteId, { status: "listed", folder });
  const summary = summarizeVerdicts(siteId, folder);
  const inspected = summary.indexed + summary.notIndexed;
  return { ...summary, folder, listed, inspected, notInspected: listed - inspected };
}

/** The site's largest top-level folders. */
export async function sharesBySection(site: Site): Promise<IndexShare[]> {
  const shares: IndexShare[] = [];
  for (const { path } of largestSubfolders(site.id, site.scope.folder, MOST_SECTIONS)) {
    const started = performance.now();
    shares.push(await indexShare(site.id, path));
    await letOthersIn(started);
  }
  return shares.filter(({ listed }) => listed > 0).sort((a, b) => b.listed - a.listed);
}

/** Of the inspected URLs alone. It is 100 only if all are indexed, and 0 only if none is. */
export function percentIndexed({
  indexed,
  notIndexed,
}: Pick<IndexShare, "indexed" | "notIndexed">): number | undefined {
  if (indexed + notIndexed === 0) return undefined;
  const percent = Math.round((100 * indexed) / (indexed + notIndexed));
  return Math.min(notIndexed > 0 ? 99 : 100, Math.max(indexed > 0 ? 1 : 0, percent));
}

export function coverageHistory(siteId: number): CoverageDay[] {
  return coverageDays(siteId, pacificDate(Date.now(), -HISTORY_DAYS), pacificDate(Date.now()));
}

/** Google is being asked, or is about to be. */
export function isUpdatingCoverage(siteId: number): boolean {
  if (isPausedAfterRestore()) return false;
  return (
    activeJobs(siteId).some(({ kind }) => kind === coverageJob.kind) ||
    siteIdsDueForCoverage(Date.now()).includes(siteId)
  );
}

/** It has Search Console, or still has figures from when it did. */
export function hasCoverage(site: Site): boolean {
  return searchConsoleOf(site) !== undefined || siteCoverage(site.id).root !== null;
}
