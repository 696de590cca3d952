import { createHash } from "node:crypto";
import { publishJob } from "../jobs/kinds";
import { lastFinishedJob } from "../jobs/status";
import type { FileRecord } from "../store/publish/files";
import type { Hold } from "../store/publish/holds";
import type { Layout } from "../store/publish/layout";
import { draftVersion, liveVersion } from "../store/publish/versions";
import { fileRecords } from "./versions/versions";

/**
 * Names a publication: its files, where they go, and the guard's objections. The index and an empty feed add only the
 * time at which they were written, which must not outdate an approval when a draft is lost and built again.
 */
export function approvalOf(files: FileRecord[], { addressing }: Layout, holds: Hold[]): string {
  const named = files.map(({ name, kind, count, contentHash }) =>
    kind === "index" || count === 0 ? name : `${name} ${contentHash}`,
  );
  return createHash("sha256")
    .update(JSON.stringify([named, addressing, holds]))
    .digest("hex");
}

/** The approval of what the preview shows now: the draft, or with none the live version. */
export function shownApproval(siteId: number): string {
  const draft = draftVersion(siteId);
  const shown = draft ?? liveVersion(siteId);
  return shown ? approvalOf(fileRecords(siteId, shown.number), shown.layout, draft?.holds ?? []) : "nothing";
}

/** Whether the draft is the one that was made in place of publishing, because the approval was for another. */
export function replacesOutdatedPreview(siteId: number): boolean {
  const last = lastFinishedJob(siteId, publishJob);
  const draft = draftVersion(siteId);
  return last?.problem?.kind === "preview-outdated" && draft !== undefined && draft.createdAt <= (last.finishedAt ?? 0);
}
