import { type SitePath, sitePath } from "@/lib/base/paths";
import type { ListQuery } from "@/lib/pages/list/filter";
import { displayPath } from "@/lib/urls/identity";

/** The URLs in the sitemap that pass a filter. */
export function listedUrlsHref(
  siteId: number,
  { folder, ...query }: Omit<Partial<ListQuery>, "thorough"> = {},
): SitePath {
  return sitePath(siteId, "/urls", { status: "listed", folder: folder && displayPath(folder), ...query });
}
