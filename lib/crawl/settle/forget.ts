import { DAY } from "../../base/clock";
import { deletePage, scanOrphans, setOrphaned } from "../../store/crawl/orphans";
import { forgetUnusedRedirectTarget } from "../../store/crawl/redirect-targets";
import { write } from "../../store/transaction";
import { homePaths } from "../start/home";
import type { Settling } from "./settling";

const CRAWLS_TO_FORGET = 3;
const TIME_TO_FORGET = 30 * DAY;

/** After a complete crawl: counts how long nothing has led to each page, and forgets the unlisted ones in time. */
export async function forgetOrphans({ site, crawl, time }: Settling): Promise<void> {
  const homes = homePaths(site);
  for await (const pages of scanOrphans(crawl)) {
    await write(() => {
      for (const { id, path, isOrphan, isWanted, orphanCrawls, orphanSince } of pages) {
        const since = orphanSince ?? time;
        const overdue = orphanCrawls + 1 >= CRAWLS_TO_FORGET && time - since >= TIME_TO_FORGET;
        if (!isOrphan || homes.includes(path)) setOrphaned(id, 0, null);
        else if (forgetUnusedRedirectTarget(id, crawl.id)) continue;
        else if (overdue && !isWanted) deletePage(id);
        else setOrphaned(id, orphanCrawls + 1, since);
      }
    });
  }
}
