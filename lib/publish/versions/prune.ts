import { DAY } from "../../base/clock";
import { removeStored, storedHashes } from "../../files/store";
import { sql } from "../../store/database/sql";
import { write } from "../../store/transaction";
import { inSteps } from "../entries/entries";

export const KEPT = { latest: 30, days: 14 };

/** The last 30, and each day's last for 14 days. `versions` come newest first. */
function versionsToKeep(versions: { number: number; createdAt: number }[], now: number): number[] {
  const dayOf = (time: number | undefined): number => Math.floor((time ?? Number.NaN) / DAY);
  return versions
    .filter(({ createdAt }, index) => {
      const lastOfItsDay = dayOf(versions[index - 1]?.createdAt) !== dayOf(createdAt);
      return index < KEPT.latest || (lastOfItsDay && dayOf(now) - dayOf(createdAt) <= KEPT.days);
    })
    .map((version) => version.number);
}

/** The versions that an engine is still to be brought up from, or that are still on the site. */
function versionsInUse(siteId: number): number[] {
  return sql<number | null>(
    `SELECT queuedVersion FROM Engine WHERE siteId = @siteId AND enabled
     UNION SELECT deliveredVersion FROM Delivery WHERE siteId = @siteId
     UNION SELECT verifiedVersion FROM Delivery WHERE siteId = @siteId`,
  )
    .pluck()
    .all({ siteId })
    .filter((number) => number !== null);
}

/** Removes the stored files that no version of any site names. */
export async function sweepStore(): Promise<void> {
  const stored = storedHashes();
  // In a transaction, so that no draft can come to name a file between the look and the removal.
  await write(() => {
    const named = new Set(sql("SELECT hash FROM VersionFile UNION SELECT members FROM VersionFile").pluck().all());
    for (const hash of stored) if (!named.has(hash)) removeStored(hash);
  });
}

/** Drops old versions with what only they needed. Needs the publishing lock. */
export async function pruneVersions(siteId: number): Promise<void> {
  const versions = sql<{ number: number; createdAt: number; touchedUpTo: number }>(
    "SELECT number, createdAt, touchedUpTo FROM Version WHERE siteId = ? AND state = 'published' ORDER BY number DESC",
  ).all(siteId);
  const [live] = versions;
  if (live) {
    const kept = [...versionsToKeep(versions, Date.now()), ...versionsInUse(siteId)];
    const drop =
      "DELETE FROM Version WHERE siteId = ? AND number < ? AND number NOT IN (SELECT value FROM json_each(?))";
    await write(() => sql(drop).run(siteId, live.number, JSON.stringify(kept)));
    const closed = "DELETE FROM Entry WHERE id IN (SELECT id FROM Entry WHERE siteId = ? AND toVersion <= ? LIMIT ?)";
    await inSteps(closed, siteId, Math.min(...kept));
    const used = "DELETE FROM Touch WHERE id IN (SELECT id FROM Touch WHERE siteId = ? AND id <= ? LIMIT ?)";
    await inSteps(used, siteId, live.touchedUpTo);
  }
  await sweepStore();
}
