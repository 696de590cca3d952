import { DAY } from "../base/clock";
import type { Site } from "../sites/site";
import { insertCrawlEvent } from "../store/crawl/events";
import { pruneHistory } from "../store/pages/history";
import {
  confirmWithdrawal,
  copyPathsOf,
  countConfirmedSince,
  deleteWithdrawal,
  pagesExtending,
  saveReportedWithdrawal,
  suspectedPaths,
  titleAt,
} from "../store/pages/withdrawals";
import { liveVersion } from "../store/publish/versions";
import { judgePaths } from "./verdicts/judge";

/** What follows a page's path in that of one of its later pages: `2/`, `comment-page-2/`, `&page=2`. */
const LATER_PAGE = /^(?:\/?(?:page\/|comment-page-)?\d+\/?|[?&]c?page=\d+)$/;

/** The page's other URLs, which show its title or text: its copies and its later pages. */
function pathsShowing(siteId: number, path: string): string[] {
  const [name] = (titleAt(siteId, path) ?? "").split(/ [-–—|·] /);
  if (!name) return [];
  // Without a slash before it, a number goes on the page's own: /post-1 and /post-12.
  const continues = (rest: string): boolean => LATER_PAGE.test(rest) && (path.endsWith("/") || /^[/?&]/.test(rest));
  const later = pagesExtending(siteId, path).filter(
    (page) => continues(page.path.slice(path.length)) && page.title.startsWith(name),
  );
  return [...copyPathsOf(siteId, path), ...later.map((page) => page.path)];
}

/** Stores the site's word that these pages are no longer public. Returns them with their other URLs. Call inside `write`. */
export function withdrawPaths(siteId: number, paths: string[]): string[] {
  const all = [...new Set(paths.flatMap((path) => [path, ...pathsShowing(siteId, path)]))];
  for (const path of all) saveReportedWithdrawal(siteId, path);
  return all;
}

/** Stores the site's word that these pages are public. Returns their other URLs that return too. Call inside `write`. */
export function reinstatePaths(siteId: number, paths: string[]): string[] {
  return paths
    .filter((path) => deleteWithdrawal(siteId, path))
    .flatMap((path) => pathsShowing(siteId, path))
    .filter((path) => deleteWithdrawal(siteId, path));
}

/**
 * Confirms the pages that quick checks found closed, and returns their paths, unless a day's worth of them is enough to
 * be a broken site. Those are left to the safety check. Call inside `write`.
 */
export function confirmWithdrawals({ id, settings: { guard } }: Site, crawlId: number): string[] {
  const live = liveVersion(id);
  if (!live) return [];
  const paths = suspectedPaths(id, crawlId, live.number);
  const earlier = countConfirmedSince(id, Date.now() - DAY);
  const [lost, size] = [paths.length + earlier, live.count + earlier];
  const isHeavy = lost >= guard.heavyLossUrls && lost * 100 > guard.heavyLossPercent * size;
  if (lost >= guard.lossUrls || isHeavy || lost >= size) return [];
  for (const path of paths) confirmWithdrawal(id, path);
  return paths;
}

/** Stores the verdicts of withdrawn pages, and notes in each one's history that it has gone. */
export async function judgeWithdrawn(site: Site, paths: string[]): Promise<void> {
  await judgePaths(site, paths, (pageId, from, to) => {
    if (from !== "listed") return;
    insertCrawlEvent(null, Date.now(), pageId, { kind: "removed", reason: to });
    pruneHistory(pageId);
  });
}
