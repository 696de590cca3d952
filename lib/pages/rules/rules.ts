import * as z from "zod";
import { type Actor, recordActivity } from "../../activity/record";
import { AppError } from "../../base/errors";
import { plural } from "../../base/words";
import { withConditions } from "../../listing/conditions";
import { type RuleFields, type RuleInput, type StoredRule, storedRule } from "../../listing/rule-fields";
import type { Site } from "../../sites/site";
import { editRule, listRules } from "../../store/rules";
import { displayPattern } from "../../urls/patterns";
import { type EditResult, IN_BACKGROUND, STILL_IN_SEARCH, sentences } from "../edit-result";
import { rejudge } from "../jobs";
import { assertExportable } from "../setup/file";
import { type Approved, withApproval } from "../verdicts/preview";
import { describeResult, isDrastic } from "../verdicts/preview-words";
import { checkRule, ruleKey } from "./check";
import { ruleChanges } from "./log";
import { insertPosition } from "./order";
import { previewRule, type RuleChange, type RulePreview } from "./preview";

export const RULE_ACTIVITY = "urls.rule";
/** A rule and its position before an edit. `before` is absent if the edit added it. Undo touches no other rule. */
export const ruleUndo = z.object({ id: z.int(), position: z.int(), before: storedRule.optional() });
type RuleUndo = z.infer<typeof ruleUndo>;

function locateRule(rules: StoredRule[], id: number): Required<RuleUndo> {
  const position = rules.findIndex((rule) => rule.id === id);
  const before = rules[position];
  if (before) return { id, position, before };
  throw new AppError("no-such-rule", { message: "That rule is no longer here.", remedy: "Reload the screen." });
}

function named({ pattern, conditions }: RuleFields): string {
  return `“${withConditions(displayPattern(pattern), conditions)}”`;
}

/** Runs `edit` with the change's preview, unless that is no longer the approved one. */
function previewed(
  site: Site,
  change: RuleChange,
  { approval }: Approved,
  edit: (effect: RulePreview) => Promise<EditResult>,
): Promise<EditResult> {
  return withApproval(site.id, approval, () => previewRule(site, change), edit);
}

async function finish(
  site: Site,
  actor: Actor,
  summary: string,
  undo: RuleUndo,
  effect: RulePreview,
): Promise<EditResult> {
  const changes = ruleChanges(undo, await listRules(site.id));
  const undoId = await recordActivity({ siteId: site.id, actor, kind: RULE_ACTIVITY, summary, changes, undo });
  const queued = (await rejudge(site.id)) === "queued";
  const matches = effect.kind === "add" || effect.kind === "update";
  const notice = sentences(
    summary,
    matches && `It matches ${plural(effect.matches, "URL")}.`,
    describeResult(effect),
    effect.leaves > 0 && STILL_IN_SEARCH,
    queued && IN_BACKGROUND,
  );
  return { notice, tone: isDrastic(effect) ? "warning" : "success", undoId };
}

/** Adds a rule where it will apply, and judges the site's URLs again. The same rule is never added twice. */
export async function addRule(site: Site, input: RuleInput, actor: Actor, shown: Approved = {}): Promise<EditResult> {
  const rule = checkRule(site, input);
  return previewed(site, { kind: "add", rule }, shown, async (effect) => {
    const { id, position } = await editRule(site.id, (rules) => {
      if (rules.some((other) => ruleKey(other) === ruleKey(rule))) return { position: 0 };
      assertExportable(rules, [...rules, rule]);
      return { position: insertPosition(rules, [rule]), rule };
    });
    if (id === undefined) return { notice: `The rule ${named(rule)} is there already.`, tone: "info" };
    return finish(site, actor, `Added the rule ${named(rule)}.`, { id, position }, effect);
  });
}

export async function updateRule(
  site: Site,
  id: number,
  input: RuleInput,
  actor: Actor,
  shown: Approved = {},
): Promise<EditResult> {
  const rule = checkRule(site, input);
  return previewed(site, { kind: "update", id, rule }, shown, async (effect) => {
    const { was } = await editRule(site.id, (rules) => {
      const was = locateRule(rules, id);
      assertExportable(rules, rules.with(was.position, { ...rule, id }));
      return { id, position: was.position, rule, was };
    });
    return finish(site, actor, `Changed the rule ${named(rule)}.`, was, effect);
  });
}

export async function deleteRule(site: Site, id: number, actor: Actor, shown: Approved = {}): Promise<EditResult> {
  return previewed(site, { kind: "delete", id }, shown, async (effect) => {
    const was = await editRule(site.id, (rules) => locateRule(rules, id));
    return finish(site, actor, `Deleted the rule ${named(was.before)}.`, was, effect);
  });
}

export async function moveRule(
  site: Site,
  id: number,
  direction: "up" | "down",
  actor: Actor,
  shown: Approved = {},
): Promise<EditResult> {
  return previewed(site, { kind: "move", id, direction }, shown, async (effect) => {
    const { was } = await editRule(site.id, (rules) => {
      const was = locateRule(rules, id);
      return { id, position: Math.max(0, was.position + (direction === "up" ? -1 : 1)), rule: was.before, was };
    });
    return finish(site, actor, `Moved the rule ${named(was.before)} ${direction}.`, was, effect);
  });
}

export async function undoRule(site: Site, { id, position, before }: RuleUndo): Promise<void> {
  await editRule(site.id, () => ({ id, position, rule: before }));
  await rejudge(site.id);
}
