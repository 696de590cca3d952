import type { Reason } from "../../listing/reasons";
import { sql } from "../../store/database/sql";
import { batches } from "../../store/transaction";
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
const PAGES_AT_ONCE = 20_000;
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
export async function compareWithOwnSitemap(siteId: number, listed: number): Promise<OwnSitemapComparison | undefined> {
  const rangeAfter = sql<{ id: number; after: number }>(
    `SELECT max(id) AS id, @after AS after FROM
       (SELECT id FROM Page WHERE siteId = @siteId AND id > @after ORDER BY id LIMIT ${PAGES_AT_ONCE}) HAVING count(*) > 0`,
  );
  const named = "FROM Page WHERE siteId = @siteId AND id > @after AND id <= @id AND inSitemap IS NOT NULL";
  const counts = sql<[Reason | "listed", number]>(`SELECT verdict, count(*) ${named} GROUP BY +verdict`).raw();
  const examples = sql<{ id: number; path: string }>(`SELECT id, path ${named} AND verdict = @reason LIMIT @take`);
  const leftOut = new Map<Reason, OwnSitemapComparison["leftOut"][number]>();
  let inBoth = 0;
  for await (const [range] of batches((after) => rangeAfter.all({ siteId, after }))) {
    for (const [reason, count] of counts.all({ siteId, ...range })) {
      if (reason === "listed") {
        inBoth += count;
        continue;
      }
      const group = leftOut.get(reason) ?? { reason, count: 0, examples: [] };
      group.count += count;
      group.examples.push(...examples.all({ siteId, ...range, reason, take: EXAMPLES - group.examples.length }));
      leftOut.set(reason, group);
    }
  }
  if (inBoth + leftOut.size === 0) return undefined;
  const groups = [...leftOut.values()].sort((a, b) => b.count - a.count);
  return { inBoth, onlyListed: Math.max(0, listed - inBoth), leftOut: groups };
}
