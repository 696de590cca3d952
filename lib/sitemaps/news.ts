import { HOUR, MINUTE } from "../base/clock";

const NEWS_WINDOW = 48 * HOUR;

/** When an article leaves the news sitemap. */
export function newsExpiry(publishedAt: number): number {
  return publishedAt + NEWS_WINDOW;
}

/** "5 h 20 min", until an article leaves the news sitemap. */
export function newsTimeLeft(publishedAt: number, now: number): string {
  const minutes = Math.ceil((newsExpiry(publishedAt) - now) / MINUTE);
  if (minutes <= 0) return "None";
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
