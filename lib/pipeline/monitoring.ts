import type { Actor } from "../activity/record";
import { monitorJob, quickCheckJob } from "../jobs/kinds";
import { enqueue } from "../jobs/queue";
import { checkKeyPages, isCheckDue } from "../monitor/hourly";
import { getOpenIncident } from "../monitor/intended";
import { cronOf } from "../settings/cron";
import type { Site } from "../sites/site";
import { firstAffectedPages } from "../store/monitor/incident-pages";
import { recheckDroppedPages } from "./coverage";
import type { StepContext } from "./follow";
import { requestCrawl, requestQuickCheck } from "./requests";
import { forEachManagedSite } from "./schedule";
import { isAllowed } from "./site-state";

const HOURLY_CHECK: Actor = { id: null, name: "Hourly check" };
/** For an incident with more pages than this, Check Again crawls the site. */
const MOST_CHECKED_AGAIN = 1000;

export function queueDueChecks(signal?: AbortSignal): Promise<void> {
  return forEachManagedSite(async (site) => {
    if (!isCheckDue(site) || !isAllowed("crawl", site.id, { trigger: "cycle" })) return;
    await enqueue(monitorJob, { siteId: site.id, payload: { trigger: "cycle" } });
  }, signal);
}

/** On a site that runs by itself, pages that were repaired go back into the sitemap without waiting for its next crawl. */
export async function monitorStep({ site, signal }: Pick<StepContext, "site" | "signal">): Promise<void> {
  const paths = await checkKeyPages(site, signal);
  if (paths.length === 0 || cronOf(site.settings.schedule) === undefined) return;
  const payload = { actor: HOURLY_CHECK, trigger: "hook" as const, paths, discover: false };
  await enqueue(quickCheckJob, { siteId: site.id, key: "", payload });
}

/** Fetches an incident's pages again. Any quick check also reads robots.txt and the certificate. */
export async function checkIncidentAgain(site: Site, incidentId: number, actor: Actor): Promise<void> {
  const { id, cause, affected } = getOpenIncident(site, incidentId);
  if (cause === "deindexed") return recheckDroppedPages(site);
  if (affected > MOST_CHECKED_AGAIN) return void (await requestCrawl(site.id, actor));
  const paths = firstAffectedPages(id, MOST_CHECKED_AGAIN).map(({ path }) => path);
  await requestQuickCheck(site.id, paths.length > 0 ? paths : [site.scope.homePath], actor);
}
