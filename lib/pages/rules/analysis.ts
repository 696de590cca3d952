import type { StoredRule } from "../../listing/rule-fields";
import { walkPattern } from "../../store/pages/list/scans";
import { ruleMatcher } from "./in-force";
import { suggestedPatterns } from "./suggestions";

interface RuleCount {
  matches: number;
  /** Matches that a rule above it decides. */
  overruled: number;
}

export interface Suggestion {
  pattern: string;
  why: string;
  /** The listed URLs that it would take out. */
  count: number;
  example: string;
}

export interface RuleAnalysis {
  /** One for each rule, in order. */
  counts: RuleCount[];
  suggestions: Suggestion[];
}

const FEWEST_WORTH_A_RULE = 3;
const MOST_SUGGESTIONS = 10;
/** Bounds memory on a site whose parameter names never repeat. */
const MOST_CANDIDATES = 2000;

/** In one pass over a site: what each rule matches, and rules worth adding for listed URLs that no rule covers. */
export async function analyzeRules(siteId: number, rules: StoredRule[]): Promise<RuleAnalysis> {
  const matching = ruleMatcher(siteId, rules);
  const counts = rules.map(() => ({ matches: 0, overruled: 0 }));
  const candidates = new Map<string, Suggestion>();
  for await (const pages of walkPattern(siteId, "*")) {
    for (const { path, verdict } of pages) {
      let decided = false;
      for (const position of matching(path)) {
        const count = counts[position] as RuleCount;
        const decides = rules[position]?.action !== "hint";
        count.matches++;
        if (decided && decides) count.overruled++;
        decided ||= decides;
      }
      if (decided || verdict !== "listed") continue;
      for (const [pattern, why] of suggestedPatterns(path)) {
        const known = candidates.get(pattern);
        if (known) known.count++;
        else if (candidates.size < MOST_CANDIDATES) candidates.set(pattern, { pattern, why, count: 1, example: path });
      }
    }
  }
  const suggestions = [...candidates.values()]
    .filter(({ count }) => count >= FEWEST_WORTH_A_RULE)
    .sort((a, b) => b.count - a.count)
    .slice(0, MOST_SUGGESTIONS);
  return { counts, suggestions };
}
