import { HOUR } from "../base/clock";

const NEWS_WINDOW = 48 * HOUR;

/** When an article leaves the news sitemap. */
export function newsExpiry(publishedAt: number): number {
  return publishedAt + NEWS_WINDOW;
}
