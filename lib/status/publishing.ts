import { previewIsCurrent } from "../publish/publish";
import type { Site } from "../sites/site";
import { draftVersion } from "../store/publish/versions";
import { versionCreatedAt } from "../store/site-summaries";

/** Why a site's changes wait for an editor, if they do. */
export function reasonToWait(site: Site): "first" | "restored" | "chosen" | undefined {
  if (site.liveVersion === null) return "first";
  if (site.publishingPaused) return "restored";
  return site.settings.schedule.publishing === "editor" ? "chosen" : undefined;
}

export function publishedAt(site: Site): number | undefined {
  return site.liveVersion === null ? undefined : versionCreatedAt(site.id, site.liveVersion);
}

/** It may say yes for changes that cancel out, until a preview has been made. */
export function hasUnpublishedChanges(site: Site): boolean {
  return draftVersion(site.id) !== undefined || !previewIsCurrent(site);
}
