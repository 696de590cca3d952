import * as z from "zod";
import type { Actor } from "../../activity/record";
import { AppError } from "../../base/errors";
import { ruleInput } from "../../listing/rule-fields";
import type { Site } from "../../sites/site";
import type { EditResult } from "../edit-result";
import { checkRule } from "./check";
import type { RuleChange } from "./preview";
import { addRule, deleteRule, moveRule } from "./rules";

/** A change that one button asks for. It is flat, so that a preview's address can hold it. */
export const ruleRequest = z.object({
  change: z.enum(["up", "down", "delete", "exclude"]).default("exclude"),
  id: z.int().optional(),
  /** For "exclude", which adds a rule. */
  pattern: ruleInput.shape.pattern.optional(),
});
export type RuleRequest = z.output<typeof ruleRequest>;

export function ruleChangeOf(site: Site, { change, id = 0, pattern = "" }: RuleRequest): RuleChange {
  if (change === "exclude" && pattern === "")
    throw new AppError("bad-rule", { message: "No pattern was given.", remedy: "Add the rule on the Rules screen." });
  if (change === "exclude") return { kind: "add", rule: checkRule(site, { pattern, action: "exclude" }) };
  return change === "delete" ? { kind: "delete", id } : { kind: "move", id, direction: change };
}

export function applyRuleRequest(
  site: Site,
  request: RuleRequest,
  actor: Actor,
  approval: string,
): Promise<EditResult> {
  const { change, id = 0, pattern = "" } = request;
  if (change === "exclude") return addRule(site, { pattern, action: "exclude" }, actor, { approval });
  return change === "delete"
    ? deleteRule(site, id, actor, { approval })
    : moveRule(site, id, change, actor, { approval });
}
