import { type DateClaims, declaredDate, firstDate } from "../../changes/dating";
import { scanPages } from "../../store/database/scan";
import { sql } from "../../store/database/sql";
import { write } from "../../store/transaction";
import { CLAIM_COLUMNS, ownUnsettled, type Settling } from "./settling";

type Undated = DateClaims & { id: number };
type FirstSeen = Undated & { novel: number; seenTitle: string };

/** Gives each page that has been read for the first time its title, its revision and, if it has one, its date. */
export async function settleNewPages({ site, crawl, time, hasHistory, deployTimes }: Settling): Promise<void> {
  const { where, values } = ownUnsettled(crawl);
  const needsReview = Number(hasHistory && site.settings.listing.reviewNewUrls);
  const update = sql(
    `UPDATE Page SET title = ?, date = ?, dateSource = ?, needsReview = ?, revision = contentHash, novel = 0, unsettled = 0
     WHERE id = ? AND revision IS NULL`,
  );
  const pages = scanPages<FirstSeen>({
    siteId: site.id,
    columns: `p.id, p.novel, c.seenTitle, ${CLAIM_COLUMNS}`,
    join: "JOIN Content c ON c.pageId = p.id",
    where: `${where} AND p.revision IS NULL`,
    values,
  });
  for await (const batch of pages) {
    const deploys = await deployTimes();
    await write(() => {
      for (const page of batch) {
        const { date, dateSource } = firstDate(declaredDate(page, deploys), Boolean(page.novel), time);
        update.run(page.seenTitle, date, dateSource, needsReview, page.id);
      }
    });
  }
}

/** Once a site trusts shared dates, the pages that went without a date for that reason get theirs. */
export async function settleTrustedDates({ site, crawl }: Settling): Promise<void> {
  if (!site.settings.dates.trustSharedDates || crawl.kind !== "full") return;
  const where = "p.revision IS NOT NULL AND p.date IS NULL AND coalesce(p.sitemapDate, p.headerDate) IS NOT NULL";
  const update = sql("UPDATE Page SET date = :date, dateSource = :dateSource WHERE id = :id AND date IS NULL");
  for await (const batch of scanPages<Undated>({ siteId: site.id, columns: `p.id, ${CLAIM_COLUMNS}`, where })) {
    await write(() => {
      for (const page of batch) update.run({ ...declaredDate(page, {}), id: page.id });
    });
  }
}
