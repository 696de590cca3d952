import { AppError } from "../base/errors";
import { shorten } from "../base/words";
import { homePaths } from "../crawl/start/home";
import { NOT_A_PAGE, parseTypedUrl } from "../pages/input/typed-url";
import { MOST_KEY_PAGES } from "../settings/monitoring-settings";
import type { Site } from "../sites/site";
import { saveSiteMonitor, siteMonitor } from "../store/monitor/site-monitors";
import { scanLinkCounts, type WatchedPage, watchedPage } from "../store/monitor/watched-pages";
import { findPageId, verdictAtPath } from "../store/pages/pages";
import { write } from "../store/transaction";

const MOST_LINKED = 10;

/** Those that an editor chose, else the home page and the most linked. */
export function keyPageIds(site: Site): number[] {
  const chosen = site.settings.monitoring.keyPages;
  const named = (chosen.length > 0 ? chosen : homePaths(site)).flatMap((path) => findPageId(site.id, path) ?? []);
  return [...new Set([...named, ...(chosen.length > 0 ? [] : (siteMonitor(site.id).mostLinked ?? []))])];
}

/** The link count that half of the pages do not exceed. */
function median(pagesByCount: Map<number, number>, pages: number): number {
  let passed = 0;
  for (const [linkCount, count] of [...pagesByCount].sort(([a], [b]) => a - b)) {
    passed += count;
    if (passed * 2 >= pages) return linkCount;
  }
  return 0;
}

/** Where most pages have about as many links, a page that is in no menu does not become a key page by chance. */
export async function chooseMostLinked(site: Site): Promise<void> {
  const homes = homePaths(site).map((path) => findPageId(site.id, path));
  const pagesByCount = new Map<number, number>();
  let top: { id: number; linkCount: number }[] = [];
  let total = 0;
  for await (const pages of scanLinkCounts(site.id)) {
    total += pages.length;
    for (const { linkCount } of pages) pagesByCount.set(linkCount, (pagesByCount.get(linkCount) ?? 0) + 1);
    top = [...top, ...pages.filter(({ id }) => !homes.includes(id))]
      .sort((a, b) => b.linkCount - a.linkCount)
      .slice(0, MOST_LINKED);
  }
  const usual = median(pagesByCount, total);
  const standsOut = (links: number): boolean => total <= MOST_LINKED + 1 || links > 2 * usual || links * 2 >= total;
  const mostLinked = top.filter(({ linkCount }) => standsOut(linkCount)).map(({ id }) => id);
  await write(() => saveSiteMonitor(site.id, { mostLinked }));
}

/** For a site that was crawled before it had key pages. */
export async function ensureMostLinked(site: Site): Promise<void> {
  if (siteMonitor(site.id).mostLinked === null) await chooseMostLinked(site);
}

export function keyPages(site: Site): WatchedPage[] {
  return keyPageIds(site).flatMap((id) => watchedPage(site.id, id) ?? []);
}

/** The paths of the key pages that an editor typed, one a line. */
export function readKeyPages(site: Site, lines: string[]): string[] {
  const refuse = (message: string, remedy: string): AppError =>
    new AppError("not-a-page", { message, remedy, field: "keyPages" });
  const paths = lines.map((line) => {
    const typed = parseTypedUrl(site.scope, line);
    const named = `“${shorten(line, 200)}”`;
    if (typed.kind !== "page") throw refuse(`${named}: ${NOT_A_PAGE[typed.kind]}`, "Give one URL of this site a line.");
    const isChosen = site.settings.monitoring.keyPages.includes(typed.path);
    if (isChosen || verdictAtPath(site.id, typed.path) === "listed") return typed.path;
    throw refuse(
      `${named} is not in the sitemap.`,
      "Only pages in the sitemap are watched. Check its spelling, or add it first.",
    );
  });
  const unique = [...new Set(paths)];
  if (unique.length <= MOST_KEY_PAGES) return unique;
  throw refuse(
    `That is more than ${MOST_KEY_PAGES} key pages.`,
    "Keep those that matter most: every crawl checks the rest.",
  );
}
