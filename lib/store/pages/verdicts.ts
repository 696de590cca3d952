import type { Verdict } from "../../listing/reasons";
import type { DuplicateFacts } from "../../listing/relations";
import { FINDING_JSON } from "../cleanup/findings";
import { PAGE_CLICKS } from "../coverage/clicks";
import { alike } from "../database/alike";
import { manyRows, sql } from "../database/sql";

/** What judging a page stores. */
export interface StoredVerdict {
  verdict: Verdict;
  evidence: string | null;
  canonicalIgnored: string | null;
  changefreq: string | null;
  priority: number | null;
}

/** All that judging a page reads: its facts, the editors' choice, and its last verdict. */
export interface JudgedRow extends DuplicateFacts, StoredVerdict {
  id: number;
  contentHash: number | null;
  hasCopies: number;
  canonicalFault: string | null;
  chosenChangefreq: string | null;
  chosenPriority: number | null;
  measuredChangefreq: string | null;
}

// A page that was read but not yet dated counts as unchecked, so that nothing half settled is published.
const SELECT = `
  SELECT p.id, p.path, p.needsReview, p.ownFile, p.trap, p.contentType, p.failure, p.failures, p.noindex, p.nofollow,
    iif(p.contentHash IS NOT NULL AND p.revision IS NULL, NULL, p.status) AS status,
    p.unavailableAfter, p.canonical, p.canonicalFault, p.redirectTo, p.softNotFound, p.hasAlternates, p.contentHash,
    p.abandoned, p.measuredChangefreq, p.verdict, p.evidence, p.canonicalIgnored, p.changefreq, p.priority,
    ${FINDING_JSON} AS cleanup, ${PAGE_CLICKS} AS searchClicks,
    c.listing AS choice, c.approved, c.changefreq AS chosenChangefreq, c.priority AS chosenPriority,
    EXISTS (SELECT 1 FROM Withdrawal w WHERE w.siteId = p.siteId AND w.path = p.path) AS withdrawn,
    EXISTS (SELECT 1 FROM Page t WHERE t.siteId = p.siteId AND t.contentHash = p.contentHash AND t.id <> p.id) AS hasCopies
  FROM Page p LEFT JOIN Choice c ON c.siteId = p.siteId AND c.path = p.path WHERE p.siteId = ?`;

const BATCH = 1000;

export function pagesToJudgeAfter(siteId: number, id: number): JudgedRow[] {
  return manyRows<JudgedRow>(`${SELECT} AND p.id > ? ORDER BY p.id LIMIT ${BATCH}`, siteId, id);
}

export function pageToJudge(siteId: number, path: string): JudgedRow | undefined {
  return sql<JudgedRow>(`${SELECT} AND p.path = ?`).get(siteId, path);
}

export function pagesToJudge(siteId: number, paths: readonly string[]): JudgedRow[] {
  return manyRows<JudgedRow>(`${SELECT} AND p.path IN (SELECT value FROM json_each(?))`, siteId, JSON.stringify(paths));
}

export function* copiesToJudge(siteId: number, contentHash: number): Generator<JudgedRow[]> {
  const next = sql<JudgedRow>(`${SELECT} AND p.contentHash = ? AND p.id > ? ORDER BY p.id LIMIT ${BATCH}`);
  let rows = next.all(siteId, contentHash, 0);
  for (; rows.length > 0; rows = next.all(siteId, contentHash, rows.at(-1)?.id)) yield rows;
}

/** Call inside `write`. */
export function saveVerdicts(verdicts: [pageId: number, stored: StoredVerdict][]): void {
  const save = sql(
    `UPDATE Page SET verdict = ?, evidence = ?, canonicalIgnored = ?, changefreq = ?, priority = ?
     WHERE id IN (SELECT value FROM json_each(?))`,
  );
  for (const [ids, { verdict, evidence, canonicalIgnored, changefreq, priority }] of alike(verdicts)) {
    save.run(verdict, evidence, canonicalIgnored, changefreq, priority, ids);
  }
}
