import type { IncidentPage } from "../../generated/prisma/client";
import type { Cause } from "../../listing/incident-causes";
import { sql } from "../database/sql";
import { type Incident, incidentFor } from "./incidents";

/** A condition on the page `p`. Such a page is rechecked by every crawl and never forgotten, so that its repair is seen. */
export const IN_OPEN_INCIDENT = `EXISTS (SELECT 1 FROM IncidentPage h JOIN Incident i ON i.id = h.incidentId
  WHERE h.pageId = p.id AND NOT h.repaired AND i.state = 'open')`;

/** What was seen of a page, and when. */
export interface PageEvidence {
  pageId: number;
  after: string;
  at: number;
}

export function affectsAny(incidentId: number, pageIds: number[]): boolean {
  const affected = sql(
    "SELECT 1 FROM IncidentPage WHERE incidentId = ? AND pageId IN (SELECT value FROM json_each(?)) AND NOT repaired",
  );
  return affected.get(incidentId, JSON.stringify(pageIds)) !== undefined;
}

export function includesAny(incidentId: number, pageIds: number[]): boolean {
  const included = sql(
    "SELECT 1 FROM IncidentPage WHERE incidentId = ? AND pageId IN (SELECT value FROM json_each(?))",
  );
  return included.get(incidentId, JSON.stringify(pageIds)) !== undefined;
}

/** A condition on the row `h`: the incident `later` holds that page, for the harm that the page has now. */
const HAS_MOVED_ON = `EXISTS (SELECT 1 FROM IncidentPage moved JOIN Page p ON p.id = moved.pageId
  WHERE moved.incidentId = later.id AND moved.pageId = h.pageId AND NOT moved.repaired AND moved.after = h.after
    AND later.cause = iif(p.verdict = 'forbidden', 'unreachable', p.verdict))`;

/** The incidents of other causes that an incident's pages have passed into, going by its first 1,000. */
export function laterIncidents({ id, siteId, cause }: Incident): Incident[] {
  return sql<Incident>(
    `SELECT * FROM Incident later WHERE siteId = @siteId AND state IN ('open', 'intended') AND cause <> @cause
       AND affected > 0 AND EXISTS (SELECT 1 FROM
         (SELECT pageId, after FROM IncidentPage WHERE incidentId = @id AND NOT repaired LIMIT 1000) h WHERE ${HAS_MOVED_ON})
     ORDER BY id`,
  ).all({ id, siteId, cause });
}

/** The open incidents whose remaining pages have all passed into this one. */
export function supersededIncidentIds({ id }: Incident): number[] {
  return sql<{ id: number }>(
    `SELECT i.id FROM Incident later JOIN Incident i ON i.siteId = later.siteId
     WHERE later.id = ? AND i.state = 'open' AND i.cause <> later.cause AND i.affected > 0 AND NOT EXISTS
       (SELECT 1 FROM IncidentPage h WHERE h.incidentId = i.id AND NOT h.repaired AND NOT ${HAS_MOVED_ON})`,
  )
    .all(id)
    .map((row) => row.id);
}

export interface ListedIncidentPage extends IncidentPage {
  /** Mapwright still knows the URL. */
  isKnown: boolean;
}

/** With `repaired`, only the pages that are, or are not. */
export function listIncidentPages(
  incidentId: number,
  { repaired, skip, take }: { repaired?: boolean; skip: number; take: number },
): { rows: ListedIncidentPage[]; total: number } {
  const values = { incidentId, repaired: repaired === undefined ? null : Number(repaired) };
  const count = sql<{ n: number }>(
    "SELECT CASE @repaired WHEN 0 THEN affected WHEN 1 THEN total - affected ELSE total END AS n FROM Incident WHERE id = @incidentId",
  );
  const rows = sql<IncidentPage & { currentPath: string | null }>(
    `SELECT h.*, (SELECT path FROM Page WHERE id = h.pageId) AS currentPath FROM IncidentPage h
     WHERE incidentId = @incidentId AND repaired = coalesce(@repaired, repaired) ORDER BY pageId LIMIT @take OFFSET @skip`,
  )
    .all({ ...values, take, skip })
    .map(({ currentPath, ...row }) => ({
      ...row,
      path: currentPath ?? row.path,
      repaired: Boolean(row.repaired),
      isKnown: currentPath !== null,
    }));
  return { rows, total: count.get(values)?.n ?? 0 };
}

export function firstAffectedPages(incidentId: number, take: number): ListedIncidentPage[] {
  return listIncidentPages(incidentId, { repaired: false, skip: 0, take }).rows.filter(({ isKnown }) => isKnown);
}

// The rest are called inside `write`, and `reviewIncidents` afterwards.

/** A page's unrepaired rows of one cause. They include those in incidents that were marked as intended. */
const UNREPAIRED = `pageId = @pageId AND NOT repaired
  AND EXISTS (SELECT 1 FROM Incident i WHERE i.id = incidentId AND i.cause = @cause)`;

/** Adds a page to the site's incident of this cause, or brings its evidence up to date. What is intended stays so. */
export function recordHarm(siteId: number, cause: Cause, evidence: PageEvidence & { before: string }): void {
  const values = { ...evidence, cause };
  if (sql(`UPDATE IncidentPage SET after = @after, observedAt = @at WHERE ${UNREPAIRED}`).run(values).changes > 0)
    return;
  sql(
    `INSERT INTO IncidentPage (incidentId, pageId, path, before, after, since, observedAt)
     SELECT @incidentId, id, path, @before, @after, @at, @at FROM Page WHERE id = @pageId
     ON CONFLICT DO UPDATE SET after = @after, observedAt = @at, repaired = 0`,
  ).run({ ...values, incidentId: incidentFor(siteId, cause, evidence.at) });
}

/** The page was seen to be well again. Nothing else takes it out of an incident. */
export function recordRepair(cause: Cause, { pageId, at }: Omit<PageEvidence, "after">): void {
  sql(`UPDATE IncidentPage SET repaired = 1, observedAt = @at WHERE ${UNREPAIRED}`).run({ pageId, cause, at });
}
