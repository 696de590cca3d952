import { isNotFetched } from "../../listing/cleanup";
import type { Verdict } from "../../listing/reasons";
import { betterOriginal, canBeOriginal, canonicalFault, claimsItself } from "../../listing/relations";
import { judge, type Policy } from "../../listing/verdict";
import {
  copiesToJudge,
  type JudgedRow,
  pageToJudge,
  type StoredVerdict,
  saveVerdicts,
} from "../../store/pages/verdicts";
import { letOthersIn } from "../../store/transaction";
import { PassedOver } from "./passed-over";

export type VerdictListener = (pageId: number, from: Verdict, to: Verdict) => void;

interface JudgeOptions {
  onVerdict?: VerdictListener;
  /** For a preview: gives a page as it would be. */
  revise?(row: JudgedRow): JudgedRow;
}

const MOST_ORIGINALS = 50_000;

/** Stores verdicts. One lives for a pass, and remembers which page stays in each large group of copies. */
export class Judge {
  readonly passedOver = new PassedOver();
  private readonly originals = new Map<number, string | undefined>();

  constructor(
    private readonly siteId: number,
    private readonly options: JudgeOptions = {},
  ) {}

  /** Call inside `write`, with rows read in the same transaction. */
  store(rows: JudgedRow[], policy: Policy): void {
    if (this.originals.size > MOST_ORIGINALS) this.originals.clear();
    const changed: [JudgedRow, StoredVerdict][] = [];
    for (const row of rows) {
      const decided = this.decide(row, policy);
      const { verdict, evidence, canonicalIgnored, changefreq, priority } = decided;
      const sameVerdict =
        verdict === row.verdict && evidence === row.evidence && canonicalIgnored === row.canonicalIgnored;
      if (!sameVerdict || changefreq !== row.changefreq || priority !== row.priority) changed.push([row, decided]);
    }
    saveVerdicts(changed.map(([{ id }, decided]) => [id, decided]));
    for (const [row, { verdict }] of changed) {
      if (verdict === "unchecked" && isNotFetched(row.evidence)) this.passedOver.add(row.path);
      if (verdict !== row.verdict) this.options.onVerdict?.(row.id, row.verdict, verdict);
    }
  }

  /** Lets other work in while it reads these pages' copies, which `decide` would otherwise read in one go. */
  async findOriginals(rows: JudgedRow[], policy: Policy): Promise<void> {
    if (this.originals.size > MOST_ORIGINALS) this.originals.clear();
    for (const { hasCopies, contentHash } of rows) {
      if (!hasCopies || contentHash === null || this.originals.has(contentHash)) continue;
      let best: JudgedRow | undefined;
      for (const copies of copiesToJudge(this.siteId, contentHash)) {
        const started = performance.now();
        best = this.bestOf(copies, policy, best);
        await letOthersIn(started);
      }
      this.originals.set(contentHash, best?.path);
    }
  }

  /** What `store` would store. */
  decide(stored: JudgedRow, policy: Policy): StoredVerdict {
    const row = this.options.revise?.(stored) ?? stored;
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

  private bestOf(copies: JudgedRow[], policy: Policy, soFar: JudgedRow | undefined): JudgedRow | undefined {
    let best = soFar;
    for (const stored of copies) {
      const copy = this.options.revise?.(stored) ?? stored;
      if (best && betterOriginal(best, copy) === best) continue;
      if (canBeOriginal(copy, policy, this.faultOf(copy) !== undefined)) best = copy;
    }
    return best;
  }

  private originalOf(row: JudgedRow, policy: Policy): string | undefined {
    if (!row.hasCopies || row.contentHash === null || claimsItself(row)) return undefined;
    if (!this.originals.has(row.contentHash)) {
      let best: JudgedRow | undefined;
      for (const copies of copiesToJudge(this.siteId, row.contentHash)) best = this.bestOf(copies, policy, best);
      this.originals.set(row.contentHash, best?.path);
    }
    const original = this.originals.get(row.contentHash);
    return original === row.path ? undefined : original;
  }
}
