import type { Actor } from "../../activity/record";
import type { UndoResult } from "../../activity/undo-result";
import { plural } from "../../base/words";
import type { RuleInput, StoredRule } from "../../listing/rule-fields";
import type { Site } from "../../sites/site";
import { insertActivity } from "../../store/activity";
import { editedSince, recordEdits, reserveActivityId } from "../../store/edits";
import { currentRules, replaceRules } from "../../store/rules";
import { write } from "../../store/transaction";
import { type EditResult, IN_BACKGROUND, STILL_IN_SEARCH, sentences } from "../edit-result";
import { rejudge } from "../jobs";
import { assertExportable } from "../setup/file";
import { type Approved, withApproval } from "../verdicts/preview";
import { describeResult, isDrastic } from "../verdicts/preview-words";
import { checkRule, ruleKey } from "./check";
import { ruleChanges } from "./log";
import { insertPosition, locateRule } from "./order";
import { previewRule, type RuleChange, type RulePreview } from "./preview";
import { effectOfRule, partOfRule, quotedRule, type RuleEdit, reverseRules, subjectsOf } from "./reverse";

export const RULE_ACTIVITY = "urls.rule";

/** What was done to the rule with this id, and the subjects that this decides, if not those of `undo`. */
interface Made {
  id: number;
  summary: string;
  undo: RuleEdit;
  subjects?: string[];
}

export function getRule(siteId: number, id: number): StoredRule {
  return locateRule(currentRules(siteId), id).rule;
}

async function finish(site: Site, summary: string, undoId: number, effect: RulePreview): Promise<EditResult> {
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

/**
 * Commits `edit` with its entry in the log, unless the change's preview is no longer the approved one. Where `edit`
 * changes nothing, it returns the notice that says so.
 */
function commit(
  site: Site,
  { change, actor, approval }: Approved & { change: RuleChange; actor: Actor },
  edit: (rules: StoredRule[]) => Made | string,
): Promise<EditResult> {
  const log = (): { summary: string; undoId?: number } => {
    const rules = currentRules(site.id);
    const made = edit(rules);
    if (typeof made === "string") return { summary: made };
    const { id, summary, undo, subjects = subjectsOf(undo) } = made;
    const changes = ruleChanges(id, rules, currentRules(site.id));
    const undoId = insertActivity({ siteId: site.id, actor, kind: RULE_ACTIVITY, summary, changes, undo });
    recordEdits(site.id, undoId, subjects);
    return { summary, undoId };
  };
  const run = async (effect: RulePreview): Promise<EditResult> => {
    const { summary, undoId } = await write(log);
    return undoId === undefined ? { notice: summary, tone: "info" } : finish(site, summary, undoId, effect);
  };
  return withApproval(site.id, approval, () => previewRule(site, change), run);
}

/** Adds a rule where it will apply, and judges the site's URLs again. The same rule is never added twice. */
export async function addRule(site: Site, input: RuleInput, actor: Actor, shown: Approved = {}): Promise<EditResult> {
  const rule = checkRule(site, input);
  return commit(site, { ...shown, actor, change: { kind: "add", rule } }, (rules) => {
    if (rules.some((other) => ruleKey(other) === ruleKey(rule))) {
      recordEdits(site.id, reserveActivityId(), [effectOfRule(rule)]);
      return `The rule ${quotedRule(rule)} is there already.`;
    }
    assertExportable(rules, [...rules, rule]);
    const at = insertPosition(rules, [rule]);
    const added = replaceRules(site.id, [...rules.slice(0, at), rule, ...rules.slice(at)])[at] as StoredRule;
    return { id: added.id, summary: `Added the rule ${quotedRule(rule)}.`, undo: { before: [], after: [added] } };
  });
}

export async function updateRule(
  site: Site,
  id: number,
  input: RuleInput,
  actor: Actor,
  shown: Approved = {},
): Promise<EditResult> {
  const edited = { ...checkRule(site, input), id };
  return commit(site, { ...shown, actor, change: { kind: "update", id, rule: edited } }, (rules) => {
    const { position, rule } = locateRule(rules, id);
    const undo = { before: [rule], after: [edited] };
    if (subjectsOf(undo).length === 0) return "Nothing was changed.";
    assertExportable(rules, rules.with(position, edited));
    replaceRules(site.id, rules.with(position, edited));
    return { id, summary: `Changed the rule ${quotedRule(edited)}.`, undo };
  });
}

export function deleteRule(site: Site, id: number, actor: Actor, shown: Approved = {}): Promise<EditResult> {
  return commit(site, { ...shown, actor, change: { kind: "delete", id } }, (rules) => {
    const { position, rule } = locateRule(rules, id);
    replaceRules(site.id, rules.toSpliced(position, 1));
    // Its neighbours tell Undo where it stood.
    const before = rules.slice(Math.max(0, position - 1), position + 2);
    const undo = { before, after: before.filter((other) => other !== rule) };
    return { id, summary: `Deleted the rule ${quotedRule(rule)}.`, undo };
  });
}

export function moveRule(
  site: Site,
  id: number,
  direction: "up" | "down",
  actor: Actor,
  shown: Approved = {},
): Promise<EditResult> {
  return commit(site, { ...shown, actor, change: { kind: "move", id, direction } }, (rules) => {
    const { position, rule } = locateRule(rules, id);
    const upper = direction === "up" ? position - 1 : position;
    if (upper < 0 || upper + 1 === rules.length) return `That rule is ${upper < 0 ? "first" : "last"} already.`;
    const before = rules.slice(upper, upper + 2);
    const after = before.toReversed();
    replaceRules(site.id, rules.toSpliced(upper, 2, ...after));
    const summary = `Moved the rule ${quotedRule(rule)} ${direction}.`;
    return { id, summary, undo: { before, after }, subjects: [partOfRule(rule, "place")] };
  });
}

export async function undoRule(site: Site, change: RuleEdit, activityId: number): Promise<UndoResult> {
  const result = await write(() => {
    const { rules, ...result } = reverseRules(currentRules(site.id), change, editedSince(site.id, activityId));
    replaceRules(site.id, rules);
    return result;
  });
  await rejudge(site.id);
  return result;
}
