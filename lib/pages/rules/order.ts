import { AppError } from "../../base/errors";
import type { RuleFields, StoredRule } from "../../listing/rule-fields";
import { indexPatterns } from "../../urls/pattern-index";

export function locateRule(rules: StoredRule[], id: number): { position: number; rule: StoredRule } {
  const position = rules.findIndex((rule) => rule.id === id);
  const rule = rules[position];
  if (rule) return { position, rule };
  throw new AppError("no-such-rule", { message: "That rule is no longer here.", remedy: "Reload the screen." });
}

/** Whether both rules set the same thing, so that only the first to match has effect. */
function competes(one: RuleFields, other: RuleFields): boolean {
  const both = (sets: (rule: RuleFields) => boolean): boolean => sets(one) && sets(other);
  return (
    both(({ action }) => action !== "hint") ||
    both(({ changefreq }) => changefreq !== null) ||
    both(({ priority }) => priority !== null)
  );
}

/** Whether every URL that meets the conditions of `other` meets those of `one`, as far as their words show. */
function isNoStricter(one: RuleFields, other: RuleFields): boolean {
  const theirs: Record<string, unknown> = other.conditions;
  return Object.entries(one.conditions).every(([key, value]) => theirs[key] === value);
}

/** Where to insert new rules: last, unless an existing rule would shadow one of them entirely; then just above it. */
export function insertPosition(rules: RuleFields[], added: RuleFields[]): number {
  const matching = indexPatterns(rules.map(({ pattern }) => pattern));
  return added.reduce((place, rule) => {
    const covering = matching(rule.pattern).find((position) => {
      const above = rules[position] as RuleFields;
      return competes(above, rule) && isNoStricter(above, rule);
    });
    return Math.min(place, covering ?? place);
  }, rules.length);
}
