import type { RuleFields } from "../../listing/rule-fields";
import { indexPatterns } from "../../urls/pattern-index";

/** Whether both rules set the same thing, so that only the first to match has effect. */
function competes(one: RuleFields, other: RuleFields): boolean {
  const both = (sets: (rule: RuleFields) => boolean): boolean => sets(one) && sets(other);
  return (
    both(({ action }) => action !== "hint") ||
    both(({ changefreq }) => changefreq !== null) ||
    both(({ priority }) => priority !== null)
  );
}

/** Where to insert new rules: last, unless an existing rule would shadow one of them entirely; then just above it. */
export function insertPosition(rules: RuleFields[], added: RuleFields[]): number {
  const matching = indexPatterns(rules.map(({ pattern }) => pattern));
  return added.reduce((place, rule) => {
    const covering = matching(rule.pattern).find((position) => competes(rules[position] as RuleFields, rule));
    return Math.min(place, covering ?? place);
  }, rules.length);
}
