import type { NewsItem } from "../../sitemaps/urlset";
import { slices } from "../../store/publish/bulk";
import { entriesById } from "../../store/publish/entries";
import { idsOfEntriesDatedAfter } from "../../store/publish/exclusions";
import { write } from "../../store/transaction";
import { type Draft, placePages } from "../draft";

function newsUpTo(news: string, latest: number): string {
  const item: NewsItem = JSON.parse(news);
  return JSON.stringify({ ...item, publishedAt: Math.min(item.publishedAt, latest) });
}

/** Gives the draft's entries that a clock which ran ahead has dated after `latest` that date instead. */
export async function stageDatesUpTo(draft: Draft, latest: number): Promise<void> {
  for await (const ids of slices(await idsOfEntriesDatedAfter(draft.siteId, latest))) {
    await write(() => {
      const pages = entriesById(ids).map((before) => {
        const date = before.date && Math.min(before.date, latest);
        return { entry: { ...before, date, news: before.news && newsUpTo(before.news, latest) }, before };
      });
      placePages(draft, pages);
    });
  }
}
