import type { DeployTimes } from "../../changes/dating";
import { judgePaths, judgeSite } from "../../pages/verdicts/judge";
import { reloadSite, type Site } from "../../sites/site";
import { scanPages } from "../../store/database/scan";
import { sql } from "../../store/database/sql";
import { countPages } from "../../store/pages/pages";
import { write } from "../../store/transaction";
import { displayPath } from "../../urls/identity";
import { type Crawl, lastFinishedCrawl } from "../crawls";
import type { Interruption } from "../interruptions";
import { addNote } from "../notes";
import { type Confirmer, settleChanges } from "./changes";
import { settleNewPages, settleTrustedDates } from "./first-dates";
import { forgetOrphans } from "./forget";
import { historyListener } from "./history";
import { countLinks } from "./links";
import { learnRepeats } from "./repeats";
import { findDeployTimes, type Settling } from "./settling";

/** Up to this many pages, a quick check can afford to count the links too. */
const SMALL_SITE = 5000;

const CANONICAL_FAULTS: Record<string, string> = {
  conflicting: "names several different canonicals",
  unusable: "names a canonical that is no web address",
  dead: "names a dead page as its canonical",
  loop: "names a canonical that leads back to it",
};

async function pathsCheckedIn({ siteId, id }: Crawl): Promise<string[]> {
  const paths: string[] = [];
  const query = { siteId, columns: "p.id, p.path", where: "p.checkedIn = :crawl", values: { crawl: id } };
  for await (const pages of scanPages<{ id: number; path: string }>(query))
    paths.push(...pages.map(({ path }) => path));
  return paths;
}

async function noteIgnoredCanonicals({ siteId, notes }: Crawl): Promise<void> {
  const query = {
    siteId,
    columns: "p.id, p.path, p.canonicalIgnored",
    where: "p.canonicalIgnored IS NOT NULL",
    batch: 10,
  };
  for await (const pages of scanPages<{ id: number; path: string; canonicalIgnored: string }>(query)) {
    for (const { path, canonicalIgnored } of pages) {
      const message = `${displayPath(path)} ${CANONICAL_FAULTS[canonicalIgnored]}, which was ignored.`;
      addNote(notes, { kind: "ignored-canonical", message, remedy: "Correct the canonical link on the site." });
    }
    return;
  }
}

/** Turns what a crawl saw into dates and verdicts. Every pass can be run again, so a crash costs only time. */
export async function settle(site: Site, crawl: Crawl, confirmer?: Confirmer): Promise<Interruption | undefined> {
  let deployTimes: Promise<DeployTimes> | undefined;
  const settling: Settling = {
    site,
    crawl,
    time: crawl.progress.settledAt ?? Date.now(),
    hasHistory: lastFinishedCrawl(site.id) !== undefined,
    deployTimes: () => {
      deployTimes ??= findDeployTimes(site);
      return deployTimes;
    },
  };
  const full = crawl.kind === "full";
  // When every page answered 304 there is nothing to learn or to count.
  const anyRead = Boolean(reloadSite(site).linksStale);
  if (full && anyRead) await learnRepeats(crawl);
  const interruption = await settleChanges(settling, confirmer);
  if (interruption) return interruption;
  await settleNewPages(settling);
  await settleTrustedDates(settling);

  if (full) await judgeSite(site, historyListener(settling));
  else await judgePaths(site, await pathsCheckedIn(crawl), historyListener(settling));
  if (anyRead && (full || countPages(site.id) <= SMALL_SITE)) await countLinks(site.id);
  if (full) await write(() => sql("UPDATE Site SET linksStale = 0 WHERE id = ?").run(site.id));
  if (full) await noteIgnoredCanonicals(crawl);
  if (crawl.complete) await forgetOrphans(settling);
  return undefined;
}
