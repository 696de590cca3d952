import { sitePath } from "@/lib/base/paths";
import { type Reason, VERDICTS } from "@/lib/listing/reasons";
import type { ChangeGroup } from "@/lib/store/publish/entry-changes";
import type { Href } from "@/lib/web/href";

/** With no version, the file of the preview. */
export function fileHref(siteId: number, name: string, version?: number): Href {
  return sitePath(siteId, `/sitemaps/${name}`, { version });
}

export function downloadHref(siteId: number, name: string, version: number): Href {
  return sitePath(siteId, `/sitemaps/${name}/download`, { version });
}

export function compareHref(siteId: number, from: number, to: number, status?: ChangeGroup, reason?: Reason): Href {
  return sitePath(siteId, "/versions/compare", { from, to, status, reason });
}

/** A page leaves as "unchecked" only when a version from before its time is restored. */
export function removalLabel(reason: Reason | null): string {
  return reason === null || reason === "unchecked" ? "Not in the restored version" : VERDICTS[reason].label;
}
