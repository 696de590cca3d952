import type { PublishedFile } from "../../publish/versions/versions";
import type { Site } from "../../sites/site";
import type { FileCheck } from "../../store/deliver/verification";
import { publicRoot } from "../../urls/scope";
import { sitemapNames } from "../live-files";
import type { LiveFetcher } from "./fetcher";
import { checkFiles } from "./files";

/** The checks, if the site's own host answers with all of these files: through a plugin or a snippet, not by a redirect. */
export async function checkServedBySite(
  site: Site,
  files: PublishedFile[],
  fetcher: LiveFetcher,
): Promise<FileCheck[] | undefined> {
  const direct: LiveFetcher = { ...fetcher, get: (url, options) => fetcher.get(url, { ...options, direct: true }) };
  const served = async (some: PublishedFile[]): Promise<FileCheck[] | undefined> => {
    const checks = await checkFiles(site, some, direct, publicRoot(site.scope));
    return checks.every(({ state }) => state === "live") ? checks : undefined;
  };
  // Most sites don't, which one request shows.
  const [first = files[0]?.name] = sitemapNames(site);
  const isFirst = ({ name }: PublishedFile): boolean => name === first;
  const firstCheck = files.some(isFirst) ? await served(files.filter(isFirst)) : undefined;
  const rest = firstCheck && (await served(files.filter((file) => !isFirst(file))));
  return rest && [...firstCheck, ...rest];
}
