import { archiveFinding } from "../../cleanup/findings/archives";
import { Assessor } from "../../cleanup/findings/assess";
import { SiteEvidence } from "../../cleanup/findings/conclude";
import { EndlessSeries } from "../../cleanup/findings/endless";
import { ParameterRoles } from "../../cleanup/findings/parameters";
import type { RecordedPage } from "../../cleanup/recorded-site";
import { SiteReader } from "../../cleanup/site-reader";
import type { CleanupFinding } from "../../listing/cleanup";
import type { Site } from "../../sites/site";
import { learnedParameters, saveFinding, saveLearned, scanEmptyPages } from "../../store/cleanup/findings";
import { recordedPage, recordedSite, scanRecordedPages, scanSkeletons } from "../../store/cleanup/recorded-site";
import { letOthersIn, write } from "../../store/transaction";
import { homePaths } from "../start/home";

const BATCH = 200;

async function findEndlessSeries(siteId: number): Promise<EndlessSeries> {
  const endless = new EndlessSeries();
  for await (const pages of scanEmptyPages(siteId))
    for (const { path, skeleton } of pages) endless.addEmptyPage(path, skeleton);
  if (endless.isNone) return endless;
  for await (const pages of scanSkeletons(siteId)) for (const { path, skeleton } of pages) endless.meet(path, skeleton);
  return endless;
}

/**
 * Stores what Clean-up makes of a site's pages, from what is recorded. It runs whether or not Clean-up is on, so that
 * it can be previewed. Given a quick check's id, it looks only at that check's pages, by what was learned before.
 */
export async function learnCleanup(site: Site, quickCheckId?: number): Promise<void> {
  const isWhole = quickCheckId === undefined;
  const reader = new SiteReader(recordedSite(site.id, homePaths(site)));
  const assessor = new Assessor(reader);
  const roles = new ParameterRoles(isWhole ? [] : learnedParameters(site.id));
  const evidence = new SiteEvidence(roles, !isWhole && site.echoesAddresses);
  const endless = await findEndlessSeries(site.id);
  const findingInSeries = (page: RecordedPage): CleanupFinding | undefined =>
    endless.findingOn(reader, page) ?? archiveFinding(reader, page);

  // What a page means depends on the whole site, so those that may have a finding are assessed again afterwards.
  const candidates: number[] = [];
  for await (const batch of scanRecordedPages(site.id, quickCheckId)) {
    for (const { page, isFetched, hasFinding } of batch) {
      roles.count(page.path);
      if (!isFetched) continue;
      const assessment = assessor.assess(page);
      evidence.add(assessment);
      const { comparison, utility, copy } = assessment;
      if (hasFinding || comparison || utility || copy || findingInSeries(page)) candidates.push(page.id);
    }
  }
  for (let start = 0; start < candidates.length; start += BATCH) {
    const started = performance.now();
    const findings = candidates.slice(start, start + BATCH).map((id) => {
      const page = recordedPage(id);
      const own = page && evidence.conclude(assessor.assess(page));
      return { id, finding: own?.sure ? own : ((page && findingInSeries(page)) ?? own) };
    });
    await write(() => {
      for (const { id, finding } of findings) saveFinding(site.id, id, finding);
    });
    await letOthersIn(started);
  }
  if (isWhole) await saveLearned(site.id, roles.all(), evidence.echoesAddresses);
}
