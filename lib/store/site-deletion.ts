import { detachActivity } from "./activity";
import { inInstallation } from "./database/connection";
import { purge } from "./database/purge";
import { sql } from "./database/sql";

/** A site counts as deleted from the moment that a job of this kind is queued, with the site's id as its key. */
export const DELETE_SITE_KIND = "delete-site";

/** Whether the site is deleted, or being deleted. */
export function isSiteGone(siteId: number): boolean {
  const gone = `SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM Site WHERE id = ?)
    OR EXISTS (SELECT 1 FROM Job WHERE siteId IS NULL AND kind = ? AND state IN ('queued', 'running') AND key = ?)`;
  return inInstallation(() => sql(gone).get(siteId, DELETE_SITE_KIND, String(siteId))) !== undefined;
}

/** Stops the site's files being served and its schedule running. Call it inside `write`. */
export function takeSiteOffline(siteId: number): void {
  sql("UPDATE Site SET paused = 1, liveVersion = NULL WHERE id = ?").run(siteId);
  sql("DELETE FROM Schedule WHERE siteId = ?").run(siteId);
}

/** Removes the site with all its data but its activity, in short transactions. */
export async function purgeSite(siteId: number, signal?: AbortSignal): Promise<void> {
  // Versions first: while a site has any, each page that goes is logged for its next publication.
  await purge("Version", "siteId", siteId, signal);
  await detachActivity(siteId);
  await purge("Site", "id", siteId, signal);
}
