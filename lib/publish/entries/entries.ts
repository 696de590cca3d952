import { newsExpiry } from "../../sitemaps/news";
import type { NewsItem } from "../../sitemaps/urlset";
import type { Entry } from "../../store/publish/entries";

/** When the entry's article leaves the news sitemap; 0 if it has none. */
export function newsUntil({ news }: Pick<Entry, "news">): number {
  return news ? newsExpiry((JSON.parse(news) as NewsItem).publishedAt) : 0;
}

export function listOf<T>(json: string | null): T[] {
  return json ? JSON.parse(json) : [];
}

export function jsonOf(list: unknown[]): string | null {
  return list.length > 0 ? JSON.stringify(list) : null;
}
