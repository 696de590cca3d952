import { AppError } from "../../base/errors";
import {
  describeConditions,
  itemsOf,
  type RuleConditions,
  ruleConditions,
  testsContent,
} from "../../listing/conditions";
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

/** A pattern as it is stored, or an error that says what is wrong with it. One for any site names no host. */
export function checkPattern(site: Site | undefined, pattern: string): string {
  if (/[\r\n]/.test(pattern)) throw refuse("pattern", "That is more than one line.", "Add a rule for each.");
  if (looksLikeRegex(pattern)) {
    const remedy = "Use * for any run of characters; every other character stands for itself.";
    throw refuse("pattern", "Patterns are not regular expressions.", remedy);
  }
  const origin = /^https?:\/\/[^/]*/i.exec(pattern)?.[0];
  if (origin && !origin.includes("*")) {
    const remedy = "Leave the host out, as in /tag/*.";
    if (!site) throw refuse("pattern", `${origin} is only one site.`, remedy);
    if (parseTypedUrl(site.scope, origin + site.scope.folder).kind === "other-site")
      throw refuse("pattern", `${origin} is not this site.`, remedy);
  }
  return normalizePattern(pattern).replace(/\*+/g, "*");
}

/** Conditions as they are stored: without the blank ones, and in one spelling. */
export function checkConditions(given: RuleConditions, action: RuleFields["action"]): RuleConditions {
  const tidied = {
    ...given,
    parameter: given.parameter?.replace(/^[?&]|=$/g, ""),
    language: itemsOf(given.language ?? "").join(", "),
    schemaType: itemsOf(given.schemaType?.replace(/https?:\/\/schema\.org\//gi, "") ?? "").join(", "),
  };
  const filled = Object.entries(tidied).filter(([, value]) => value !== "" && value !== undefined);
  const conditions = ruleConditions.parse(Object.fromEntries(filled));
  const { parameter = "", language = "", schemaType = "" } = conditions;
  if (/^=|^[^=]*[&,]/.test(parameter)) {
    throw refuse("conditions.parameter", "That is not one parameter.", "Give a name, or name=value.");
  }
  if (itemsOf(language).some((code) => !/^[a-z]{2,3}(?:[-_][a-z\d]{2,8})*$/i.test(code))) {
    throw refuse("conditions.language", `“${language}” is not a language code.`, "Give one such as fr or pt-BR.");
  }
  if (itemsOf(schemaType).some((type) => !/^\w+$/.test(type))) {
    throw refuse("conditions.schemaType", `“${schemaType}” is not a schema.org type.`, "Give one such as Product.");
  }
  for (const measure of ["Depth", "Words"] as const) {
    if ((conditions[`min${measure}`] ?? 0) <= (conditions[`max${measure}`] ?? Number.POSITIVE_INFINITY)) continue;
    throw refuse(`conditions.max${measure}`, "“At most” is less than “at least”.", "Swap them, or empty one.");
  }
  if (action === "skip" && testsContent(conditions)) {
    const message = "A page must be fetched to learn its language, type, availability or word count.";
    throw refuse("action", message, "Choose Exclude, or test only the pattern, a parameter and the depth.");
  }
  return conditions;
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
  return { ...rule, pattern, conditions: checkConditions(rule.conditions, rule.action), note: rule.note || null };
}

/** Equal for rules that do the same, whatever their notes. */
export function ruleKey({ pattern, conditions, action, changefreq, priority }: RuleFields): string {
  return `${action} ${changefreq} ${priority} ${pattern} ${describeConditions(conditions)}`;
}
