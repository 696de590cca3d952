import { type DeployTimes, sharedPeriod } from "../../changes/dating";
import type { Site } from "../../sites/site";
import { scanPages } from "../../store/database/scan";
import type { Crawl } from "../crawls";

/** What every pass of settling shares. */
export interface Settling {
  site: Site;
  crawl: Crawl;
  /** The date of whatever this crawl found new or changed, and that declares none. */
  time: number;
  /** An earlier full crawl has finished, so what is new now is news. */
  hasHistory: boolean;
  deployTimes(): Promise<DeployTimes>;
}

export const CLAIM_COLUMNS =
  "p.statedModified, p.sitemapDate, p.sourceDate, p.sourceKind, p.statedPublished, p.headerDate";

/** The pages that this crawl has to settle. A quick check leaves those of a full crawl beside it alone. */
export function ownUnsettled({ kind, id }: Crawl): { where: string; values: Record<string, number> } {
  return {
    where: "p.unsettled AND (:full OR p.checkedIn = :crawl)",
    values: { full: Number(kind === "full"), crawl: id },
  };
}

export async function findDeployTimes(site: Site): Promise<DeployTimes> {
  if (site.settings.dates.trustSharedDates) return {};
  const dates = { sitemap: [] as number[], header: [] as number[] };
  let count = 0;
  const where = "p.status < 300 AND p.contentHash IS NOT NULL";
  const query = { siteId: site.id, columns: "p.id, p.sitemapDate, p.headerDate", where, batch: 5000 };
  for await (const pages of scanPages<{ id: number; sitemapDate: number | null; headerDate: number | null }>(query)) {
    count += pages.length;
    for (const { sitemapDate, headerDate } of pages) {
      if (sitemapDate !== null) dates.sitemap.push(sitemapDate);
      if (headerDate !== null) dates.header.push(headerDate);
    }
  }
  return { sitemap: sharedPeriod(dates.sitemap, count), header: sharedPeriod(dates.header, count) };
}
