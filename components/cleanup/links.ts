import { type SitePath, type SiteSubpath, sitePath } from "@/lib/base/paths";
import type { CleanupChange } from "@/lib/pages/cleanup/plan";

export function previewPath(siteId: number, request: CleanupChange): SitePath {
  return sitePath(siteId, "/cleanup/preview", request);
}

export function groupPath(siteId: number, group: string): SitePath {
  return sitePath(siteId, "/cleanup/group", { group });
}

/** The screen that a change is asked for on. */
export function homeOf({ change }: CleanupChange): SiteSubpath {
  if (change === "role") return "/cleanup/parameters";
  return change === "apply" || change === "apply-all" ? "/cleanup?status=suggested" : "/cleanup";
}
