import { DAY } from "../base/clock";
import { pacificDate } from "../coverage/pacific-time";
import { searchConsoleOf } from "../coverage/search-console";
import { saveCoverageDay } from "../store/coverage/days";
import { siteCoverage, updateSiteCoverage } from "../store/coverage/sites";
import { saveInspection } from "../store/coverage/urls";
import { recordHarm, recordRepair } from "../store/monitor/incident-pages";
import { backdateEndedIncident, incidentFor } from "../store/monitor/incidents";
import { verdictCounts } from "../store/pages/counts";
import { findPageId } from "../store/pages/pages";
import { write } from "../store/transaction";
import { PAGES } from "./content";
import { findSampleSite } from "./server";

const DAYS = 28;
/** So many days ago the bread pages dropped out of the index, and came back. */
const DIP = { from: 15, to: 10 };
const DIPPED = PAGES.filter(({ path }) => /^\/breads\/[\w-]+\/$/.test(path));
/** The stand-in says that it is not indexed, so the first inspection finds it dropped. */
const ONCE_INDEXED = "/journal/harvest/";

function addDays(siteId: number, listed: number): void {
  for (let ago = DAYS; ago > 0; ago--) {
    const notIndexed = 5 + Math.floor(ago / 6) + (ago <= DIP.from && ago > DIP.to ? DIPPED.length : 0);
    saveCoverageDay(siteId, {
      day: pacificDate(Date.now(), -ago),
      listed,
      indexed: listed - 1 - notIndexed,
      notIndexed,
    });
  }
}

function addPastIncident(siteId: number): void {
  const [from, to] = [Date.now() - DIP.from * DAY, Date.now() - DIP.to * DAY];
  const id = incidentFor(siteId, "deindexed", from);
  for (const pageId of DIPPED.flatMap(({ path }) => findPageId(siteId, path) ?? [])) {
    const evidence = { before: "Indexed (sample data)", after: "Crawled - currently not indexed (sample data)" };
    recordHarm(siteId, "deindexed", { pageId, ...evidence, at: from });
    recordRepair("deindexed", { pageId, at: to });
  }
  backdateEndedIncident(id, from, to);
}

/** Gives the sample, once it is crawled, the made-up past that its stand-in for Search Console cannot supply. */
export async function addSampleCoverageHistory(): Promise<void> {
  const site = findSampleSite();
  const listed = site ? (verdictCounts(site.id).listed ?? 0) : 0;
  if (!site || listed < PAGES.length / 2 || !searchConsoleOf(site)?.standIn || siteCoverage(site.id).root) return;
  await write(() => {
    updateSiteCoverage(site.id, { root: site.url });
    addDays(site.id, listed);
    addPastIncident(site.id);
    const unknown = { reason: null, crawledAt: null, canonical: null, otherCanonical: false, answer: {} };
    saveInspection(site.id, ONCE_INDEXED, { ...unknown, state: "indexed", inspectedAt: Date.now() - 4 * DAY });
  });
}
