import type { Omission } from "../../sitemaps/omissions";
import type { Site } from "../../sites/site";
import {
  listedPageRanges,
  listedPagesIn,
  pagesWithMediaOrAlternatesIn,
  plainEntryCopier,
} from "../../store/publish/first-entries";
import { insertEntries } from "../../store/publish/insert-entries";
import { addOmissions, deleteSiteOmissions } from "../../store/publish/omissions";
import { write } from "../../store/transaction";
import type { Draft } from "../draft";
import { entryBuilder } from "./describe";

/**
 * Gives every listed page an entry, in a draft that has none. It is a second path kept for speed: pages are read in
 * order of id, so that Entry's indexes only grow at their ends, and those with no media are copied inside SQLite.
 */
export async function stageFirstEntries(site: Site, draft: Draft): Promise<void> {
  const { siteId, number, layout } = draft;
  const describe = entryBuilder(site, layout.shape, draft.now);
  // A news pattern can make any page an article.
  const pagesToDescribe = layout.shape.files.newsPatterns.length > 0 ? listedPagesIn : pagesWithMediaOrAlternatesIn;
  const copyPlainEntries = plainEntryCopier(number);
  await deleteSiteOmissions(siteId);
  for await (const range of listedPageRanges(siteId)) {
    draft.signal?.throwIfAborted();
    const pages = pagesToDescribe(range).map((page) => {
      const omitted: Omission[] = [];
      return { entry: describe(page, omitted), changedIn: null, omitted };
    });
    const described = pages.map(({ entry }) => entry.pageId);
    draft.difference.added += await write(() => {
      insertEntries(siteId, number, pages);
      addOmissions(siteId, pages);
      return pages.length + copyPlainEntries(range, described);
    });
  }
  draft.entriesDiffer = draft.pagesDiffer = draft.difference.added > 0;
}
