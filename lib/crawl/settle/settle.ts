import type { DeployTimes } from "../../changes/dating";
import { judgePaths, judgeSite } from "../../pages/verdicts/judge";
import { reloadSite, type Site } from "../../sites/site";
import { lastFinishedCrawl } from "../../store/crawl/crawls";
import { pathsCheckedIn, scanListedPaths } from "../../store/crawl/results";
import { setLinksStale } from "../../store/crawl/site";
import type { Crawl } from "../../store/crawl/types";
import { countPages } from "../../store/pages/pages";
import { write } from "../../store/transaction";
import { compilePatterns } from "../../urls/patterns";
import type { Interruption } from "../interruptions";
import { settleAbandoned } from "./abandoned";
import { noteCanonicals } from "./canonical-notes";
import { type Confirmer, settleChanges } from "./changes";
import { learnCleanup } from "./cleanup";
import { settleNewPages, settleTrustedDates } from "./first-dates";
import { forgetOrphans } from "./forget";
import { historyListener } from "./history";
import { countLinks } from "./links";
import { learnRepeatedBlocks } from "./repeated-blocks";
import { findDeployTimes, type Settling } from "./settling";

/** Up to this many pages, a quick check can afford to count the links too. */
const SMALL_SITE = 5000;

/** A trap's note offers a rule only if that rule would cover no listed page. */
async function withdrawHarmfulRules({ siteId, notes }: Crawl): Promise<void> {
  for (const note of notes) {
    if (note.pattern === undefined) continue;
    const covers = compilePatterns([note.pattern]);
    for await (const pages of scanListedPaths(siteId)) {
      if (!pages.some(({ path }) => covers(path))) continue;
      Object.assign(note, { pattern: undefined, remedy: "Fix the links that lead there." });
      break;
    }
  }
}

/** Turns what a crawl saw into dates and verdicts. Every pass can be run again, so a crash costs only time. */
export async function settle(site: Site, crawl: Crawl, confirmer?: Confirmer): Promise<Interruption | undefined> {
  let deployTimes: Promise<DeployTimes> | undefined;
  const settling: Settling = {
    site,
    crawl,
    time: Math.min(crawl.progress.settledAt ?? Infinity, Date.now()),
    hasHistory: lastFinishedCrawl(site.id) !== undefined,
    deployTimes: () => {
      deployTimes ??= findDeployTimes(site);
      return deployTimes;
    },
  };
  const full = crawl.kind === "full";
  // When every URL answered 304, or the same error or redirect as before, there is nothing to learn or to count.
  const anyRead = Boolean(reloadSite(site).linksStale);
  if (full && anyRead) await learnRepeatedBlocks(crawl);
  const interruption = await settleChanges(settling, confirmer);
  if (interruption) return interruption;
  await settleNewPages(settling);
  await settleTrustedDates(settling);

  if (anyRead && (full || countPages(site.id) <= SMALL_SITE)) await countLinks(site.id);
  if (anyRead) await learnCleanup(reloadSite(site), full ? undefined : crawl.id);
  if (full) await judgeSite(site, historyListener(settling));
  else await judgePaths(site, await pathsCheckedIn(crawl), historyListener(settling));
  if (full) await write(() => setLinksStale(site.id, false));
  await withdrawHarmfulRules(crawl);
  if (full) await noteCanonicals(site, crawl);
  // Without a reach, the crawl did not get through the sources, which may name a page.
  if (full && crawl.reach) await settleAbandoned(settling);
  if (crawl.complete) await forgetOrphans(settling);
  return undefined;
}
