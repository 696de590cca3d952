import type { Incident as IncidentRow } from "../../generated/prisma/client";
import type { Cause } from "../../listing/incident-causes";
import { purge } from "../database/purge";
import { sql } from "../database/sql";

export const INCIDENT_STATES = ["open", "ended", "intended"] as const;
export type IncidentState = (typeof INCIDENT_STATES)[number];

export interface Incident extends Omit<IncidentRow, "cause" | "state"> {
  cause: Cause;
  state: IncidentState | "pending";
}

/** The site's open and pending incidents, oldest first. */
export function activeIncidents(siteId: number): Incident[] {
  return sql<Incident>("SELECT * FROM Incident WHERE siteId = ? AND state IN ('open', 'pending') ORDER BY id").all(
    siteId,
  );
}

export function deleteIncident(id: number): Promise<void> {
  return purge("Incident", "id", id);
}

// The rest are called inside `write`.

/** The incident that pages of this cause join: the open one, else the pending one, which is made if need be. */
export function incidentFor(siteId: number, cause: Cause, since: number): number {
  const active = sql<{ id: number }>(
    "SELECT id FROM Incident WHERE siteId = ? AND state IN ('open', 'pending') AND cause = ? ORDER BY state, id DESC",
  ).get(siteId, cause);
  const insert = sql("INSERT INTO Incident (siteId, cause, since) VALUES (?, ?, ?)");
  return active?.id ?? Number(insert.run(siteId, cause, since).lastInsertRowid);
}

export function openIncident(id: number): void {
  sql("UPDATE Incident SET state = 'open', openedAt = ? WHERE id = ? AND state = 'pending'").run(Date.now(), id);
}

export function endIncident(id: number): void {
  sql("UPDATE Incident SET state = 'ended', endedAt = ? WHERE id = ? AND state = 'open'").run(Date.now(), id);
}

/** For the sample site's made-up past. */
export function backdateEndedIncident(id: number, openedAt: number, endedAt: number): void {
  sql("UPDATE Incident SET state = 'ended', openedAt = ?, endedAt = ? WHERE id = ?").run(openedAt, endedAt, id);
}
