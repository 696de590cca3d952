import { isAppError } from "../../base/errors";
import { formatCount, shorten } from "../../base/words";
import { withConditions } from "../../listing/conditions";
import type { NewRule, RuleFields, StoredRule } from "../../listing/rule-fields";
import type { Site } from "../../sites/site";
import { checkConditions, checkPattern, checkSetsSomething, ruleKey } from "../rules/check";
import { insertPosition } from "../rules/order";
import { badSetupFile, type Setup } from "./file";

export interface RuleChanges {
  added: RuleFields[];
  removed: RuleFields[];
  /** Rules that stay, with another frequency, priority or note. */
  changed: RuleFields[];
  /** The rules that stay are put in another order. */
  reordered: boolean;
}

/**
 * A file's rules as this site would store them. One with the same pattern, conditions and action as a stored rule keeps that rule's
 * id.
 */
function readRules(site: Site, own: StoredRule[], given: NonNullable<Setup["rules"]>): NewRule[] {
  const unmatched = new Map<string, StoredRule[]>();
  for (const rule of own.toReversed()) {
    const key = `${rule.action} ${withConditions(rule.pattern, rule.conditions)}`;
    if (!unmatched.get(key)?.push(rule)) unmatched.set(key, [rule]);
  }
  return given.map((fields, index) => {
    try {
      // Earlier releases exported an escaped backslash as a plain one, which is no sign of a regular expression here.
      const pattern = checkPattern(site, fields.pattern.replaceAll("\\", "%5C"));
      const conditions = checkConditions(fields.conditions ?? {}, fields.action);
      const same = unmatched.get(`${fields.action} ${withConditions(pattern, conditions)}`)?.pop();
      const rule = { changefreq: null, priority: null, note: null, ...same, ...fields, pattern, conditions };
      checkSetsSomething(rule);
      return { ...rule, note: rule.note || null };
    } catch (error) {
      if (!isAppError(error)) throw error;
      const { message, remedy } = error.problem;
      throw badSetupFile(
        `Rule ${formatCount(index + 1)} of the file, “${shorten(fields.pattern, 80)}”: ${message}`,
        remedy,
      );
    }
  });
}

/** `own` with those of `given` that it lacks, in their order, above any rule that would always overrule one. */
function withAdded(own: NewRule[], given: NewRule[]): NewRule[] {
  const known = new Set(own.map(ruleKey));
  const added = given.filter((rule) => !known.has(ruleKey(rule)));
  const at = insertPosition(own, added);
  return [...own.slice(0, at), ...added, ...own.slice(at)];
}

/** The rules that a site would have after a file's were added to its own, or replaced them. */
export function rulesAfter(site: Site, own: StoredRule[], given: Setup["rules"], how: "add" | "replace"): NewRule[] {
  if (!given) return own;
  const rules = readRules(site, own, given);
  if (how === "replace") return rules;
  return withAdded(
    own,
    rules.map(({ id: _, ...rule }) => rule),
  );
}

function differ(one: RuleFields, other: RuleFields): boolean {
  return ruleKey(one) !== ruleKey(other) || one.note !== other.note;
}

function byId(rules: NewRule[]): Map<number | undefined, NewRule> {
  return new Map(rules.map((rule) => [rule.id, rule]));
}

export function compareRules(before: StoredRule[], after: NewRule[]): RuleChanges {
  const [was, now] = [byId(before), byId(after)];
  const staying = after.filter(({ id }) => was.has(id));
  return {
    added: after.filter(({ id }) => !was.has(id)),
    removed: before.filter(({ id }) => !now.has(id)),
    changed: staying.filter((rule) => differ(rule, was.get(rule.id) ?? rule)),
    reordered: before.filter(({ id }) => now.has(id)).some(({ id }, index) => id !== staying[index]?.id),
  };
}
