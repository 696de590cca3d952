import type { Prisma } from "../generated/prisma/client";
import { connection, installationDatabaseFile } from "./database/connection";
import { sql } from "./database/sql";

// These run with a working copy's database open, and read the installation's as `original`.

const OF_SITE = "siteId = @siteId";
const OF_PAGES = "pageId IN (SELECT id FROM original.Page WHERE siteId = @siteId)";

type Selections = Partial<Record<Prisma.ModelName, string>>;

/** What crawls have learned. It is copied once: from then on the copy crawls for itself. */
const CRAWLED: Selections = {
  Crawl: OF_SITE,
  ReadProfile: "true",
  RepeatedBlock: OF_SITE,
  Page: OF_SITE,
  Content: OF_PAGES,
  PageText: OF_PAGES,
  Backlinks: OF_PAGES,
  Change: OF_PAGES,
  CleanupFinding: OF_SITE,
  LearnedParameter: OF_SITE,
};

/** What people have set, what the site has withdrawn, and the clicks that Clean-up respects. It is copied afresh for each run. */
const CHOSEN: Selections = {
  Setting: "true",
  Rule: OF_SITE,
  Choice: OF_SITE,
  Withdrawal: OF_SITE,
  UrlCoverage: `${OF_SITE} AND clicks > 0`,
};
const CHOSEN_SITE_COLUMNS = "name, url, homePath, firstHost, indexNowKey, allowPrivate, settings, access";

function copyRows(selections: Selections, siteId: number): void {
  for (const [table, condition] of Object.entries(selections)) {
    sql(`INSERT INTO main.${table} SELECT * FROM original.${table} WHERE ${condition}`).run({ siteId });
  }
}

/** One transaction, so that the copy is whole or unchanged. It is deferred, as `write` would lock the original too. */
function withOriginal(work: () => void): void {
  const { sqlite } = connection();
  sql("ATTACH ? AS original").run(installationDatabaseFile());
  try {
    sqlite.transaction(work).deferred();
  } finally {
    sqlite.exec("DETACH original");
  }
}

function createCopy(siteId: number): void {
  copyRows({ Site: "id = @siteId", ...CRAWLED }, siteId);
  sql("UPDATE main.Site SET liveVersion = NULL, paused = 0, publishingPaused = 0").run();
  // Deleted and not skipped, so that their ids, with which pages are marked, are not used again.
  sql("DELETE FROM main.Crawl WHERE state IN ('running', 'paused')").run();
}

/** Makes the copy if need be, and gives it the site's present settings, rules, choices and known URLs. */
export function updateSiteCopy(siteId: number): void {
  withOriginal(() => {
    if (!sql("SELECT 1 FROM main.Site").get()) createCopy(siteId);
    sql(
      `UPDATE main.Site SET (${CHOSEN_SITE_COLUMNS}) = (SELECT ${CHOSEN_SITE_COLUMNS} FROM original.Site WHERE id = ?)`,
    ).run(siteId);
    for (const table of Object.keys(CHOSEN)) sql(`DELETE FROM main.${table}`).run();
    copyRows(CHOSEN, siteId);
    // No link may lead to those that an editor added, or that the site's hook named.
    sql(
      `INSERT INTO main.Page (siteId, path, spelling, foundAt, depth)
       SELECT siteId, path, spelling, foundAt, depth FROM original.Page theirs
       WHERE siteId = ? AND (verdict = 'listed' OR foundIn IS NULL)
         AND NOT EXISTS (SELECT 1 FROM main.Page WHERE siteId = theirs.siteId AND path = theirs.path)`,
    ).run(siteId);
  });
}

/**
 * Takes over which pages await review, and the date of each page whose content is what the original last saw. Where
 * both dated a change by their own crawl, the earlier date stays.
 */
export function copySettledFacts(siteId: number): void {
  const samePage = `FROM original.Page theirs
    WHERE theirs.siteId = ? AND theirs.path = ours.path AND theirs.revision IS NOT NULL AND ours.revision IS NOT NULL`;
  const byCrawl = "IN ('crawl', 'first-seen')";
  withOriginal(() => {
    sql(
      `UPDATE main.Page AS ours SET needsReview = theirs.needsReview ${samePage} AND theirs.needsReview <> ours.needsReview`,
    ).run(siteId);
    sql(
      `UPDATE main.Page AS ours SET date = theirs.date, dateSource = theirs.dateSource ${samePage}
         AND theirs.date IS NOT ours.date
         AND (theirs.revision = ours.revision OR (theirs.contentHash = ours.contentHash AND NOT theirs.unsettled))
         AND (theirs.date > ours.date AND theirs.dateSource ${byCrawl} AND ours.dateSource ${byCrawl}) IS NOT true`,
    ).run(siteId);
  });
}
