import { LIMITS } from "../../base/limits";
import { slices } from "../../store/publish/bulk";
import { type GuardedPage, listedPagesWithContent, pagesWithIds, pagesWithPaths } from "../../store/publish/guard";
import { displayPath } from "../../urls/identity";
import { type OnePageLoss, total } from "./guard";

/** What the published sitemap knows of a page. */
export interface PublishedPages {
  hasUrl(page: GuardedPage): boolean;
  /** It was published with the content that it has now. */
  hasContent(page: GuardedPage): boolean;
}

const PERMANENT = [301, 308];

/** Where a page's redirects end, if one of them is temporary and they end at no published URL. */
function temporaryTarget(siteId: number, start: GuardedPage, published: PublishedPages): string | undefined {
  let page: GuardedPage | undefined = start;
  let target = "";
  let temporary = false;
  for (let hops = 0; page?.redirectTo && hops <= LIMITS.redirects; hops++) {
    temporary ||= !PERMANENT.includes(page.status ?? 0);
    target = page.redirectTo;
    [page] = pagesWithPaths(siteId, [target]);
  }
  if (!temporary || (page?.verdict === "listed" && published.hasUrl(page))) return undefined;
  // A sign-in page is given each URL to return to, as in /login?next=/a.
  return target.replace(/\?.*/, "");
}

/** The most URLs among `lostIds` that went to one page that was not published before. */
export async function largestOnePageLoss(
  siteId: number,
  lostIds: number[],
  published: PublishedPages,
): Promise<OnePageLoss | undefined> {
  /** By the target of their redirects, or by the hash of their content. */
  const groups = new Map<string | number, OnePageLoss>();
  for await (const ids of slices(lostIds)) {
    for (const page of pagesWithIds(ids)) {
      const { path, verdict, status, redirectTo, contentHash } = page;
      const key = redirectTo ? temporaryTarget(siteId, page, published) : status === 200 ? contentHash : null;
      if (key === undefined || key === null || verdict === "listed") continue;
      const group: OnePageLoss = groups.get(key) ?? {
        by: redirectTo ? "redirect" : "copy",
        page: displayPath(typeof key === "string" ? key : path),
        lost: {},
      };
      group.lost[verdict] = (group.lost[verdict] ?? 0) + 1;
      groups.set(key, group);
    }
  }
  const isNew = (key: string | number): boolean =>
    typeof key === "string" || !listedPagesWithContent(siteId, key).some(published.hasContent);
  return [...groups].sort(([, a], [, b]) => total(b.lost) - total(a.lost)).find(([key]) => isNew(key))?.[1];
}
