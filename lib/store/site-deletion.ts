import { purge } from "./database/purge";
import { sql } from "./database/sql";

/** A site counts as deleted from the moment that a job of this kind is queued, with the site's id as its key. */
export const DELETE_SITE_KIND = "delete-site";

/** A test of whether the site is deleted or being deleted. It keeps reading the database that is open now. */
export function prepareDeletionCheck(siteId: number): () => boolean {
  const gone = sql<number>(
    `SELECT NOT EXISTS (SELECT 1 FROM Site WHERE id = ?)
       OR EXISTS (SELECT 1 FROM Job WHERE siteId IS NULL AND kind = ? AND state IN ('queued', 'running') AND key = ?)`,
  ).pluck();
  return () => gone.get(siteId, DELETE_SITE_KIND, String(siteId)) === 1;
}

export function isSiteGone(siteId: number): boolean {
  return prepareDeletionCheck(siteId)();
}

/** Stops the site's files being served and its schedule running. Call it inside `write`. */
export function takeSiteOffline(siteId: number): void {
  sql("UPDATE Site SET paused = 1, liveVersion = NULL WHERE id = ?").run(siteId);
  sql("DELETE FROM Schedule WHERE siteId = ?").run(siteId);
}

/** Removes the site with all its data, in short transactions. */
export async function purgeSite(siteId: number, signal?: AbortSignal): Promise<void> {
  // Versions first: while a site has any, each page that goes is logged for its next publication.
  await purge("Version", "siteId", siteId, signal);
  await purge("Site", "id", siteId, signal);
}
