import { type ApiGroup, VERDICTS, type Verdict, type VerdictGroup } from "../../listing/reasons";
import { FEW_ROWS } from "../database/list-indexes";
import { sql } from "../database/sql";

export type VerdictCounts = Partial<Record<Verdict, number>>;
type GroupCounts = Record<VerdictGroup | "all", number>;
export type ApiGroupCounts = Record<ApiGroup | "all", number>;

/** How many of a site's URLs have each verdict. Verdicts that none has are absent. */
export function verdictCounts(siteId: number): VerdictCounts {
  const rows = sql<{ verdict: Verdict; count: number }>(
    "SELECT verdict, count FROM VerdictCount WHERE siteId = ? AND count > 0",
  ).all(siteId);
  return Object.fromEntries(rows.map(({ verdict, count }) => [verdict, count]));
}

export function groupCounts(siteId: number): GroupCounts {
  const groups: GroupCounts = {
    all: 0,
    listed: 0,
    excluded: 0,
    waiting: 0,
    "non-indexable": 0,
    error: 0,
    unchecked: 0,
  };
  for (const [verdict, count] of Object.entries(verdictCounts(siteId))) {
    groups.all += count;
    groups[VERDICTS[verdict as Verdict].group] += count;
  }
  return groups;
}

export function apiGroupCounts(siteId: number): ApiGroupCounts {
  const { "non-indexable": nonIndexable, unchecked, error, ...others } = groupCounts(siteId);
  return { ...others, "left-out": nonIndexable + unchecked, error };
}

/** Whether lists and rules need more than a plain read of every URL of this site. */
export function isLargeSite(siteId: number): boolean {
  return groupCounts(siteId).all > FEW_ROWS;
}

export function hasLargeSite(): boolean {
  return sql(`SELECT 1 FROM VerdictCount GROUP BY siteId HAVING sum(count) > ${FEW_ROWS}`).get() !== undefined;
}
