import { sql } from "../db/sql";
import type { Reason } from "../listing/reasons";
import type { Window } from "./contents";
import { type Difference, noDifference, type Version } from "./records";
import { changesAmong, type EntryChange, type PublishedFile, ROWS_BETWEEN, versionFiles } from "./versions";

export const CHANGE_GROUPS = ["added", "removed", "redated"] as const;
export type ChangeGroup = (typeof CHANGE_GROUPS)[number];

export type FileChange = PublishedFile & { change: "new" | "changed" | "same" | "removed" };

/** The site's own sitemap beside what Mapwright lists. */
export interface OwnSitemapComparison {
  inBoth: number;
  onlyListed: number;
  leftOut: { reason: Reason; count: number; examples: { id: number; path: string }[] }[];
}

const EXAMPLES = 5;
const IN_GROUP: Record<ChangeGroup, string> = {
  added: "change = 'new'",
  removed: "change = 'removed' AND (@reason IS NULL OR reason = @reason)",
  redated: "change = 'changed' AND date IS NOT dateBefore",
};

export function countDifference(siteId: number, from: number, to: number): Difference {
  const groups = sql<Pick<EntryChange, "change"> & { reason: Reason; count: number }>(
    `SELECT change, reason, count(*) AS count FROM (${changesAmong(ROWS_BETWEEN)})
     WHERE change <> 'changed' OR date IS NOT dateBefore GROUP BY change, reason`,
  ).all({ siteId, from, to });
  const difference = noDifference();
  for (const { change, reason, count } of groups) {
    if (change === "removed") difference.removed[reason] = count;
    else difference[change === "new" ? "added" : "redated"] = count;
  }
  return difference;
}

/** How `to` differs from the earlier version `from`, which is 0 for none. */
export function differenceBetween(from: number, to: Version): Difference {
  return from === to.number - 1 ? to.difference : countDifference(to.siteId, from, to.number);
}

export function listChanges(
  from: number,
  to: Version,
  { group, reason, skip, take }: { group: ChangeGroup; reason?: Reason } & Window,
): EntryChange[] {
  return sql<EntryChange>(
    `SELECT * FROM (${changesAmong(ROWS_BETWEEN)}) WHERE ${IN_GROUP[group]} LIMIT @take OFFSET @skip`,
  ).all({ siteId: to.siteId, from, to: to.number, reason: reason ?? null, skip, take });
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
export function compareWithOwnSitemap(siteId: number, listed: number): OwnSitemapComparison | undefined {
  const named = "FROM Page WHERE siteId = ? AND inSitemap IS NOT NULL";
  const groups = sql<{ verdict: Reason | "listed"; count: number }>(
    `SELECT verdict, count(*) AS count ${named} GROUP BY verdict ORDER BY count DESC`,
  ).all(siteId);
  if (groups.length === 0) return undefined;
  const examples = sql<{ id: number; path: string }>(`SELECT id, path ${named} AND verdict = ? LIMIT ${EXAMPLES}`);
  const inBoth = groups.find(({ verdict }) => verdict === "listed")?.count ?? 0;
  return {
    inBoth,
    onlyListed: Math.max(0, listed - inBoth),
    leftOut: groups.flatMap(({ verdict, count }) =>
      verdict === "listed" ? [] : { reason: verdict, count, examples: examples.all(siteId, verdict) },
    ),
  };
}
