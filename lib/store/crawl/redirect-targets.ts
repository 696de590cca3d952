import { sql } from "../database/sql";
import { IN_OPEN_INCIDENT } from "../monitor/incident-pages";

const FORGET = `
  DELETE FROM Page AS p WHERE id = @id AND hops > 0 AND linkCount = 0 AND coalesce(namedIn, 0) < @crawlId
    AND NOT ${IN_OPEN_INCIDENT}
    AND NOT EXISTS (SELECT 1 FROM Choice c WHERE c.siteId = p.siteId AND c.path = p.path)
    AND NOT EXISTS (
      SELECT 1 FROM Entry e JOIN Site s ON s.id = e.siteId WHERE e.pageId = p.id AND e.fromVersion <= s.liveVersion)
  RETURNING siteId, redirectTo`;

const UNLINK = `
  UPDATE Page SET linkCount = linkCount - 1 WHERE siteId = @siteId AND path = @redirectTo AND linkCount > 0 RETURNING id`;

/**
 * Forgets a page that only a redirect led to, such as a maintenance page, once nothing does; then likewise the page
 * that it redirects to. One that was published or that an editor chose stays. Call it inside `write`.
 */
export function forgetUnusedRedirectTarget(id: number, crawlId: number): boolean {
  const forgotten = sql<{ siteId: number; redirectTo: string | null }>(FORGET).get({ id, crawlId });
  const next = forgotten && sql<number>(UNLINK).pluck().get(forgotten);
  if (next) forgetUnusedRedirectTarget(next, crawlId);
  return forgotten !== undefined;
}
