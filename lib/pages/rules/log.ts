import { changesBetween, type Fields } from "../../activity/changes";
import { withConditions } from "../../listing/conditions";
import type { RuleFields, StoredRule } from "../../listing/rule-fields";
import type { FieldChange } from "../../store/activity";
import { displayPattern } from "../../urls/patterns";

function fieldsOf(rule: RuleFields | undefined, position: number): Fields {
  if (!rule) return {};
  return {
    Pattern: withConditions(displayPattern(rule.pattern), rule.conditions),
    Action: rule.action === "skip" ? "don't fetch" : rule.action,
    Position: position + 1,
    "Change frequency": rule.changefreq,
    Priority: rule.priority,
    Note: rule.note,
  };
}

/** For the activity log: how one of `rules` differs from what it was. `before` is absent for a new rule. */
export function ruleChanges(
  { id, position, before }: { id: number; position: number; before?: RuleFields },
  rules: StoredRule[],
): FieldChange[] {
  const now = rules.findIndex((rule) => rule.id === id);
  return changesBetween(fieldsOf(before, position), fieldsOf(rules[now], now));
}
