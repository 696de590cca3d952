import { isFetchedCause } from "../listing/incident-causes";
import { MOST_KEY_PAGES } from "../settings/monitoring-settings";
import { restoreGap } from "../settings/restore-pause";
import { reloadSite, type Site } from "../sites/site";
import type { Crawl } from "../store/crawl/types";
import { activeIncidents, deleteIncident } from "../store/monitor/incidents";
import { type SiteMonitor, saveSiteMonitor, siteMonitor } from "../store/monitor/site-monitors";
import { clearDelisted, harmsOf, scanWatchedPages, type WatchedPage } from "../store/monitor/watched-pages";
import { write } from "../store/transaction";
import { forgetUndatedRemovals } from "./after-restore";
import { observeCertificate } from "./certificate";
import { type Diagnose, diagnoser } from "./harm";
import { chooseMostLinked, ensureMostLinked, keyPageIds } from "./key-pages";
import { isActive, isExpectedInSitemap, isOutdated, observeHarm, observeRepair } from "./observe";
import { reviewIncidents } from "./review";
import { observeRobots } from "./robots-history";

/** A page that gives no answer in one crawl has had a hiccup. */
const FAILURES_TO_COUNT = 2;

/** Returns whether the page failed for the first time, and so needs a second look. Call inside `write`. */
function observePage(crawl: Crawl, page: WatchedPage, diagnose: Diagnose): boolean {
  const diagnosis = diagnose(page);
  const harms = harmsOf(page.id);
  const isBlocked = typeof diagnosis === "object" && diagnosis.cause === "robots";
  // The version of robots.txt that blocks it has yet to be confirmed, or it has not been fetched since it was freed.
  if (page.verdict === "robots" && !isBlocked) return false;
  const gaveNoAnswer = page.failure !== null && !isBlocked;
  if (gaveNoAnswer && (page.checkedIn ?? 0) < crawl.id) return false;
  const at = isBlocked || gaveNoAnswer ? crawl.startedAt : (page.fetchedAt ?? 0);
  // What a restored backup had read may have been put right long since. The page stays watched.
  if (isOutdated(harms, at) || at < restoreGap().to) return false;
  const isKnownToFail = harms.some((harm) => harm.cause === "unreachable" && isActive(harm));
  if (gaveNoAnswer && page.failures < FAILURES_TO_COUNT && !isKnownToFail) return isExpectedInSitemap(page, harms);
  if (diagnosis === "well") observeRepair(page.id, harms, at);
  else if (diagnosis !== "unknown") observeHarm(crawl.siteId, page, harms, diagnosis, at);
  clearDelisted(page.id);
  return false;
}

async function observePages(site: Site, crawl: Crawl, signal?: AbortSignal): Promise<void> {
  const diagnose = diagnoser(site);
  const keyIds = keyPageIds(site);
  const failed: SiteMonitor["suspects"] = {};
  let room = MOST_KEY_PAGES;
  for await (const pages of scanWatchedPages(crawl)) {
    signal?.throwIfAborted();
    const suspects = await write(() => pages.filter((page) => observePage(crawl, page, diagnose)));
    for (const { id } of suspects) if (keyIds.includes(id) || room-- > 0) failed[id] = "unreachable";
  }
  if (Object.keys(failed).length === 0) return;
  await write(() => {
    const { suspects, suspectAt } = siteMonitor(site.id);
    const waiting = crawl.kind === "quick" && Object.keys(suspects).length < MOST_KEY_PAGES ? suspects : {};
    saveSiteMonitor(site.id, { suspects: { ...waiting, ...failed }, suspectAt: suspectAt ?? Date.now() });
  });
}

/** Opens, updates and ends a site's incidents by what a finished crawl or quick check saw. It can be run again. */
export async function detectIncidents(stale: Site, crawl: Crawl, signal?: AbortSignal): Promise<void> {
  const site = reloadSite(stale);
  const { robotsRefused, certificate } = crawl.progress;
  await ensureMostLinked(site);
  // One that was stopped while it started has not read robots.txt.
  if (crawl.fetched > 0 || crawl.cutShortBy === null) {
    if (!robotsRefused) await observeRobots(site, site.robotsTxt, { at: crawl.startedAt, byCrawl: true });
    if (certificate) await observeCertificate(site, certificate);
  }
  await observePages(site, crawl, signal);
  await forgetUndatedRemovals(site, crawl);
  await reviewIncidents(site);
  if (crawl.kind === "full") await chooseMostLinked(site);
  if (!crawl.complete) return;
  // The whole site was seen, so what has stayed below the thresholds is an ordinary edit.
  for (const { id, state, cause } of activeIncidents(site.id)) {
    if (state === "pending" && isFetchedCause(cause)) await deleteIncident(id);
  }
}
