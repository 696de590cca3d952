import { type Actor, recordActivity } from "../../activity/record";
import { AppError } from "../../base/errors";
import { reloadSite, type Site } from "../../sites/site";
import { sql } from "../../store/database/sql";
import { write } from "../../store/transaction";
import { assertIntact, type Draft, withDraft, withPublishLock } from "../draft";
import { closeEntry, entriesById, slices } from "../entries/entries";
import { exclusionsSince, stageExclusions } from "../entries/exclusions";
import { insertEntries, type Opening } from "../entries/insert-entries";
import { buildFiles } from "../files/build";
import { addressingOf } from "../files/layout";
import { goLive } from "../finish";
import { countDifference } from "./compare";
import { findVersion, type Version } from "./records";
import { entriesBetween, fileRecords, inVersion } from "./versions";

export function restorableVersion(siteId: number, number: number): Version {
  const version = findVersion(siteId, number);
  if (version?.state === "published") return version;
  throw new AppError("no-such-version", {
    message: `Version ${number} is no longer kept.`,
    remedy: "Pick one from the list of versions.",
  });
}

/** Makes the draft's entries those of an earlier version. */
async function stageVersion({ siteId, number }: Draft, version: number): Promise<void> {
  const wasIn = sql(
    `SELECT 1 FROM Entry e INDEXED BY Entry_pageId_idx WHERE pageId = @pageId AND ${inVersion("e", "@version")}`,
  );
  // The next publication has to look at these pages again, though they themselves have not changed.
  const touch = sql("INSERT INTO Touch (siteId, pageId, wide) VALUES (?, ?, 1)");
  for await (const ids of slices(entriesBetween(siteId, version, number - 1))) {
    await write(() => {
      const openings: Opening[] = [];
      for (const entry of entriesById(ids)) {
        const { id, pageId, toVersion, changedIn } = entry;
        touch.run(siteId, pageId);
        if (toVersion === null) closeEntry(id, number, wasIn.get({ pageId, version }) ? null : "unchecked");
        else openings.push({ entry, changedIn });
      }
      insertEntries(siteId, number, openings);
    });
  }
}

/** Publishes an earlier version again, less what has been excluded since, and pauses automatic publishing. */
export function restoreVersion(
  given: Site,
  number: number,
  actor: Actor,
  { signal }: { signal?: AbortSignal } = {},
): Promise<void> {
  return withPublishLock(given.id, signal, () => {
    const site = reloadSite(given);
    const version = restorableVersion(site.id, number);
    const { freshIn, complete } = version;
    const layout = { ...version.layout, addressing: addressingOf(site) };
    const baseFiles = fileRecords(site.id, number);
    assertIntact(baseFiles);
    return withDraft({ siteId: site.id, layout, signal }, async (fromLive) => {
      const draft = { ...fromLive, baseFiles, afresh: false, freshIn, complete, peaks: [] };
      await stageVersion(draft, number);
      const restored = { ...version, number: draft.number };
      await stageExclusions(draft, restored, exclusionsSince(restored));
      draft.difference = countDifference(site.id, draft.number - 1, draft.number);
      await buildFiles(draft, "files");
      const alongside = (): unknown => sql("UPDATE Site SET publishingPaused = 1 WHERE id = ?").run(site.id);
      await goLive(draft, { actor, cause: "restore", restoredFrom: number, alongside });
    });
  });
}

export async function resumePublishing(siteId: number, actor: Actor): Promise<void> {
  const resume = sql("UPDATE Site SET publishingPaused = 0 WHERE id = ? AND publishingPaused");
  if (await write(() => resume.run(siteId).changes)) {
    await recordActivity({ siteId, actor, kind: "publishing-resumed", summary: "Resumed automatic publishing." });
  }
}
