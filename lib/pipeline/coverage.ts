import { AppError } from "../base/errors";
import { searchConsoleOf } from "../coverage/search-console";
import { updateCoverage } from "../coverage/update";
import { coverageJob } from "../jobs/kinds";
import { enqueue, enqueueWithin } from "../jobs/queue";
import { reviewDeindexedPages } from "../monitor/deindexed";
import { keyPageIds } from "../monitor/key-pages";
import type { Site } from "../sites/site";
import { makeDroppedPagesDue } from "../store/coverage/drops";
import { siteIdsDueForCoverage, updateSiteCoverage } from "../store/coverage/sites";
import { write } from "../store/transaction";
import { assertAllowed, isAllowed } from "./site-state";

const BY_ITSELF = { trigger: "cycle" } as const;

export async function queueDueCoverage(): Promise<void> {
  for (const siteId of siteIdsDueForCoverage(Date.now())) {
    if (isAllowed("contact-engines", siteId, BY_ITSELF)) await enqueue(coverageJob, { siteId, payload: BY_ITSELF });
  }
}

/** Asks Google now, for instance once a failure has been put right. The quota holds as ever. */
export async function requestCoverage(site: Site): Promise<void> {
  const siteId = site.id;
  if (!searchConsoleOf(site)) throw new AppError("no-search-console");
  const request = { trigger: "editor" } as const;
  assertAllowed("contact-engines", siteId, request);
  await write(() => {
    updateSiteCoverage(siteId, { clicksDueAt: 0, inspectDueAt: 0 });
    enqueueWithin(coverageJob, { siteId, payload: request });
  });
}

/** Inspects the pages that dropped out of the index again, without waiting for tomorrow. */
export async function recheckDroppedPages(site: Site): Promise<void> {
  await makeDroppedPagesDue(site.id);
  await requestCoverage(site);
}

export async function coverageStep(site: Site, signal?: AbortSignal): Promise<void> {
  if (!searchConsoleOf(site)) return;
  await updateCoverage(site, keyPageIds(site), signal);
  await reviewDeindexedPages(site);
}
