import type { PublishedFile } from "../../publish/versions/versions";
import type { Site } from "../../sites/site";
import { publicRoot } from "../../urls/scope";
import { sitemapNames } from "../live-files";
import type { LiveFetcher } from "./fetcher";
import { checkFiles } from "./files";

/** Whether the site's own host answers with all of these files, through a plugin or a snippet, and not by a redirect. */
export async function isServedBySite(site: Site, files: PublishedFile[], fetcher: LiveFetcher): Promise<boolean> {
  const direct: LiveFetcher = { ...fetcher, get: (url, options) => fetcher.get(url, { ...options, direct: true }) };
  const serves = async (some: PublishedFile[]): Promise<boolean> =>
    (await checkFiles(site, some, direct, publicRoot(site.scope))).every(({ state }) => state === "live");
  // Most sites don't, which one request shows.
  const [first = files[0]?.name] = sitemapNames(site);
  const isFirst = ({ name }: PublishedFile): boolean => name === first;
  return files.some(isFirst) && (await serves(files.filter(isFirst))) && serves(files.filter((file) => !isFirst(file)));
}
