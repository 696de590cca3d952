import type { SiteCoverage as SiteCoverageRow } from "../../generated/prisma/client";
import { repeatUntilDone } from "../database/repeat";
import { sql } from "../database/sql";

export type SiteCoverage = Omit<SiteCoverageRow, "siteId">;

const NOTHING_YET = { root: null, clicksAt: null, clicksFrom: null, clicksTo: null, clicksDueAt: 0, inspectDueAt: 0 };

export function siteCoverage(siteId: number): SiteCoverage {
  return sql<SiteCoverage>("SELECT * FROM SiteCoverage WHERE siteId = ?").get(siteId) ?? NOTHING_YET;
}

/** Call inside `write`. */
export function updateSiteCoverage(siteId: number, changes: Partial<SiteCoverage>): void {
  sql("INSERT OR IGNORE INTO SiteCoverage (siteId) SELECT id FROM Site WHERE id = ?").run(siteId);
  const columns = Object.keys(changes).map((name) => `${name} = @${name}`);
  sql(`UPDATE SiteCoverage SET ${columns.join(", ")} WHERE siteId = @siteId`).run({ ...changes, siteId });
}

const IS_READY =
  "NOT s.paused AND EXISTS (SELECT 1 FROM VerdictCount WHERE siteId = s.id AND count > 0 AND verdict <> 'unchecked')";

/** Unpaused, crawled sites with Search Console or its stand-in that have work due, those that have waited longest first. */
export function siteIdsDueForCoverage(now: number): number[] {
  return sql<number>(
    `SELECT s.id FROM Site s LEFT JOIN SiteCoverage c ON c.siteId = s.id
     WHERE coalesce(min(clicksDueAt, inspectDueAt), 0) <= ? AND ${IS_READY}
       AND (s.sample OR EXISTS (SELECT 1 FROM Engine WHERE siteId = s.id AND kind = 'google' AND enabled))
     ORDER BY (SELECT max(askedAt) FROM UrlCoverage WHERE siteId = s.id AND askedAt IS NOT NULL)`,
  )
    .pluck()
    .all(now);
}

export function countSitesOnProperty(property: string): number {
  const count = sql<number>(
    `SELECT count(*) FROM Engine e JOIN Site s ON s.id = e.siteId WHERE kind = 'google' AND enabled AND property = ? AND ${IS_READY}`,
  );
  return count.pluck().get(property) ?? 0;
}

export function siteIdsWithCoverage(): number[] {
  return sql<number>("SELECT siteId FROM SiteCoverage").pluck().all();
}

/** Makes "not inspected" again each URL whose verdict is from before `time`. */
export async function forgetVerdictsBefore(siteId: number, time: number): Promise<void> {
  await repeatUntilDone(
    `UPDATE UrlCoverage SET askedAt = NULL, state = NULL, inspectedAt = NULL, reason = NULL, crawledAt = NULL, canonical = NULL,
       otherCanonical = 0, answer = NULL, indexedAt = NULL, droppedAt = NULL
     WHERE rowid IN (SELECT rowid FROM UrlCoverage WHERE siteId = ? AND state IS NOT NULL AND inspectedAt < ? LIMIT 1000)`,
    siteId,
    time,
  );
}
