import type { Reason } from "../../listing/reasons";
import { sql } from "../database/sql";
import { slices } from "./bulk";
import { type Difference, noDifference } from "./difference";
import { inVersion } from "./entries";

export interface EntryChange {
  change: "new" | "changed" | "removed";
  pageId: number;
  path: string;
  spelling: string | null;
  title: string;
  /** For a removed page, the date that it had. */
  date: number | null;
  dateBefore: number | null;
  reason: Reason | null;
}

export const CHANGE_GROUPS = ["added", "removed", "redated"] as const;
export type ChangeGroup = (typeof CHANGE_GROUPS)[number];

/** SQL for the ids of the rows that are in just one of the versions @from and @to of site @siteId. */
const ROWS_BETWEEN = `
  SELECT id FROM Entry WHERE siteId = @siteId AND fromVersion > min(@from, @to) AND fromVersion <= max(@from, @to)
    AND coalesce(toVersion > max(@from, @to), 1)
  UNION ALL
  SELECT id FROM Entry WHERE siteId = @siteId AND toVersion > min(@from, @to) AND toVersion <= max(@from, @to)
    AND +fromVersion <= min(@from, @to)`;

/** SQL for the EntryChanges from version @from to version @to, among the rows whose ids `rows` selects. */
function changesAmong(rows: string): string {
  const reason = `SELECT reason FROM Entry last INDEXED BY Entry_pageId_idx
    WHERE last.pageId = e.pageId AND last.toVersion <= @to ORDER BY last.toVersion DESC, last.id DESC LIMIT 1`;
  return `
    SELECT e.pageId, e.path, e.spelling, e.title, e.date, other.date AS dateBefore,
      CASE WHEN other.id IS NOT NULL THEN 'changed' WHEN ${inVersion("e", "@to")} THEN 'new' ELSE 'removed' END AS change,
      CASE WHEN NOT ${inVersion("e", "@to")} THEN (${reason}) END AS reason
    FROM (${rows}) chosen CROSS JOIN Entry e ON e.id = chosen.id
    LEFT JOIN Entry other INDEXED BY Entry_pageId_idx ON other.pageId = e.pageId AND other.id <> e.id
      AND (${inVersion("other", "@from")} OR ${inVersion("other", "@to")})
    WHERE other.id IS NULL
      OR (${inVersion("e", "@to")} AND (other.date IS NOT e.date OR other.revision IS NOT e.revision))`;
}

/** The ids of the entries that are in just one of two versions. */
export function entriesBetween(siteId: number, from: number, to: number): number[] {
  return sql<number>(ROWS_BETWEEN).pluck().all({ siteId, from, to });
}

/** The pages that are new, changed or removed in version `to`. From null, every page is new. */
export async function* entryChanges(siteId: number, from: number | null, to: number): AsyncGenerator<EntryChange[]> {
  const read = sql<EntryChange>(changesAmong("SELECT value AS id FROM json_each(@ids)"));
  for await (const ids of slices(entriesBetween(siteId, from ?? 0, to))) {
    const changes = read.all({ ids: JSON.stringify(ids), from: from ?? 0, to });
    if (changes.length > 0) yield changes;
  }
}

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

export function listChanges(
  from: number,
  to: { siteId: number; number: number },
  { group, reason, skip, take }: { group: ChangeGroup; reason?: Reason; skip: number; take: number },
): EntryChange[] {
  return sql<EntryChange>(
    `SELECT * FROM (${changesAmong(ROWS_BETWEEN)}) WHERE ${IN_GROUP[group]} LIMIT @take OFFSET @skip`,
  ).all({ siteId: to.siteId, from, to: to.number, reason: reason ?? null, skip, take });
}
