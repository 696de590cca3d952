import { VERDICTS, type Verdict, type VerdictGroup } from "../../listing/reasons";
import { sql } from "../../store/database/sql";

export type VerdictCounts = Partial<Record<Verdict, number>>;
export type GroupCounts = Record<VerdictGroup | "all", number>;

/** How many of a site's URLs have each verdict. Verdicts that none has are absent. */
export function verdictCounts(siteId: number): VerdictCounts {
  const tallies = sql<{ verdict: Verdict; count: number }>(
    "SELECT verdict, count FROM Tally WHERE siteId = ? AND count > 0",
  ).all(siteId);
  return Object.fromEntries(tallies.map(({ verdict, count }) => [verdict, count]));
}

export function groupCounts(siteId: number): GroupCounts {
  const groups: GroupCounts = { all: 0, listed: 0, excluded: 0, waiting: 0, "left-out": 0, error: 0 };
  for (const [verdict, count] of Object.entries(verdictCounts(siteId))) {
    groups.all += count;
    groups[VERDICTS[verdict as Verdict].group] += count;
  }
  return groups;
}
