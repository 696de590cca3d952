import type { Reason } from "../../listing/reasons";
import type { Difference } from "../../store/publish/difference";
import { countDifference } from "../../store/publish/entry-changes";
import { allPageRanges, ownSitemapCounts, ownSitemapExamples } from "../../store/publish/own-sitemap";
import type { Version } from "../../store/publish/versions";
import { type PublishedFile, versionFiles } from "./versions";

export type FileChange = PublishedFile & { change: "new" | "changed" | "same" | "removed" };

/** The site's own sitemap beside what Mapwright lists. */
export interface OwnSitemapComparison {
  inBoth: number;
  onlyListed: number;
  leftOut: { reason: Reason; count: number; examples: { id: number; path: string }[] }[];
}

const EXAMPLES = 5;

/** How `to` differs from the earlier version `from`, which is 0 for none. */
export function differenceBetween(from: number, to: Version): Difference {
  return from === to.number - 1 ? to.difference : countDifference(to.siteId, from, to.number);
}

/** The files of `to`, the index first as people look for it, then those that only `from` has. */
export function fileChanges(siteId: number, from: number, to: number): FileChange[] {
  const before = new Map(versionFiles(siteId, from).map((file) => [file.name, file]));
  const rank = ({ kind }: PublishedFile): number => Number(kind === "key") - Number(kind === "index");
  const files = versionFiles(siteId, to)
    .sort((a, b) => rank(a) - rank(b))
    .map((file): FileChange => {
      const old = before.get(file.name);
      before.delete(file.name);
      if (!old) return { ...file, change: "new" };
      return { ...file, change: old.hash === file.hash ? "same" : "changed" };
    });
  return [...files, ...[...before.values()].map((file): FileChange => ({ ...file, change: "removed" }))];
}

/** Nothing when no crawl met a sitemap of the site's own. */
export async function compareWithOwnSitemap(siteId: number, listed: number): Promise<OwnSitemapComparison | undefined> {
  const leftOut = new Map<Reason, OwnSitemapComparison["leftOut"][number]>();
  let inBoth = 0;
  for await (const range of allPageRanges(siteId)) {
    for (const [reason, count] of ownSitemapCounts(range)) {
      if (reason === "listed") {
        inBoth += count;
        continue;
      }
      const group = leftOut.get(reason) ?? { reason, count: 0, examples: [] };
      group.count += count;
      group.examples.push(...ownSitemapExamples(range, reason, EXAMPLES - group.examples.length));
      leftOut.set(reason, group);
    }
  }
  if (inBoth + leftOut.size === 0) return undefined;
  const groups = [...leftOut.values()].sort((a, b) => b.count - a.count);
  return { inBoth, onlyListed: Math.max(0, listed - inBoth), leftOut: groups };
}
