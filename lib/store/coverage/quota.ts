import { repeatUntilDone } from "../database/repeat";
import { sql } from "../database/sql";

export interface InspectionCount {
  all: number;
  automatic: number;
}

export function inspectionsSince(property: string, time: number): InspectionCount {
  const count = sql<InspectionCount>(
    `SELECT count(*) AS "all", total(automatic) AS automatic FROM Inspection WHERE property = ? AND at >= ?`,
  );
  return count.get(property, time) ?? { all: 0, automatic: 0 };
}

/** Call inside the `write` that counted, so that two who ask at once cannot overdraw the quota. */
export function recordInspection(property: string, automatic: boolean): void {
  sql("INSERT INTO Inspection (property, at, automatic) VALUES (?, ?, ?)").run(property, Date.now(), Number(automatic));
}

/** Until when Google itself said, to any of the property's sites, that the day's inspections are used up. */
export function inspectionsPausedUntil(property: string): number {
  return sql<number | null>("SELECT max(inspectAfter) FROM Engine WHERE property = ?").pluck().get(property) ?? 0;
}

/** Call inside `write`. */
export function pauseInspections(property: string, until: number): void {
  sql("UPDATE Engine SET inspectAfter = ? WHERE property = ?").run(until, property);
}

export function deleteInspectionsBefore(time: number): Promise<void> {
  return repeatUntilDone(
    "DELETE FROM Inspection WHERE id IN (SELECT id FROM Inspection WHERE at < ? LIMIT 2000)",
    time,
  );
}
