import { DAY } from "../../base/clock";
import { LIMITS } from "../../base/limits";
import { forgetUnusedRedirectTarget } from "../../store/crawl/redirect-targets";
import { scanPages } from "../../store/database/scan";
import { sql } from "../../store/database/sql";
import { write } from "../../store/transaction";
import type { Crawl } from "../crawls";
import { homePaths } from "../home";
import type { Settling } from "./settling";

const CRAWLS_TO_FORGET = 3;
const TIME_TO_FORGET = 30 * DAY;

interface Orphan {
  id: number;
  path: string;
  isOrphan: number;
  orphanCrawls: number;
  orphanSince: number | null;
  isWanted: number;
}

/** After a complete crawl: counts how long nothing has led to each page, and forgets the unlisted ones in time. */
export async function forgetOrphans({ site, crawl, time }: Settling): Promise<void> {
  const homes = homePaths(site);
  const isOrphan = "(p.linkCount = 0 AND coalesce(p.namedIn, 0) < :crawl)";
  const orphans = scanPages<Orphan>({
    siteId: site.id,
    columns: `p.id, p.path, p.orphanCrawls, p.orphanSince, ${isOrphan} AS isOrphan,
      p.verdict IN ('listed', 'awaiting-review') OR EXISTS (SELECT 1 FROM Choice h WHERE h.siteId = p.siteId AND h.path = p.path) AS isWanted`,
    where: `p.orphanCrawls > 0 OR ${isOrphan}`,
    values: { crawl: crawl.id },
  });
  const update = sql("UPDATE Page SET orphanCrawls = ?, orphanSince = ? WHERE id = ?");
  for await (const pages of orphans) {
    await write(() => {
      for (const { id, path, isOrphan, isWanted, orphanCrawls, orphanSince } of pages) {
        const since = orphanSince ?? time;
        const overdue = orphanCrawls + 1 >= CRAWLS_TO_FORGET && time - since >= TIME_TO_FORGET;
        if (!isOrphan || homes.includes(path)) update.run(0, null, id);
        else if (forgetUnusedRedirectTarget(id, crawl.id)) continue;
        else if (overdue && !isWanted) sql("DELETE FROM Page WHERE id = ?").run(id);
        else update.run(orphanCrawls + 1, since, id);
      }
    });
  }
}

/** Call inside `write`. Quick checks that found nothing go after two days; the last complete crawl always stays. */
export function pruneCrawls({ siteId }: Crawl): void {
  sql(
    `DELETE FROM Crawl WHERE siteId = :siteId
       AND finishedAt < :now - iif(kind = 'quick' AND added + changed + removed = 0, ${2 * DAY}, ${LIMITS.historyKept})
       AND id IS NOT (SELECT max(id) FROM Crawl WHERE siteId = :siteId AND complete)`,
  ).run({ siteId, now: Date.now() });
}
