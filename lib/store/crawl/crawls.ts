import { DAY } from "../../base/clock";
import { LIMITS } from "../../base/limits";
import type { Crawl as CrawlRow } from "../../generated/prisma/client";
import { toColumn } from "../database/columns";
import { sql } from "../database/sql";
import { write } from "../transaction";
import type { Crawl, CrawlProgress } from "./types";

function findOne(condition: string, ...values: number[]): Crawl | undefined {
  const row = sql<CrawlRow>(`SELECT * FROM Crawl WHERE ${condition} ORDER BY id DESC LIMIT 1`).get(...values);
  return (
    row &&
    ({
      ...row,
      complete: Boolean(row.complete),
      progress: JSON.parse(row.progress),
      reach: JSON.parse(row.reach ?? "null"),
      problem: JSON.parse(row.problem ?? "null"),
      notes: JSON.parse(row.notes),
    } as Crawl)
  );
}

export function findCrawl(id: number): Crawl | undefined {
  return findOne("id = ?", id);
}

/** The site's latest full crawl, in whatever state. */
export function latestCrawl(siteId: number): Crawl | undefined {
  return findOne("siteId = ? AND kind = 'full'", siteId);
}

/** The site's latest full crawl that ran to its end; with `complete`, the latest that dealt with every URL. */
export function lastFinishedCrawl(siteId: number, { complete = false } = {}): Crawl | undefined {
  return findOne("siteId = ? AND kind = 'full' AND state = 'finished' AND complete >= ?", siteId, Number(complete));
}

/** Running or paused, oldest first. */
export function unfinishedCrawlIds(siteId: number, kind: Crawl["kind"]): number[] {
  return sql<number>(
    "SELECT id FROM Crawl WHERE siteId = ? AND kind = ? AND state IN ('running', 'paused') ORDER BY id",
  )
    .pluck()
    .all(siteId, kind);
}

/** For use inside `write`. Returns the new id. */
export function insertCrawl(siteId: number, kind: Crawl["kind"], progress: CrawlProgress): number {
  const insert = sql("INSERT INTO Crawl (siteId, kind, progress, startedAt, updatedAt) VALUES (?, ?, ?, ?, ?)");
  return Number(insert.run(siteId, kind, JSON.stringify(progress), Date.now(), Date.now()).lastInsertRowid);
}

/** A running crawl does so within a second. A paused one stops when it is next run. */
export async function askCrawlTo(crawlId: number, request: "pause" | "stop"): Promise<void> {
  const update = sql(
    "UPDATE Crawl SET request = :request WHERE id = :crawlId AND (state = 'running' OR (state = 'paused' AND :request = 'stop'))",
  );
  await write(() => update.run({ request, crawlId }));
}

export async function withdrawPause(crawlId: number): Promise<void> {
  await write(() => sql("UPDATE Crawl SET request = NULL WHERE id = ? AND request = 'pause'").run(crawlId));
}

export function pendingRequest(crawlId: number): string | null {
  // A crawl whose site was deleted has no row, and nothing left to do.
  const row = sql<{ request: string | null }>("SELECT request FROM Crawl WHERE id = ?").get(crawlId);
  return row ? row.request : "stop";
}

/**
 * For use inside `write`. An editor's request to pause or stop is cleared only when the crawl stops running. The counts
 * of new, changed and removed pages are not saved here: they move with each event.
 */
export function saveCrawl(crawl: Crawl): void {
  crawl.updatedAt = Date.now();
  sql(
    `UPDATE Crawl SET state = :state, phase = :phase, progress = :progress, complete = :complete, reach = :reach,
       cutShortBy = :cutShortBy, updatedAt = :updatedAt, finishedAt = :finishedAt, problem = :problem, notes = :notes,
       found = :found, fetched = :fetched, listed = :listed, errors = :errors, rate = :rate,
       request = iif(:state = 'running' OR (:state = 'paused' AND request = 'stop'), request, NULL)
     WHERE id = :id`,
  ).run(Object.fromEntries(Object.entries(crawl).map(([name, value]) => [name, toColumn(value)])));
}

/** For use inside `write`. Quick checks that found nothing go after two days; the last complete crawl always stays. */
export function pruneCrawls(siteId: number): void {
  sql(
    `DELETE FROM Crawl WHERE siteId = :siteId
       AND finishedAt < :now - iif(kind = 'quick' AND added + changed + removed = 0, ${2 * DAY}, ${LIMITS.historyKept})
       AND id IS NOT (SELECT max(id) FROM Crawl WHERE siteId = :siteId AND complete)`,
  ).run({ siteId, now: Date.now() });
}

/** How many full crawls have been refused the site's robots.txt since a crawl of any kind last read it. */
export function robotsRefusalsInARow(siteId: number): number {
  const count = sql<number>(
    `SELECT count(*) FROM Crawl WHERE siteId = :siteId AND kind = 'full' AND state = 'finished' AND id > coalesce(
       (SELECT max(id) FROM Crawl WHERE siteId = :siteId AND state = 'finished' AND progress ->> 'robotsRefused' IS NULL), 0)`,
  );
  return count.pluck().get({ siteId }) ?? 0;
}
