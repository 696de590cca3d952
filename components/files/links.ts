import { type Reason, VERDICTS } from "@/lib/listing/reasons";
import type { ChangeGroup } from "@/lib/publish/versions/compare";

/** With no version, the file of the preview. */
export function fileHref(siteId: number, name: string, version?: number): string {
  return `/sites/${siteId}/files/${name}${version === undefined ? "" : `?version=${version}`}`;
}

export function downloadHref(siteId: number, name: string, version: number): string {
  return `/sites/${siteId}/files/${name}/download?version=${version}`;
}

export function compareHref(siteId: number, from: number, to: number, status?: ChangeGroup, reason?: Reason): string {
  return `/sites/${siteId}/versions/compare?from=${from}&to=${to}${status ? `&status=${status}` : ""}${reason ? `&reason=${reason}` : ""}`;
}

/** A page leaves as "unchecked" only when a version from before its time is restored. */
export function removalLabel(reason: Reason | null): string {
  return reason === null || reason === "unchecked" ? "Not in the restored version" : VERDICTS[reason].label;
}
