import type { RuleFields, StoredRule } from "../../listing/rule-fields";
import { walkPattern } from "../../store/pages/list/scans";
import { ruleMatcher } from "./in-force";
import { suggestedPatterns } from "./suggestions";

interface RuleCount {
  matches: number;
  /** Matches that the rules above it decide. */
  overruled: number;
}

export interface Suggestion {
  pattern: string;
  why: string;
  /** The listed URLs that it matches. */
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

const SETTERS: ((rule: RuleFields) => boolean)[] = [
  ({ action }) => action !== "hint",
  ({ changefreq }) => changefreq !== null,
  ({ priority }) => priority !== null,
];

/**
 * Whether, of the rules at the `matching` positions, earlier ones decide a URL in place of the rule at `position`: its
 * listing, or for a rule that only gives hints, each of those.
 */
export function isOverruled(rules: readonly RuleFields[], matching: readonly number[], position: number): boolean {
  const rule = rules[position] as RuleFields;
  const own = SETTERS.filter((sets) => sets(rule)).slice(0, rule.action === "hint" ? undefined : 1);
  return own.every((sets) => matching.some((other) => other < position && sets(rules[other] as RuleFields)));
}

/** In one pass over a site: what each rule matches, and rules worth adding for listed URLs that no rule covers. */
export async function analyzeRules(siteId: number, rules: StoredRule[]): Promise<RuleAnalysis> {
  const matching = ruleMatcher(siteId, rules);
  const counts = rules.map(() => ({ matches: 0, overruled: 0 }));
  const candidates = new Map<string, Suggestion>();
  for await (const pages of walkPattern(siteId, "*")) {
    for (const { path, verdict } of pages) {
      const positions = matching(path);
      for (const position of positions) {
        const count = counts[position] as RuleCount;
        count.matches++;
        if (position !== positions[0] && isOverruled(rules, positions, position)) count.overruled++;
      }
      const decided = positions.some((position) => rules[position]?.action !== "hint");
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
