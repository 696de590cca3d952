import { AppError } from "../../base/errors";
import { type RuleFields, type RuleInput, ruleInput } from "../../listing/rule-fields";
import type { Site } from "../../sites/site";
import { normalizePattern } from "../../urls/patterns";
import { parseTypedUrl } from "../input/typed-url";

function refuse(field: string, message: string, remedy: string): AppError {
  return new AppError("bad-rule", { message, remedy, field });
}

function looksLikeRegex(pattern: string): boolean {
  return /^\^|\\[./?d]|\$$/.test(pattern);
}

/** A pattern as it is stored, or an error that says what is wrong with it. */
export function checkPattern(site: Site, pattern: string): string {
  if (/[\r\n]/.test(pattern)) throw refuse("pattern", "That is more than one line.", "Add a rule for each.");
  if (looksLikeRegex(pattern)) {
    const remedy = "Use * for any run of characters; every other character stands for itself.";
    throw refuse("pattern", "Patterns are not regular expressions.", remedy);
  }
  const origin = /^https?:\/\/[^/]*/i.exec(pattern)?.[0];
  if (origin && !origin.includes("*") && parseTypedUrl(site.scope, origin + site.scope.folder).kind === "other-site") {
    throw refuse("pattern", `${origin} is not this site.`, "Leave the host out, as in /tag/*.");
  }
  return normalizePattern(pattern).replace(/\*+/g, "*");
}

export function checkSetsSomething({ action, changefreq, priority }: RuleFields): void {
  if (action !== "hint" || changefreq !== null || priority !== null) return;
  throw refuse("changefreq", "This rule would do nothing.", "Pick a change frequency or a priority.");
}

/** A rule as it is stored, or an error that says what is wrong with it. */
export function checkRule(site: Site, input: RuleInput): RuleFields {
  const rule = ruleInput.parse(input);
  const pattern = checkPattern(site, rule.pattern);
  checkSetsSomething(rule);
  return { ...rule, pattern, note: rule.note || null };
}

/** Equal for rules that do the same, whatever their notes. */
export function ruleKey({ pattern, action, changefreq, priority }: RuleFields): string {
  return `${action} ${changefreq} ${priority} ${pattern}`;
}
