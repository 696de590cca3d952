import * as z from "zod";
import { LIMITS } from "../base/limits";
import { ruleConditions } from "./conditions";
import { hints } from "./hints";

export const ruleInput = z.object({
  pattern: z.string().trim().min(1, "Type a pattern, such as /tag/*.").max(LIMITS.urlLength),
  conditions: ruleConditions.default({}),
  action: z.enum(["exclude", "include", "skip", "hint"]),
  changefreq: hints.shape.changefreq.default(null),
  priority: hints.shape.priority.default(null),
  note: hints.shape.note.default(null),
});
export type RuleInput = z.input<typeof ruleInput>;
export type RuleFields = z.output<typeof ruleInput>;

export const storedRule = ruleInput.extend({ id: z.int(), pattern: z.string() });
export type StoredRule = z.output<typeof storedRule>;

/** A rule to be stored. It has an id if it takes the place of a stored one. */
export type NewRule = RuleFields & { id?: number };
