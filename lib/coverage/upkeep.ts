import { DAY } from "../base/clock";
import { findSite, type Site } from "../sites/site";
import { deleteCoverageDaysBefore } from "../store/coverage/days";
import { deleteInspectionsBefore } from "../store/coverage/quota";
import { forgetVerdictsBefore, siteCoverage, siteIdsWithCoverage, updateSiteCoverage } from "../store/coverage/sites";
import { write } from "../store/transaction";
import { publicRoot } from "../urls/scope";
import { pacificDate } from "./pacific-time";

const VERDICTS_KEPT = 90 * DAY;
export const HISTORY_DAYS = 180;

/** Google's verdicts are about addresses, so those from before a move say nothing of the pages now. */
export async function forgetOldAddress(site: Site): Promise<void> {
  const [known, root] = [siteCoverage(site.id).root, publicRoot(site.scope)];
  if (known === root) return;
  if (known !== null) await forgetVerdictsBefore(site.id, Number.MAX_SAFE_INTEGER);
  await write(() => updateSiteCoverage(site.id, { root, inspectDueAt: 0 }));
}

/** It covers sites whose Search Console is off, too. */
async function forgetOutdatedVerdicts(): Promise<void> {
  for (const site of siteIdsWithCoverage().flatMap((id) => findSite(id) ?? [])) {
    await forgetOldAddress(site);
    await forgetVerdictsBefore(site.id, Date.now() - VERDICTS_KEPT);
  }
}

export async function pruneCoverage(): Promise<void> {
  await forgetOutdatedVerdicts();
  await deleteInspectionsBefore(Date.now() - 2 * DAY);
  await write(() => deleteCoverageDaysBefore(pacificDate(Date.now(), -HISTORY_DAYS)));
}
