import { isNotFetched } from "../../listing/cleanup";
import type { Verdict } from "../../listing/reasons";
import { betterOriginal, canBeOriginal, canonicalFault, claimsItself } from "../../listing/relations";
import { judge, type Policy } from "../../listing/verdict";
import {
  copiesToJudge,
  type JudgedRow,
  pageToJudge,
  type StoredVerdict,
  saveVerdict,
} from "../../store/pages/verdicts";
import { PassedOver } from "./passed-over";

export type VerdictListener = (pageId: number, from: Verdict, to: Verdict) => void;

/** Stores verdicts. One lives for a pass, and remembers which page stays in each large group of copies. */
export class Judge {
  readonly passedOver = new PassedOver();
  private readonly originals = new Map<number, string | undefined>();

  constructor(
    private readonly siteId: number,
    private readonly onVerdict?: VerdictListener,
  ) {}

  /** Call inside `write`, with rows read in the same transaction. */
  store(rows: JudgedRow[], policy: Policy): void {
    for (const row of rows) {
      const decided = this.decide(row, policy);
      const { verdict, evidence, canonicalIgnored, changefreq, priority } = decided;
      const sameVerdict =
        verdict === row.verdict && evidence === row.evidence && canonicalIgnored === row.canonicalIgnored;
      if (sameVerdict && changefreq === row.changefreq && priority === row.priority) continue;
      saveVerdict(row.id, decided);
      if (verdict === "unchecked" && isNotFetched(row.evidence)) this.passedOver.add(row.path);
      if (verdict !== row.verdict) this.onVerdict?.(row.id, row.verdict, verdict);
    }
  }

  /** What `store` would store. */
  decide(row: JudgedRow, policy: Policy): StoredVerdict {
    if (this.originals.size > 50_000) this.originals.clear();
    const fault = this.faultOf(row);
    const duplicateOf = this.originalOf(row, policy);
    const { verdict, evidence } = judge(row, policy, { canonicalIgnored: fault !== undefined, duplicateOf });
    const ruling = policy.rules(row.path);
    return {
      verdict,
      evidence,
      canonicalIgnored: row.canonicalFault ?? fault ?? null,
      changefreq: row.chosenChangefreq ?? ruling.changefreq ?? row.measuredChangefreq,
      priority: row.chosenPriority ?? ruling.priority ?? null,
    };
  }

  private faultOf(row: JudgedRow): string | undefined {
    return canonicalFault(row, (path) => pageToJudge(this.siteId, path));
  }

  private originalOf(row: JudgedRow, policy: Policy): string | undefined {
    if (!row.hasCopies || row.contentHash === null || claimsItself(row)) return undefined;
    if (!this.originals.has(row.contentHash)) {
      let best: JudgedRow | undefined;
      for (const copies of copiesToJudge(this.siteId, row.contentHash)) {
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
