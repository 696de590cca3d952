import type { PublishedFile } from "../../publish/versions/versions";
import type { Site } from "../../sites/site";
import type { FileCheck } from "../../store/deliver/verification";
import { publicRoot } from "../../urls/scope";
import { sitemapNames } from "../live-files";
import type { LiveFetcher } from "./fetcher";
import { checkFiles } from "./files";

/** Looks for these files on the site's own host, through a plugin or a snippet and not by a redirect. */
export async function checkSiteHost(site: Site, files: PublishedFile[], fetcher: LiveFetcher): Promise<FileCheck[]> {
  const direct: LiveFetcher = { ...fetcher, get: (url, options) => fetcher.get(url, { ...options, direct: true }) };
  const check = (some: PublishedFile[]): Promise<FileCheck[]> => checkFiles(site, some, direct, publicRoot(site.scope));
  // Most sites don't have them, which one request shows.
  const [first = files[0]?.name] = sitemapNames(site);
  const checks = await check(files.filter(({ name }) => name === first));
  return checks[0]?.state === "live"
    ? [...checks, ...(await check(files.filter(({ name }) => name !== first)))]
    : checks;
}
