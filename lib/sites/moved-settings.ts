import type { SiteSettings } from "../settings/site-settings";
import { type FolderMove, movedPath } from "../urls/folders";
import { originAliases } from "../urls/scope";
import type { Site } from "./site";

/** A site's settings with each URL, path and pattern of its own at the new origin and, given `folders`, folder. */
export function movedSettings({ url, settings }: Site, origin: string, folders?: FolderMove): SiteSettings {
  const { crawl, files, cleanup, monitoring } = settings;
  const oldOrigins = originAliases(new URL(url).origin);
  const path = (old: string): string => (folders ? movedPath(old, folders) : old);
  /** Takes a pattern too, which may be typed with or without its origin. */
  const address = (old: string): string => {
    const own = oldOrigins.find((alias) => old.startsWith(`${alias}/`));
    return own ? origin + path(old.slice(own.length)) : path(old);
  };
  const withPatterns = <Item extends { patterns: string[] }>(item: Item): Item => ({
    ...item,
    patterns: item.patterns.map(address),
  });
  // A group's key is its cause, its section and maybe a parameter, with spaces between.
  const group = (key: string): string => key.replace(/(?<=^\S+ )\S+/, path);
  return {
    ...settings,
    crawl: {
      ...crawl,
      sources: [...new Set(crawl.sources.map(address))],
      renderPatterns: crawl.renderPatterns.map(address),
    },
    files: {
      ...files,
      feedPatterns: files.feedPatterns.map(address),
      newsPatterns: files.newsPatterns.map(address),
      sections: files.sections.map(withPatterns),
      extraFeeds: files.extraFeeds.map(withPatterns),
    },
    monitoring: { ...monitoring, keyPages: monitoring.keyPages.map(path) },
    cleanup: {
      ...cleanup,
      parameters: cleanup.parameters.map((parameter) => ({ ...parameter, section: path(parameter.section) })),
      keptGroups: cleanup.keptGroups.map(group),
      removedGroups: cleanup.removedGroups.map(group),
      dismissedGroups: cleanup.dismissedGroups.map(group),
    },
  };
}
