import { plural } from "../../base/words";
import type { Subject } from "../../store/submit/receipts";
import { displayPath } from "../../urls/identity";

export const SUBJECTS: Record<Subject, string> = {
  pages: "Page",
  sitemap: "Sitemap",
  feed: "Feed",
  withdrawal: "Withdrawn file",
  test: "Connection test",
};

/** An address without its origin, as people read it. */
export function pathOf(url: string): string {
  return displayPath(url.replace(/^https?:\/\/[^/]+/, ""));
}

export function fileNameOf(url: string): string {
  return pathOf(url).replace(/^[^?]*\/(?=[^/?])/, "");
}

/** What a receipt is for, in a few words. */
export function describeSent({ subject, url, count }: { subject: Subject; url: string; count: number }): string {
  if (subject === "test") return SUBJECTS.test;
  if (count !== 1) return plural(count, "page");
  return `${SUBJECTS[subject]} ${subject === "pages" ? pathOf(url) : fileNameOf(url)}`;
}
