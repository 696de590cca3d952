import { type Actor, recordActivity } from "../activity/record";
import { AppError } from "../base/errors";
import { sql, write } from "../db/sql";
import type { Reason } from "../listing/reasons";
import { reloadSite, type Site } from "../sites/site";
import { buildFiles } from "./build-files";
import { assertIntact, type Draft, withDraft, withPublishLock } from "./draft";
import { closeEntry, entriesById, openEntry, slices } from "./entries";
import { goLive } from "./finish";
import { addressingOf } from "./layout";
import { findVersion, liveNumber, type Version } from "./records";
import { refreshLocked } from "./refresh";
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
async function stageVersion(draft: Draft, version: number): Promise<void> {
  const { siteId, number, difference } = draft;
  const rowIn = sql<{ date: number | null }>(
    `SELECT date FROM Entry e INDEXED BY Entry_pageId_idx WHERE pageId = @pageId AND ${inVersion("e", "@version")}`,
  );
  // The next publication has to look at these pages again, though they themselves have not changed.
  const touch = sql("INSERT INTO Touch (siteId, pageId, wide) VALUES (?, ?, 1)");
  for await (const ids of slices(entriesBetween(siteId, version, number - 1))) {
    await write(() => {
      for (const entry of entriesById(ids)) {
        const { pageId } = entry;
        touch.run(siteId, pageId);
        if (entry.toVersion === null) {
          const reason: Reason | null = rowIn.get({ pageId, version }) ? null : "unchecked";
          closeEntry(entry.id, number, reason);
          if (reason) difference.removed[reason] = (difference.removed[reason] ?? 0) + 1;
        } else {
          const live = rowIn.get({ pageId, version: number - 1 });
          openEntry(siteId, number, entry.changedIn, entry);
          if (!live) difference.added++;
          else if (live.date !== entry.date) difference.redated++;
        }
      }
    });
  }
}

/** Publishes an earlier version again, under a new number, and pauses automatic publishing. Gives the live number. */
export function restoreVersion(given: Site, number: number, actor: Actor): Promise<number> {
  return withPublishLock(given.id, async () => {
    const site = reloadSite(given);
    const version = restorableVersion(site.id, number);
    const files = fileRecords(site.id, number);
    assertIntact(files);
    await withDraft(site.id, { ...version.layout, addressing: addressingOf(site) }, async (fresh) => {
      const draft = { ...fresh, baseFiles: files, afresh: false, freshIn: version.freshIn, complete: version.complete };
      await stageVersion(draft, number);
      await buildFiles(draft, "files");
      const alongside = (): unknown => sql("UPDATE Site SET publishingPaused = 1 WHERE id = ?").run(site.id);
      await goLive(draft, { actor, cause: "restore", restoredFrom: number, alongside });
    });
    // What editors have excluded since stays out.
    await refreshLocked(site, actor);
    return liveNumber(site.id);
  });
}

export async function resumePublishing(siteId: number, actor: Actor): Promise<void> {
  const resume = sql("UPDATE Site SET publishingPaused = 0 WHERE id = ? AND publishingPaused");
  if (await write(() => resume.run(siteId).changes)) {
    await recordActivity({ siteId, actor, kind: "publishing-resumed", summary: "Resumed automatic publishing." });
  }
}
