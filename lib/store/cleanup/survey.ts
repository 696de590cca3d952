import type { CleanupFinding } from "../../listing/cleanup";
import type { Verdict } from "../../listing/reasons";
import { PAGE_CLICKS } from "../coverage/clicks";
import { scanPages } from "../database/scan";
import { sql } from "../database/sql";
import { FINDING_JSON } from "./findings";

export interface SurveyedPage {
  id: number;
  path: string;
  verdict: Verdict;
  evidence: string | null;
  choice: string | null;
  finding: CleanupFinding | null;
}

const CHOICE = "LEFT JOIN Choice c ON c.siteId = p.siteId AND c.path = p.path";

/** The pages that have a finding and, if asked for, all those with a query. Clean-up leaves those with clicks alone. */
export async function* scanFindings(siteId: number, withQueries: boolean): AsyncGenerator<SurveyedPage[]> {
  const rows = scanPages<Omit<SurveyedPage, "finding"> & { finding: string | null }>({
    siteId,
    columns: `p.id, p.path, p.verdict, p.evidence, c.listing AS choice, ${FINDING_JSON} AS finding`,
    join: CHOICE,
    where: `(EXISTS (SELECT 1 FROM CleanupFinding WHERE pageId = p.id) OR (:withQueries AND instr(p.path, '?')))
      AND coalesce(${PAGE_CLICKS}, 0) = 0`,
    values: { withQueries: Number(withQueries) },
    batch: 2000,
  });
  for await (const batch of rows) yield batch.map((row) => ({ ...row, finding: JSON.parse(row.finding ?? "null") }));
}

export function findingOf(pageId: number): CleanupFinding | null {
  const json = sql<string | null>(`SELECT ${FINDING_JSON} FROM Page p WHERE p.id = ?`).pluck().get(pageId);
  return JSON.parse(json ?? "null");
}

/** The URLs with a query that search engines should go on fetching: what is or may be a real page, or leads to one. */
export function scanWantedQueries(siteId: number): AsyncGenerator<Pick<SurveyedPage, "id" | "path" | "verdict">[]> {
  return scanPages({
    siteId,
    columns: "p.id, p.path, p.verdict",
    join: CHOICE,
    where: `instr(p.path, '?')
      AND (p.verdict IN ('listed', 'awaiting-review', 'excluded', 'unreachable', 'unchecked')
        OR c.listing = 'keep' OR p.isHub)`,
    batch: 2000,
  });
}
