import { HOUR, MINUTE } from "../base/clock";
import { quietUntil } from "../crawl/interruptions";
import { isFetchedCause } from "../listing/incident-causes";
import type { Site } from "../sites/site";
import { lastFinishedCrawl } from "../store/crawl/crawls";
import { firstAffectedPages } from "../store/monitor/incident-pages";
import { activeIncidents } from "../store/monitor/incidents";
import { type SiteMonitor, saveSiteMonitor, siteMonitor } from "../store/monitor/site-monitors";
import { forgetValidators, harmsOf, type WatchedPage, watchedPage } from "../store/monitor/watched-pages";
import { write } from "../store/transaction";
import { observeCertificate } from "./certificate";
import { ensureMostLinked, keyPageIds } from "./key-pages";
import { isActive, isExpectedInSitemap, isOutdated, observeHarm, observeRepair } from "./observe";
import { probeSite } from "./probe";
import { reviewIncidents } from "./review";
import { observeRobots } from "./robots-history";

const SECOND_LOOK_AFTER = 5 * MINUTE;
/** A first sighting that is older than this confirms nothing. */
const SUSPECTED_FOR = 2 * HOUR;
/** A turn that is missed by more waits for the next, so that a restart does not check every site at once. */
const TURN_LASTS = 5 * MINUTE;
const REST_AFTER_CRAWL = 10 * MINUTE;
/** Multiples of this lie evenly between 0 and 1, however many there are. */
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;
/** An incident with no more pages than this can end by the hourly check alone. */
const AFFECTED_PAGES_CHECKED = 20;

/** Each site has its own moment in the hour. */
export function isCheckDue(site: Site, now = Date.now()): boolean {
  if (!site.settings.monitoring.hourlyCheck) return false;
  const { checkedAt, suspectAt } = siteMonitor(site.id);
  const sinceTurn = (now - Math.round(((site.id * GOLDEN_RATIO) % 1) * HOUR)) % HOUR;
  const hasTurn = sinceTurn < TURN_LASTS && (checkedAt ?? 0) < now - sinceTurn;
  if (suspectAt === null ? !hasTurn : now < suspectAt + SECOND_LOOK_AFTER) return false;
  const crawledAt = lastFinishedCrawl(site.id)?.finishedAt;
  if (!crawledAt || quietUntil(site, now) !== undefined) return false;
  // A crawl has just read all that the check would.
  return suspectAt !== null || now - crawledAt >= REST_AFTER_CRAWL;
}

function pagesToCheck(site: Site, suspects: SiteMonitor["suspects"]): WatchedPage[] {
  const affected = activeIncidents(site.id)
    .filter(({ state, cause }) => state === "open" && isFetchedCause(cause))
    .flatMap(({ id }) => firstAffectedPages(id, AFFECTED_PAGES_CHECKED).map(({ pageId }) => pageId));
  return [...new Set([...keyPageIds(site), ...Object.keys(suspects).map(Number), ...affected])]
    .flatMap((id) => watchedPage(site.id, id) ?? [])
    .filter((page) => {
      const harms = harmsOf(page.id);
      return isExpectedInSitemap(page, harms) || harms.some(isActive);
    });
}

/**
 * Checks robots.txt, the certificate and the key pages. Harm and repair count when two checks in a row agree. Returns
 * the paths that were repaired, and are still out of the sitemap.
 */
export async function checkKeyPages(site: Site, signal?: AbortSignal): Promise<string[]> {
  await ensureMostLinked(site);
  const at = Date.now();
  const last = siteMonitor(site.id);
  const isRecent = at - (last.suspectAt ?? last.checkedAt ?? 0) < SUSPECTED_FOR;
  const pages = pagesToCheck(site, last.suspects);
  const { robotsTxt, certificate, diagnoses } = await probeSite(site, pages, signal);
  const robotsChanged = robotsTxt !== undefined && (await observeRobots(site, robotsTxt, { at, byCrawl: false }));
  if (certificate) await observeCertificate(site, certificate);

  const repaired = await write(() => {
    const suspects: SiteMonitor["suspects"] = {};
    const paths: string[] = [];
    for (const [id, diagnosis] of diagnoses) {
      // Read again, as an editor or a crawl may have acted while the site was asked.
      const page = watchedPage(site.id, id);
      const harms = harmsOf(id);
      if (!page || diagnosis === "unknown" || isOutdated(harms, at)) continue;
      const seen = diagnosis === "well" ? diagnosis : diagnosis.cause;
      const unrepaired = harms.filter(({ repaired }) => !repaired);
      const isNews = seen === "well" ? unrepaired.length > 0 : !unrepaired.some(({ cause }) => cause === seen);
      if (isNews && !(isRecent && last.suspects[id] === seen)) suspects[id] = seen;
      else if (diagnosis !== "well") observeHarm(site.id, page, harms, diagnosis, at);
      else {
        observeRepair(id, harms, at);
        if (page.verdict === "listed" || !(isNews || page.isDelisted)) continue;
        forgetValidators(id);
        paths.push(page.path);
      }
    }
    const wasSecondLook = last.suspectAt !== null && isRecent;
    const looksAgain = !wasSecondLook && (robotsChanged || Object.keys(suspects).length > 0);
    saveSiteMonitor(site.id, { checkedAt: Date.now(), suspects, suspectAt: looksAgain ? Date.now() : null });
    return paths;
  });
  await reviewIncidents(site);
  return repaired;
}
