import type { Verdict } from "../../listing/reasons";
import { betterOriginal, canBeOriginal, canonicalFault, claimsItself, type TwinFacts } from "../../listing/relations";
import { judge, type Policy } from "../../listing/verdict";
import { manyRows, sql } from "../../store/database/sql";

export interface JudgedRow extends TwinFacts {
  id: number;
  contentHash: number | null;
  hasCopies: number;
  canonicalFault: string | null;
  chosenChangefreq: string | null;
  chosenPriority: number | null;
  measuredChangefreq: string | null;
  verdict: Verdict;
  evidence: string | null;
  canonicalIgnored: string | null;
  changefreq: string | null;
  priority: number | null;
}

export type VerdictListener = (pageId: number, from: Verdict, to: Verdict) => void;

// A page that was read but not yet dated counts as unchecked, so that nothing half settled is published.
const SELECT = `
  SELECT p.id, p.path, p.needsReview, p.ownFile, p.trap, p.contentType, p.failure, p.failures, p.noindex, p.nofollow,
    iif(p.contentHash IS NOT NULL AND p.revision IS NULL, NULL, p.status) AS status,
    p.unavailableAfter, p.canonical, p.canonicalFault, p.redirectTo, p.softNotFound, p.hasAlternates, p.contentHash,
    p.measuredChangefreq, p.verdict, p.evidence, p.canonicalIgnored, p.changefreq, p.priority,
    c.listing AS choice, c.approved, c.changefreq AS chosenChangefreq, c.priority AS chosenPriority,
    EXISTS (SELECT 1 FROM Page t WHERE t.siteId = p.siteId AND t.contentHash = p.contentHash AND t.id <> p.id) AS hasCopies
  FROM Page p LEFT JOIN Choice c ON c.siteId = p.siteId AND c.path = p.path WHERE p.siteId = ?`;

const BATCH = 1000;

export function pagesAfter(siteId: number, id: number): JudgedRow[] {
  return manyRows<JudgedRow>(`${SELECT} AND p.id > ? ORDER BY p.id LIMIT ${BATCH}`, siteId, id);
}

export function pageAt(siteId: number, path: string): JudgedRow | undefined {
  return sql<JudgedRow>(`${SELECT} AND p.path = ?`).get(siteId, path);
}

export function* copiesOf(siteId: number, contentHash: number): Generator<JudgedRow[]> {
  const next = sql<JudgedRow>(`${SELECT} AND p.contentHash = ? AND p.id > ? ORDER BY p.id LIMIT ${BATCH}`);
  let rows = next.all(siteId, contentHash, 0);
  for (; rows.length > 0; rows = next.all(siteId, contentHash, rows.at(-1)?.id)) yield rows;
}

/** Stores verdicts. One lives for a pass, and remembers which page stays in each large group of copies. */
export class Judge {
  private readonly originals = new Map<number, string | undefined>();

  constructor(
    private readonly siteId: number,
    private readonly onVerdict?: VerdictListener,
  ) {}

  /** Call inside `write`, with rows read in the same transaction. */
  store(rows: JudgedRow[], policy: Policy): void {
    if (this.originals.size > 50_000) this.originals.clear();
    for (const row of rows) {
      const fault = this.faultOf(row);
      const twin = this.twinOf(row, policy);
      const { verdict, evidence } = judge(row, policy, { canonicalIgnored: fault !== undefined, twin });
      const ruling = policy.rules(row.path);
      const ignored = row.canonicalFault ?? fault ?? null;
      const changefreq = row.chosenChangefreq ?? ruling.changefreq ?? row.measuredChangefreq;
      const priority = row.chosenPriority ?? ruling.priority ?? null;
      const sameVerdict = verdict === row.verdict && evidence === row.evidence && ignored === row.canonicalIgnored;
      if (sameVerdict && changefreq === row.changefreq && priority === row.priority) continue;
      sql(
        "UPDATE Page SET verdict = ?, evidence = ?, canonicalIgnored = ?, changefreq = ?, priority = ? WHERE id = ?",
      ).run(verdict, evidence, ignored, changefreq, priority, row.id);
      if (verdict !== row.verdict) this.onVerdict?.(row.id, row.verdict, verdict);
    }
  }

  private faultOf(row: JudgedRow): string | undefined {
    return canonicalFault(row, (path) => pageAt(this.siteId, path));
  }

  private twinOf(row: JudgedRow, policy: Policy): string | undefined {
    if (!row.hasCopies || row.contentHash === null || claimsItself(row)) return undefined;
    if (!this.originals.has(row.contentHash)) {
      let best: JudgedRow | undefined;
      for (const copies of copiesOf(this.siteId, row.contentHash)) {
        for (const copy of copies) {
          if (best && betterOriginal(best, copy) === best) continue;
          if (canBeOriginal(copy, policy, this.faultOf(copy) !== undefined)) best = copy;
        }
      }
      this.originals.set(row.contentHash, best?.path);
    }
    const original = this.originals.get(row.contentHash);
    return original === row.path ? undefined : original;
  }
}
