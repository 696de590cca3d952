import type { CoverageDay as CoverageDayRow } from "../../generated/prisma/client";
import { sql } from "../database/sql";

export type CoverageDay = Omit<CoverageDayRow, "siteId">;

/** Oldest first. Both dates are included. */
export function coverageDays(siteId: number, from: string, to: string): CoverageDay[] {
  return sql<CoverageDay>(
    `SELECT day, listed, "indexed", notIndexed FROM CoverageDay WHERE siteId = ? AND day BETWEEN ? AND ? ORDER BY day`,
  ).all(siteId, from, to);
}

// The rest are called inside `write`.

export function saveCoverageDay(siteId: number, { day, listed, indexed, notIndexed }: CoverageDay): void {
  sql(
    `INSERT OR REPLACE INTO CoverageDay (siteId, day, listed, "indexed", notIndexed) SELECT id, ?, ?, ?, ? FROM Site WHERE id = ?`,
  ).run(day, listed, indexed, notIndexed, siteId);
}

export function deleteCoverageDaysBefore(day: string): void {
  sql("DELETE FROM CoverageDay WHERE day < ?").run(day);
}
