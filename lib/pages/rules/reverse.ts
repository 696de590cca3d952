// Takes a change to the rules back around whatever has been done to them since.
import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import type { UndoResult } from "../../activity/undo-result";
import { isAppError } from "../../base/errors";
import { withConditions } from "../../listing/conditions";
import { type RuleFields, ruleInput, type StoredRule, storedRule } from "../../listing/rule-fields";
import { displayPattern } from "../../urls/patterns";
import { checkConditions, checkSetsSomething, ruleKey } from "./check";
import { insertPosition } from "./order";

/** A run of neighbouring rules, or all of them, before and after an edit. */
export const ruleEdit = z.object({ before: z.array(storedRule), after: z.array(storedRule) });
export type RuleEdit = z.infer<typeof ruleEdit>;

const FIELDS = ruleInput.keyof().options;
type Part = keyof RuleFields | "place";
const PARTS: Part[] = [...FIELDS, "place"];

export const partOfRule = ({ id }: StoredRule, part: Part): string => `rule ${id} ${part}`;
/** The subject of deciding that the site has, or has not, a rule that does this. */
export const effectOfRule = (rule: RuleFields): string => `rule ${ruleKey(rule)}`;

export function quotedRule({ pattern, conditions }: RuleFields): string {
  return `“${withConditions(displayPattern(pattern), conditions)}”`;
}

function byId(rules: StoredRule[]): Map<number, StoredRule> {
  return new Map(rules.map((rule) => [rule.id, rule]));
}

function differences(one: RuleFields, other: RuleFields): (keyof RuleFields)[] {
  return FIELDS.filter((field) => !isDeepStrictEqual(one[field], other[field]));
}

/** The rules that are on both sides and changed places, in their order before and after. */
function displaced({ before, after }: RuleEdit): RuleEdit {
  const [was, now] = [byId(before), byId(after)];
  const [from, to] = [before.filter(({ id }) => now.has(id)), after.filter(({ id }) => was.has(id))];
  const moved = (_: StoredRule, index: number): boolean => from[index]?.id !== to[index]?.id;
  return { before: from.filter(moved), after: to.filter(moved) };
}

/** What a change decides, for `recordEdits`. */
export function subjectsOf(change: RuleEdit): string[] {
  const [was, now] = [byId(change.before), byId(change.after)];
  const whole = (rule: StoredRule): string[] => [effectOfRule(rule), ...PARTS.map((part) => partOfRule(rule, part))];
  return [
    ...change.before.filter(({ id }) => !now.has(id)).flatMap(whole),
    ...change.after.flatMap((rule) => {
      const old = was.get(rule.id);
      return old ? differences(old, rule).map((field) => partOfRule(rule, field)) : whole(rule);
    }),
    ...displaced(change).after.map((rule) => partOfRule(rule, "place")),
  ];
}

function makesSense(rule: RuleFields): boolean {
  try {
    checkSetsSomething(rule);
    checkConditions(rule.conditions, rule.action);
    return true;
  } catch (error) {
    if (isAppError(error)) return false;
    throw error;
  }
}

class Reversal {
  restored = false;
  readonly leftAlone: string[] = [];

  constructor(
    public rules: StoredRule[],
    private readonly change: RuleEdit,
    private readonly later: ReadonlySet<string>,
  ) {}

  private isEdited(rule: StoredRule, parts = PARTS): boolean {
    return parts.some((part) => this.later.has(partOfRule(rule, part)));
  }

  private leave(rule: RuleFields): void {
    this.leftAlone.push(`the rule ${quotedRule(rule)}`);
  }

  removeAdded(): void {
    const [was, current] = [byId(this.change.before), byId(this.rules)];
    for (const added of this.change.after.filter(({ id }) => !was.has(id))) {
      const rule = current.get(added.id);
      if (
        rule &&
        differences(rule, added).length === 0 &&
        !this.isEdited(rule) &&
        !this.later.has(effectOfRule(rule))
      ) {
        this.restored = current.delete(rule.id);
      } else this.leave(rule ?? added);
    }
    this.rules = [...current.values()];
  }

