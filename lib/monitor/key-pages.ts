import { homePaths } from "../crawl/start/home";
import type { Site } from "../sites/site";
import { siteMonitor } from "../store/monitor/site-monitors";
import { findPageId } from "../store/pages/pages";

/** Those that an editor chose, else the home page and the most linked. */
export function keyPageIds(site: Site): number[] {
  const chosen = site.settings.monitoring.keyPages;
  const named = (chosen.length > 0 ? chosen : homePaths(site)).flatMap((path) => findPageId(site.id, path) ?? []);
  return [...new Set([...named, ...(chosen.length > 0 ? [] : (siteMonitor(site.id).mostLinked ?? []))])];
}
