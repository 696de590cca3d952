import { repeatUntilDone } from "../database/repeat";
import { sql } from "../database/sql";

export interface DroppedPage {
  id: number;
  reason: string;
  indexedAt: number;
  droppedAt: number;
}

/** Pages in the sitemap that dropped out of the index after `since` and are not back, in order of id. */
export function droppedPagesAfter(siteId: number, since: number, id: number): DroppedPage[] {
  return sql<DroppedPage>(
    `SELECT pageId AS id, reason, indexedAt, droppedAt FROM UrlCoverage INDEXED BY coverage_dropped
     WHERE siteId = ? AND droppedAt > ? AND verdict = 'listed' AND pageId > ? ORDER BY pageId LIMIT 1000`,
  ).all(siteId, since, id);
}

/** Pages that an incident holds as dropped, and that have been seen in the index since, in order of id. */
export function reindexedPagesAfter(siteId: number, id: number): { id: number; indexedAt: number }[] {
  return sql<{ id: number; indexedAt: number }>(
    `SELECT p.id, u.indexedAt FROM Incident i CROSS JOIN IncidentPage ip ON ip.incidentId = i.id
       CROSS JOIN Page p ON p.id = ip.pageId CROSS JOIN UrlCoverage u ON u.siteId = p.siteId AND u.path = p.path
     WHERE i.siteId = ? AND i.cause = 'deindexed' AND NOT ip.repaired AND u.indexedAt > ip.observedAt AND p.id > ?
     ORDER BY p.id LIMIT 1000`,
  ).all(siteId, id);
}

export function makeDroppedPagesDue(siteId: number): Promise<void> {
  return repeatUntilDone(
    `UPDATE UrlCoverage SET askedAt = 0 WHERE rowid IN (SELECT rowid FROM UrlCoverage INDEXED BY coverage_dropped
       WHERE siteId = ? AND droppedAt IS NOT NULL AND askedAt > 0 LIMIT 1000)`,
    siteId,
  );
}
