import { sql } from "../../store/database/sql";
import type { Difference } from "../versions/records";
import type { Hold } from "./guard";

interface HeldPublication {
  since: number;
  holds: Hold[];
  difference: Difference;
}

export function heldPublication(siteId: number): HeldPublication | undefined {
  const row = sql<{ since: number; holds: string; difference: string }>("SELECT * FROM Hold WHERE siteId = ?").get(
    siteId,
  );
  return row && { since: row.since, holds: JSON.parse(row.holds), difference: JSON.parse(row.difference) };
}

/** With no holds, it lifts the hold. Call it inside `write`. */
export function setHold(siteId: number, holds: Hold[], difference: Difference): void {
  if (holds.length === 0) {
    sql("DELETE FROM Hold WHERE siteId = ?").run(siteId);
    return;
  }
  sql(
    `INSERT INTO Hold (siteId, since, holds, difference) VALUES (?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET holds = excluded.holds, difference = excluded.difference`,
  ).run(siteId, Date.now(), JSON.stringify(holds), JSON.stringify(difference));
}
