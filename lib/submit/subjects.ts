import { plural } from "../base/words";
import { displayPath } from "../urls/identity";

export const SUBJECTS = {
  pages: "Page",
  sitemap: "Sitemap",
  feed: "Feed",
  withdrawal: "Withdrawn file",
  test: "Connection test",
} as const;

export type Subject = keyof typeof SUBJECTS;

/** What a receipt is for, in a few words. */
export function describeSent({ subject, url, count }: { subject: Subject; url: string; count: number }): string {
  if (subject === "test") return SUBJECTS.test;
  if (count !== 1) return plural(count, "page");
  const path = url.replace(/^https?:\/\/[^/]+/, "");
  return `${SUBJECTS[subject]} ${displayPath(subject === "pages" ? path : path.slice(path.lastIndexOf("/") + 1))}`;
}
