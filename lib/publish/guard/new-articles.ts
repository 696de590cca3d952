import { DAY } from "../../base/clock";
import { type Article, listedArticles } from "../../store/publish/guard";

const RECENT = 7 * DAY;

/** How many added pages state a date of publication in the last week, or later than any published page does. */
export async function countNewArticles(
  siteId: number,
  isAdded: (article: Article) => boolean,
  now: number,
): Promise<number> {
  const added: number[] = [];
  let latest: number | undefined;
  for await (const articles of listedArticles(siteId)) {
    for (const article of articles) {
      if (isAdded(article)) added.push(article.publishedAt);
      else latest = Math.max(latest ?? 0, article.publishedAt);
    }
  }
  const since = Math.min(latest ?? now, now - RECENT);
  return added.filter((publishedAt) => publishedAt > since).length;
}
