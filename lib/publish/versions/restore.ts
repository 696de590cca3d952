import { type Actor, recordActivity } from "../../activity/record";
import { AppError } from "../../base/errors";
import { reloadSite, type Site } from "../../sites/site";
import { slices } from "../../store/publish/bulk";
import { markDirty } from "../../store/publish/dirty-pages";
import { closeEntry, entriesById } from "../../store/publish/entries";
import { countDifference, entriesBetween } from "../../store/publish/entry-changes";
import { publishedRevision } from "../../store/publish/guard";
import { discardHold } from "../../store/publish/holds";
import { insertEntries, type NewEntry } from "../../store/publish/insert-entries";
import { findVersion, setPublishingPaused, type Version } from "../../store/publish/versions";
import { write } from "../../store/transaction";
import { assertIntact, type Draft, withDraft, withPublishLock } from "../draft";
import { exclusionsSince, stageExclusions } from "../entries/exclusions";
import { buildFiles } from "../files/build";
import { addressingOf } from "../files/layout";
import { allowsStylesheet } from "../files/styling";
import { goLive } from "../finish";
import { fileRecords } from "./versions";

export function restorableVersion(siteId: number, number: number): Version {
  const version = findVersion(siteId, number);
  if (version?.state === "published") return version;
  throw new AppError("no-such-version", {
    message: `Version ${number} is not among those that are kept.`,
    remedy: "Pick one from the list of versions.",
  });
}

/** Makes the draft's entries those of an earlier version. */
async function stageVersion({ siteId, number }: Draft, version: number): Promise<void> {
  for await (const ids of slices(entriesBetween(siteId, version, number - 1))) {
    await write(() => {
      const newEntries: NewEntry[] = [];
      for (const entry of entriesById(ids)) {
        const { id, pageId, toVersion, changedIn } = entry;
        // The page is unchanged but its entry is not, so the next publication has to read it again.
        markDirty(siteId, pageId);
        if (toVersion === null) closeEntry(id, number, publishedRevision(pageId, version) ? null : "unchecked");
        else newEntries.push({ entry, changedIn });
      }
      insertEntries(siteId, number, newEntries);
    });
  }
}

/** Publishes an earlier version again, less what has been excluded or withdrawn since, and pauses automatic publishing. */
export function restoreVersion(
  given: Site,
  number: number,
  actor: Actor,
  { signal }: { signal?: AbortSignal } = {},
): Promise<void> {
  return withPublishLock(given.id, signal, () => {
    const site = reloadSite(given);
    const version = restorableVersion(site.id, number);
    const { pagesChangedIn, complete } = version;
    const layout = { ...version.layout, addressing: addressingOf(site) };
    const baseFiles = fileRecords(site.id, number);
    assertIntact(baseFiles);
    return withDraft({ siteId: site.id, layout, styled: allowsStylesheet(site), signal }, async (fromLive) => {
      const draft = { ...fromLive, baseFiles, fullRebuild: false, pagesChangedIn, complete, peaks: [] };
      await stageVersion(draft, number);
      const restored = { ...version, number: draft.number };
      await stageExclusions(draft, restored, await exclusionsSince(restored));
      draft.difference = countDifference(site.id, draft.number - 1, draft.number);
      await buildFiles(draft, "files");
      const alongside = (): void => {
        setPublishingPaused(site.id, true);
        // It was judged against the version that this one replaces.
        discardHold(site.id);
      };
      await goLive(draft, { actor, cause: "restore", restoredFrom: number, alongside });
    });
  });
}

export async function resumePublishing(siteId: number, actor: Actor): Promise<void> {
  if (await write(() => setPublishingPaused(siteId, false))) {
    await recordActivity({ siteId, actor, kind: "publishing-resumed", summary: "Resumed automatic publishing." });
  }
}
