import { AppError } from "../../base/errors";
import type { Site } from "../../sites/site";
import { compilePattern, normalizePattern } from "../../urls/patterns";
import { readTyped } from "../typed-url";
import { type RuleFields, type RuleInput, ruleInput } from "./rule-store";

function refuse(field: string, message: string, remedy: string): AppError {
  return new AppError("bad-rule", { message, remedy, field });
}

/** A rule as it is stored, or an error that says what is wrong with it. */
export function checkRule(site: Site, input: RuleInput): RuleFields {
  const rule = ruleInput.parse(input);
  if (/[\r\n]/.test(rule.pattern)) throw refuse("pattern", "That is more than one line.", "Add a rule for each.");
  if (/^\^|\\[./?d]|\$$/.test(rule.pattern)) {
    const remedy = "Use * for any run of characters; every other character stands for itself.";
    throw refuse("pattern", "Patterns are not regular expressions.", remedy);
  }
  const origin = /^https?:\/\/[^/]*/i.exec(rule.pattern)?.[0];
  if (origin && !origin.includes("*") && readTyped(site.scope, origin + site.scope.folder).kind === "other-site") {
    throw refuse("pattern", `${origin} is not this site.`, "Leave the host out, as in /tag/*.");
  }
  if (rule.action === "hint" && rule.changefreq === null && rule.priority === null) {
    throw refuse("changefreq", "This rule would do nothing.", "Pick a change frequency or a priority.");
  }
  const pattern = normalizePattern(rule.pattern).replace(/\*+/g, "*");
  return { ...rule, pattern, note: rule.note || null };
}

export function isSameRule(one: RuleFields, other: RuleFields): boolean {
  return (["pattern", "action", "changefreq", "priority"] as const).every((field) => one[field] === other[field]);
}

function competes(one: RuleFields, other: RuleFields): boolean {
  const both = (speaks: (rule: RuleFields) => boolean): boolean => speaks(one) && speaks(other);
  return (
    both(({ action }) => action !== "hint") ||
    both(({ changefreq }) => changefreq !== null) ||
    both(({ priority }) => priority !== null)
  );
}

/** Where a new rule goes: above the first that covers all of it, under which it would never apply; else last. */
export function placeFor(rules: RuleFields[], added: RuleFields): number {
  const covering = rules.findIndex((rule) => competes(rule, added) && compilePattern(rule.pattern)(added.pattern));
  return covering < 0 ? rules.length : covering;
}
