import { LIMITS } from "../../base/limits";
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

/** One that has opened. */
export interface ShownIncident extends Incident {
  state: IncidentState;
  openedAt: number;
  siteName: string;
}

const SHOWN =
  "SELECT i.*, Site.name AS siteName FROM Incident i JOIN Site ON Site.id = i.siteId WHERE i.state <> 'pending'";
const OF_SITES = "i.siteId IN (SELECT value FROM json_each(@siteIds))";

export function findIncident(siteId: number, id: number): ShownIncident | undefined {
  return sql<ShownIncident>(`${SHOWN} AND i.siteId = ? AND i.id = ?`).get(siteId, id);
}

/** The open ones first, then the newest. */
export function listIncidents(
  sites: number[],
  { state, skip, take }: { state?: IncidentState; skip: number; take: number },
): { rows: ShownIncident[]; total: number; counts: Record<IncidentState | "all", number> } {
  const siteIds = JSON.stringify(sites);
  const counts = { all: 0, open: 0, ended: 0, intended: 0 };
  const groups = sql<{ state: IncidentState; n: number }>(
    `SELECT state, count(*) AS n FROM Incident i WHERE ${OF_SITES} AND state <> 'pending' GROUP BY state`,
  );
  for (const group of groups.all({ siteIds })) {
    counts[group.state] = group.n;
    counts.all += group.n;
  }
  const rows = sql<ShownIncident>(
    `${SHOWN} AND ${OF_SITES} AND i.state = coalesce(@state, i.state)
     ORDER BY i.state <> 'open', i.openedAt DESC, i.id DESC LIMIT @take OFFSET @skip`,
  ).all({ siteIds, state: state ?? null, take, skip });
  return { rows, total: counts[state ?? "all"], counts };
}

/** Those that are open, and those that have ended while somebody has yet to be told so. */
export function currentIncidents(siteIds: number[]): ShownIncident[] {
  const awaitsAllClear = "EXISTS (SELECT 1 FROM Alert a WHERE a.siteId = i.siteId AND a.topic = 'incident:' || i.id)";
  return sql<ShownIncident>(
    `${SHOWN} AND ${OF_SITES} AND (i.state = 'open' OR (i.state = 'ended' AND ${awaitsAllClear})) ORDER BY i.id`,
  ).all({ siteIds: JSON.stringify(siteIds) });
}

export function openIncidents(siteId: number): ShownIncident[] {
  return sql<ShownIncident>(`${SHOWN} AND i.siteId = ? AND i.state = 'open' ORDER BY i.id`).all(siteId);
}

/** Those that were open at any time from this one on. */
export function incidentsOpenSince(siteId: number, time: number): ShownIncident[] {
  return sql<ShownIncident>(`${SHOWN} AND i.siteId = ? AND coalesce(i.endedAt >= ?, 1)`).all(siteId, time);
}

export function countRepairedSince(siteIds: number[], time: number): number {
  const count = sql<number>(
    `SELECT count(*) FROM Incident i WHERE ${OF_SITES} AND state = 'ended' AND endedAt > @time`,
  );
  return count.pluck().get({ siteIds: JSON.stringify(siteIds), time }) ?? 0;
}

export function isIntended(siteId: number, detail: string): boolean {
  const intended = sql("SELECT 1 FROM Incident WHERE siteId = ? AND state = 'intended' AND detail = ?");
  return intended.get(siteId, detail) !== undefined;
}

export async function pruneIncidents(): Promise<void> {
  const old = sql<{ id: number }>("SELECT id FROM Incident WHERE endedAt < ?");
  for (const { id } of old.all(Date.now() - LIMITS.historyKept)) await deleteIncident(id);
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

export function describeIncident(id: number, detail: string): void {
  sql("UPDATE Incident SET detail = ? WHERE id = ?").run(detail, id);
}

export function setIntended(id: number, markedBy: string): void {
  sql("UPDATE Incident SET state = 'intended', endedAt = ?, markedBy = ? WHERE id = ?").run(Date.now(), markedBy, id);
}

/** Returns whether it had been marked as intended. */
export function reopenIncident(siteId: number, id: number): boolean {
  const reopen = sql(
    "UPDATE Incident SET state = 'open', endedAt = NULL, markedBy = NULL WHERE siteId = ? AND id = ? AND state = 'intended'",
  );
  return reopen.run(siteId, id).changes > 0;
}
