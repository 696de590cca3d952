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

/** For the activity log: how a whole list of rules was replaced. */
export function ruleListChanges(before: RuleFields[], after: RuleFields[]): FieldChange[] {
  const [was, is] = [before, after].map((rules) => rules.map((rule) => ({ ...fieldsOf(rule, 0), Position: null })));
  return changesBetween({ Rules: was }, { Rules: is });
}

/** For the activity log: how the rule with this id differs between two lists, of which one may lack it. */
export function ruleChanges(id: number, before: StoredRule[], after: StoredRule[]): FieldChange[] {
  const fieldsIn = (rules: StoredRule[]): Fields => {
    const position = rules.findIndex((rule) => rule.id === id);
    return fieldsOf(rules[position], position);
  };
  return changesBetween(fieldsIn(before), fieldsIn(after));
}
