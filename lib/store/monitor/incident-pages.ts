import type { Cause } from "../../listing/incident-causes";
import { sql } from "../database/sql";
import { incidentFor } from "./incidents";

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
