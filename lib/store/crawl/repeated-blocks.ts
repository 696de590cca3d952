import { scanPages } from "../database/scan";
import { sql } from "../database/sql";
import type { Crawl } from "./types";

const MOST_RETIRED = 20_000;

/** The HTML pages that this crawl saw. One that it did not get to still shows the site's old boilerplate. */
export function scanLayouts({ id, siteId, startedAt }: Crawl): AsyncGenerator<{ id: number; layout: number }[]> {
  const where =
    "p.checkedIn >= :crawl AND p.fetchedAt >= :startedAt AND p.status < 300 AND p.failure IS NULL AND p.layout IS NOT NULL AND p.contentType <> 'application/pdf'";
  return scanPages({ siteId, columns: "p.id, p.layout", where, values: { crawl: id, startedAt }, batch: 5000 });
}

/** Blocks that are no longer repeated stay known, with the time. For use inside `write`. */
export function saveRepeatedBlocks({ siteId, complete, startedAt }: Crawl, hashes: Iterable<number>): void {
  // A crawl that saw only part of the site can't tell that a block has gone.
  if (complete) sql("UPDATE RepeatedBlock SET until = ? WHERE siteId = ? AND until IS NULL").run(startedAt, siteId);
  const keep = sql("INSERT INTO RepeatedBlock (siteId, hash) VALUES (?, ?) ON CONFLICT DO UPDATE SET until = NULL");
  for (const hash of hashes) keep.run(siteId, hash);
  sql(
    `DELETE FROM RepeatedBlock WHERE siteId = :siteId AND hash IN (
       SELECT hash FROM RepeatedBlock WHERE siteId = :siteId AND until IS NOT NULL
       ORDER BY until DESC LIMIT -1 OFFSET ${MOST_RETIRED})`,
  ).run({ siteId });
}

/** `until` is null for a block that is still repeated. */
export function repeatedBlocksOf(siteId: number): { hash: number; until: number | null }[] {
  return sql<{ hash: number; until: number | null }>("SELECT hash, until FROM RepeatedBlock WHERE siteId = ?").all(
    siteId,
  );
}
