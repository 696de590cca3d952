import { type DeployTimes, sharedPeriod } from "../../changes/dating";
import type { Site } from "../../sites/site";
import { scanServerDates } from "../../store/crawl/dates";
import type { Crawl } from "../../store/crawl/types";

/** What every pass of settling shares. */
export interface Settling {
  site: Site;
  crawl: Crawl;
  /** The date of whatever this crawl found new or changed, and that declares none. */
  time: number;
  /** An earlier full crawl has finished, so pages that enter or leave are worth recording. */
  hasHistory: boolean;
  deployTimes(): Promise<DeployTimes>;
}

export async function findDeployTimes(site: Site): Promise<DeployTimes> {
  if (site.settings.dates.trustSharedDates) return {};
  const dates = { sitemap: [] as number[], header: [] as number[] };
  let count = 0;
  for await (const pages of scanServerDates(site.id)) {
    count += pages.length;
    for (const { sitemapDate, headerDate } of pages) {
      if (sitemapDate !== null) dates.sitemap.push(sitemapDate);
      if (headerDate !== null) dates.header.push(headerDate);
    }
  }
  return { sitemap: sharedPeriod(dates.sitemap, count), header: sharedPeriod(dates.header, count) };
}