  revertFields(): void {
    const [made, current] = [byId(this.change.after), byId(this.rules)];
    for (const before of this.change.before) {
      const after = made.get(before.id);
      const changed = after ? differences(before, after) : [];
      if (!after || changed.length === 0) continue;
      const rule = current.get(before.id);
      const fields = changed.filter(
        (field) => rule && isDeepStrictEqual(rule[field], after[field]) && !this.isEdited(rule, [field]),
      );
      const reverted = { ...(rule ?? after), ...Object.fromEntries(fields.map((field) => [field, before[field]])) };
      const fits = rule !== undefined && fields.length > 0 && this.mayBecome(rule, reverted);
      if (fits) current.set(rule.id, reverted);
      if (!fits || fields.length < changed.length) this.leave(rule ?? after);
      this.restored ||= fits;
    }
    this.rules = [...current.values()];
  }

  private mayBecome(rule: StoredRule, reverted: StoredRule): boolean {
    const key = ruleKey(reverted);
    if (key === ruleKey(rule)) return true;
    const isDuplicate = this.rules.some((other) => other.pattern === reverted.pattern && ruleKey(other) === key);
    return !isDuplicate && !this.later.has(effectOfRule(rule)) && makesSense(reverted);
  }

  /** Only if no rule has been put among them since, as the swap would change what that one overrules. */
  revertOrder(): void {
    const { before, after } = displaced(this.change);
    if (after.length === 0) return;
    const [moved, current] = [byId(after), byId(this.rules)];
    const places = this.rules.flatMap(({ id }, index) => (moved.has(id) ? index : []));
    const isAsLeft = after.every(({ id }, index) => this.rules[places[index] ?? -1]?.id === id);
    const span = this.rules.slice(places[0], (places.at(-1) ?? 0) + 1);
    if (!isAsLeft || span.some((rule) => this.isEdited(rule, ["place"]))) {
      this.leftAlone.push("the order of the rules");
      return;
    }
    for (const [index, { id }] of before.entries()) this.rules[places[index] as number] = current.get(id) as StoredRule;
    this.restored = true;
  }

  /** Each goes back beside its old neighbour, but below any rule edited since that it would overrule entirely. */
  restoreRemoved(): void {
    const stayed = byId(this.change.after);
    const places = new Map(this.rules.map(({ id }, index) => [id, index]));
    const keys = new Set(this.rules.map(ruleKey));
    const edited = this.rules.filter((rule) => this.isEdited(rule));
    const inserted = Array.from({ length: this.rules.length + 1 }, (): StoredRule[] => []);
    let next = this.change.before.map(({ id }) => places.get(id)).find((place) => place !== undefined) ?? 0;
    for (const rule of this.change.before) {
      if (places.has(rule.id)) next = (places.get(rule.id) as number) + 1;
      if (stayed.has(rule.id)) continue;
      if (places.has(rule.id) || keys.has(ruleKey(rule)) || this.later.has(effectOfRule(rule))) {
        this.leave(rule);
        continue;
      }
      const overruled = edited.findLast((other) => insertPosition([rule], [other]) === 0);
      inserted[Math.max(next, overruled ? (places.get(overruled.id) as number) + 1 : 0)]?.push(rule);
      this.restored = true;
    }
    this.rules = inserted.flatMap((restored, index) => [...restored, ...this.rules.slice(index, index + 1)]);
  }
}

/** The `current` rules without a change. `later` holds the subjects that have been edited since it. */
export function reverseRules(
  current: StoredRule[],
  change: RuleEdit,
  later: ReadonlySet<string>,
): UndoResult & { rules: StoredRule[] } {
  const reversal = new Reversal(current, change, later);
  reversal.removeAdded();
  reversal.revertFields();
  reversal.revertOrder();
  reversal.restoreRemoved();
  const { rules, restored, leftAlone } = reversal;
  return { rules, restored, leftAlone };
}
