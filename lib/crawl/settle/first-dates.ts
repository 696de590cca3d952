import { declaredDate, firstDate } from "../../changes/dating";
import { scanFirstSeen, scanUndated, setMissingDate, settleFirstSeen } from "../../store/crawl/dates";
import { write } from "../../store/transaction";
import type { Settling } from "./settling";

/** Gives each page that has been read for the first time its title, its revision and, if it has one, its date. */
export async function settleNewPages({ site, crawl, time, hasHistory, deployTimes }: Settling): Promise<void> {
  const needsReview = hasHistory && site.settings.listing.reviewNewUrls;
  for await (const batch of scanFirstSeen(crawl)) {
    const deploys = await deployTimes();
    await write(() => {
      for (const page of batch) {
        const dated = firstDate(declaredDate(page, deploys), Boolean(page.novel), time);
        settleFirstSeen(page.id, page.seenTitle, dated, needsReview);
      }
    });
  }
}

/** Once a site trusts shared dates, the pages that went without a date for that reason get theirs. */
export async function settleTrustedDates({ site, crawl }: Settling): Promise<void> {
  if (!site.settings.dates.trustSharedDates || crawl.kind !== "full") return;
  for await (const batch of scanUndated(site.id)) {
    await write(() => {
      for (const page of batch) setMissingDate(page.id, declaredDate(page, {}));
    });
  }
}
