import { fileUrl, type PublishedFile, versionFiles } from "../publish/versions/versions";
import type { Site } from "../sites/site";
import { publicRoot } from "../urls/scope";

export function liveFiles(site: Site): PublishedFile[] {
  return site.liveVersion === null ? [] : versionFiles(site.id, site.liveVersion);
}

/** What robots.txt should name: the index, or with XML off the text sitemaps. */
export function sitemapNames(site: Site): string[] {
  const { kinds, stems } = site.settings.files;
  const files = liveFiles(site);
  const index = files.filter(({ kind }) => kind === "index");
  const named = (index.length > 0 ? index : files.filter(({ kind }) => kind === "text")).map(({ name }) => name);
  if (files.length === 0 && (kinds.xml || kinds.text))
    named.push(kinds.xml ? `${stems.index}.xml` : `${stems.text}.txt`);
  return named;
}

export function sitemapUrls(site: Site): string[] {
  return sitemapNames(site).map((name) => fileUrl(site, name));
}

export function keyFileUrl(site: Site): string {
  return `${publicRoot(site.scope)}${site.indexNowKey}.txt`;
}

export function isOnSiteHost(site: Site): boolean {
  return new URL(fileUrl(site, "")).origin === site.scope.published.origin;
}
