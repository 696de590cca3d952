import * as z from "zod";
import { type Actor, recordActivity } from "../../activity/record";
import { AppError } from "../../base/errors";
import { formatCount, plural } from "../../base/words";
import type { Site } from "../../sites/site";
import { write } from "../../store/transaction";
import { displayPath } from "../../urls/identity";
import { type Done, IN_BACKGROUND, STILL_IN_SEARCH, sentences } from "../choices/outcome";
import { rejudge } from "../jobs";
import { checkRule, isSameRule, placeFor } from "./check";
import { previewRule, type RulePreview } from "./matches";
import { listRules, type RuleFields, type RuleInput, type StoredRule, storedRule, storeRules } from "./rule-store";

export const RULE_ACTIVITY = "urls.rule";
/** One rule as it was, and where; with no `before`, it did not exist. Other rules are left as they are by then. */
export const ruleUndo = z.object({ id: z.int(), position: z.int(), before: storedRule.optional() });
type RuleUndo = z.infer<typeof ruleUndo>;

function locateRule(rules: StoredRule[], id: number): Required<RuleUndo> {
  const position = rules.findIndex((rule) => rule.id === id);
  const before = rules[position];
  if (before) return { id, position, before };
  throw new AppError("no-such-rule", { message: "That rule is no longer here.", remedy: "Reload the screen." });
}

function named({ pattern }: RuleFields): string {
  return `“${displayPath(pattern)}”`;
}

function effectOf({ matches, removes, listed, drastic }: RulePreview): string {
  const takesOut = drastic
    ? `That takes ${formatCount(removes)} of the ${plural(listed, "listed URL")} out of the sitemap, a third or more. If you did not mean that, undo it.`
    : `That takes ${formatCount(removes)} out of the sitemap.`;
  return sentences(`It matches ${plural(matches, "URL")}.`, removes > 0 && sentences(takesOut, STILL_IN_SEARCH));
}

async function finish(site: Site, actor: Actor, summary: string, undo: RuleUndo, effect?: RulePreview): Promise<Done> {
  const undoId = await recordActivity({ siteId: site.id, actor, kind: RULE_ACTIVITY, summary, undo });
  const queued = (await rejudge(site.id)) === "queued";
  const notice = sentences(summary, effect && effectOf(effect), queued && IN_BACKGROUND);
  return { notice, tone: effect?.drastic ? "warning" : "success", undoId };
}

/** Adds a rule where it will apply, and judges the site's URLs again. The same rule is never added twice. */
export async function addRule(site: Site, input: RuleInput, actor: Actor): Promise<Done> {
  const rule = checkRule(site, input);
  const effect = await previewRule(site, rule);
  const added = await write(() => {
    const rules: (RuleFields & { id?: number })[] = listRules(site.id);
    if (rules.some((other) => isSameRule(rule, other))) return undefined;
    const position = placeFor(rules, rule);
    return { id: storeRules(site.id, rules.toSpliced(position, 0, rule))[position] ?? 0, position };
  });
  if (!added) return { notice: `The rule ${named(rule)} is there already.`, tone: "info" };
  return finish(site, actor, `Added the rule ${named(rule)}.`, added, effect);
}

export async function updateRule(site: Site, id: number, input: RuleInput, actor: Actor): Promise<Done> {
  const rule = checkRule(site, input);
  const effect = await previewRule(site, rule, id);
  const was = await rearrange(site, id, (rules, position) => rules.with(position, { ...rule, id }));
  return finish(site, actor, `Changed the rule ${named(rule)}.`, was, effect);
}

export async function deleteRule(site: Site, id: number, actor: Actor): Promise<Done> {
  const was = await rearrange(site, id, (rules, position) => rules.toSpliced(position, 1));
  return finish(site, actor, `Deleted the rule ${named(was.before)}.`, was);
}

export async function moveRule(site: Site, id: number, direction: "up" | "down", actor: Actor): Promise<Done> {
  const was = await rearrange(site, id, (rules, position) => {
    const moved = rules.splice(position, 1);
    return rules.toSpliced(Math.max(0, position + (direction === "up" ? -1 : 1)), 0, ...moved);
  });
  return finish(site, actor, `Moved the rule ${named(was.before)} ${direction}.`, was);
}

function rearrange(
  site: Site,
  id: number,
  change: (rules: StoredRule[], position: number) => StoredRule[],
): Promise<Required<RuleUndo>> {
  return write(() => {
    const rules = listRules(site.id);
    const was = locateRule(rules, id);
    storeRules(site.id, change(rules, was.position));
    return was;
  });
}

export async function undoRule(site: Site, { id, position, before }: RuleUndo): Promise<void> {
  await write(() => {
    const others = listRules(site.id).filter((rule) => rule.id !== id);
    storeRules(site.id, before ? others.toSpliced(position, 0, before) : others);
  });
  await rejudge(site.id);
}
