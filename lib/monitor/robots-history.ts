import { robotsBlock } from "../listing/verdict";
import { parseRobots } from "../robots/robots";
import type { Site } from "../sites/site";
import { recordHarm } from "../store/monitor/incident-pages";
import {
  confirmRobotsVersion,
  insertRobotsBlock,
  insertRobotsVersion,
  latestRobotsVersion,
  markRobotsVersionSeen,
  type RobotsVersion,
} from "../store/monitor/robots-versions";
import { harmsOf, scanPagesForRobots, type WatchedPage } from "../store/monitor/watched-pages";
import { write } from "../store/transaction";
import { diagnoser, WHEN_WELL } from "./harm";
import { isExpectedInSitemap, observeRepair } from "./observe";

/** Comments are left out, since some sites put the time of each request in one. */
function sameRules(one: string, other: string): boolean {
  const rules = (text: string): string =>
    text
      .replace(/#.*/g, "")
      .replace(/\s*[\r\n]\s*/g, "\n")
      .trim();
  return rules(one) === rules(other);
}

/** Stores the listed pages that a version newly blocks. If it is confirmed, they are harmed, and those it frees repaired. */
async function comparePages(site: Site, before: string, version: RobotsVersion, confirmed: boolean): Promise<void> {
  const { robotsAgent } = site.settings.listing;
  const [earlier, later] = [parseRobots(before), parseRobots(version.text)];
  const diagnose = diagnoser(site, version.text);
  const at = version.seenAt;
  const compare = (page: WatchedPage): void => {
    const { id: pageId, path } = page;
    const wasBlocked = robotsBlock({ robots: earlier, robotsAgent }, path) !== undefined;
    const line = robotsBlock({ robots: later, robotsAgent }, path);
    if (wasBlocked === (line !== undefined)) return;
    const harms = harmsOf(pageId);
    if (line === undefined) {
      const blocks = harms.filter(({ cause }) => cause === "robots");
      if (confirmed && diagnose(page) === "well") observeRepair(pageId, blocks, at);
    } else if (isExpectedInSitemap(page, harms)) {
      insertRobotsBlock({ versionId: version.id, pageId, path, line });
      if (confirmed) recordHarm(site.id, "robots", { pageId, before: WHEN_WELL.robots, after: line, at });
    }
  };
  for await (const pages of scanPagesForRobots(site.id)) await write(() => pages.forEach(compare));
}

/**
 * Keeps the robots.txt that was read at a time, and says whether it still needs a second look. A crawl's reading needs
 * none, since the sitemap follows it.
 */
export async function observeRobots(
  site: Site,
  text: string,
  { at, byCrawl }: { at: number; byCrawl: boolean },
): Promise<boolean> {
  const seen = await write(() => {
    const latest = latestRobotsVersion(site.id);
    if (latest && sameRules(latest.text, text)) {
      markRobotsVersionSeen(latest.id, at);
      return { version: latest, isRepeat: true };
    }
    // A long crawl ends with a reading that the hourly check may have overtaken.
    return latest && latest.lastSeenAt > at
      ? undefined
      : { version: insertRobotsVersion(site.id, text, at), isRepeat: false };
  });
  if (!seen || seen.version.confirmed) return false;
  const before = latestRobotsVersion(site.id, { confirmed: true })?.text ?? text;
  const differs = !sameRules(before, text);
  const confirmed = byCrawl || seen.isRepeat || !differs;
  if (differs) await comparePages(site, before, seen.version, confirmed);
  // Last, so that a crash leaves the comparison to be made again.
  if (confirmed) await write(() => confirmRobotsVersion(seen.version.id));
  return !confirmed;
}
