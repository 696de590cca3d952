import { renamePage, scanPagesWithParameters } from "../../store/crawl/renames";
import { findPageId } from "../../store/pages/pages";
import { write } from "../../store/transaction";
import { crawlUrl, locate } from "../../urls/scope";
import { dropSessionIds } from "../../urls/sessions";
import type { Start } from "./start";

/**
 * A page that was stored with a parameter which is dropped now would be found again, as a new page with a new date.
 * So it moves to the URL without it. Where that URL is known already, the two are compared as any others are.
 */
export async function renameForDroppedParameters({ site: { id, scope }, sessions }: Start): Promise<void> {
  for await (const pages of scanPagesWithParameters(id)) {
    const moves = pages.flatMap((page) => {
      const location = locate(scope, dropSessionIds(crawlUrl(scope, page), sessions.names));
      return location && location.path !== page.path && page.path !== scope.homePath ? { page, location } : [];
    });
    if (moves.length === 0) continue;
    await write(() => {
      for (const { page, location } of moves)
        if (findPageId(id, location.path) === undefined) renamePage(id, page, location);
    });
  }
}
