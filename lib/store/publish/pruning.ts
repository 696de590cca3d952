import { repeatUntilDone } from "../database/repeat";
import { sql } from "../database/sql";
import { write } from "../transaction";
import { BATCH } from "./bulk";
import type { Version } from "./versions";

type VersionSummary = Pick<Version, "number" | "createdAt" | "lastDirtyId">;

/** The published versions, newest first, without their JSON. */
export function versionSummaries(siteId: number): VersionSummary[] {
  return sql<VersionSummary>(
    "SELECT number, createdAt, lastDirtyId FROM Version WHERE siteId = ? AND state = 'published' ORDER BY number DESC",
  ).all(siteId);
}

/** The versions that an engine's next submission is compared with, or that were last delivered or verified. */
export function versionsInUse(siteId: number): number[] {
  return sql<number | null>(
    `SELECT queuedVersion FROM Engine WHERE siteId = @siteId AND enabled
     UNION SELECT deliveredVersion FROM Delivery WHERE siteId = @siteId
     UNION SELECT verifiedVersion FROM Delivery WHERE siteId = @siteId`,
  )
    .pluck()
    .all({ siteId })
    .filter((number) => number !== null);
}

/** Deletes the versions before `live` that are not in `kept`, and the entries that ended before the oldest kept one. */
export async function deleteOldVersions(siteId: number, live: number, kept: number[]): Promise<void> {
  const versions =
    "DELETE FROM Version WHERE siteId = ? AND number < ? AND number NOT IN (SELECT value FROM json_each(?))";
  await write(() => sql(versions).run(siteId, live, JSON.stringify(kept)));
  const entries = "DELETE FROM Entry WHERE id IN (SELECT id FROM Entry WHERE siteId = ? AND toVersion <= ? LIMIT ?)";
  await repeatUntilDone(entries, siteId, Math.min(...kept), BATCH);
}
