import { DAY } from "../../base/clock";
import { removeStored, storedHashes } from "../../files/store";
import { deleteDirtyPages } from "../../store/publish/dirty-pages";
import { referencedHashes } from "../../store/publish/files";
import { deleteOldVersions, versionSummaries, versionsInUse } from "../../store/publish/pruning";
import { write } from "../../store/transaction";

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

/** Removes the stored files that no version of any site refers to. */
export async function removeUnusedFiles(): Promise<void> {
  const stored = storedHashes();
  // In a transaction, so that no draft can start to use a file between the check and the removal.
  await write(() => {
    const referenced = referencedHashes();
    for (const hash of stored) if (!referenced.has(hash)) removeStored(hash);
  });
}

/** Drops old versions with what only they needed. Needs the publishing lock. */
export async function pruneVersions(siteId: number): Promise<void> {
  const versions = versionSummaries(siteId);
  const [live] = versions;
  if (live) {
    const kept = [...versionsToKeep(versions, Date.now()), ...versionsInUse(siteId)];
    await deleteOldVersions(siteId, live.number, kept);
    await deleteDirtyPages(siteId, live.lastDirtyId);
  }
  await removeUnusedFiles();
}
