// No edit destroys another. All that editors decide is seen as named values, and each step may change only its own.
import { expect } from "vitest";
import { readChoice } from "@/lib/store/pages/choices";
import { currentRules } from "@/lib/store/rules";
import { PATHS } from "./servers";

export const RULE_FIELDS = ["pattern", "action", "note"];

export function readDecisions(real) {
  const { paused, settings } = real.site();
  const rules = currentRules(real.siteId);
  const choices = PATHS.flatMap((path) =>
    ["listing", "note", "priority"].map((field) => [`${path} ${field}`, readChoice(real.siteId, path)[field]]),
  );
  const ruleFields = rules.flatMap((rule) => RULE_FIELDS.map((field) => [`rule ${rule.id} ${field}`, rule[field]]));
  const schedule = Object.entries(settings.schedule).map(([field, value]) => [`schedule ${field}`, String(value)]);
  return { paused, ...Object.fromEntries([...choices, ...ruleFields, ...schedule]) };
}

export const readOrder = (real) => currentRules(real.siteId).map(({ id }) => id);

/** The pairs of rules that have changed places. */
export function swaps(before, after) {
  const kept = before.filter((id) => after.includes(id));
  return kept.flatMap((id, at) =>
    kept
      .slice(at + 1)
      .flatMap((other) => (after.indexOf(other) < after.indexOf(id) ? [[id, other].sort().join()] : [])),
  );
}

function changedNames(before, after) {
  return Object.keys({ ...before, ...after }).filter((name) => before[name] !== after[name]);
}

/** `decided` holds what the step was meant to set, by name. */
export function checkEdit(model, { before, after, swapped }, { decided = {}, moves = false, result } = {}) {
  const changed = changedNames(before, after);
  const meant = result?.ok ? decided : {};
  expect(Object.keys(meant), "only what was meant has changed").toEqual(expect.arrayContaining(changed));
  for (const [name, value] of Object.entries(meant)) expect([name, after[name]]).toEqual([name, value]);
  expect(swapped.length, "rules changed places").toBeLessThanOrEqual(moves && result.ok ? 1 : 0);
  if (result?.ok) model.edits.push({ id: result.undoId, before, after, changed, swapped, decided: Object.keys(meant) });
}

export function checkUndo(model, { before, after, swapped }, { edit, result }) {
  const changed = changedNames(before, after);
  if (edit.undone) return expect([result.ok, changed, swapped], "a second Undo").toEqual([false, [], []]);
  const later = model.edits.slice(model.edits.indexOf(edit) + 1);
  const standing = later.filter(({ undone, isUndo }) => !undone && !isUndo).flatMap(({ decided }) => decided);
  for (const name of changed) {
    expect(edit.changed, "Undo changes only what its edit did").toContain(name);
    expect([name, before[name], after[name]]).toEqual([name, edit.after[name], edit.before[name]]);
    expect(standing, "Undo leaves a later decision").not.toContain(name);
  }
  expect(edit.swapped, "Undo moves only what its edit did").toEqual(expect.arrayContaining(swapped));

  const left = edit.changed.filter((name) => !changed.includes(name));
  if (left.length > 0 || swapped.length < edit.swapped.length) {
    expect(result.notice, "Undo says what it left alone").toContain("left alone");
    // Any later edit of the rules can make taking one back a duplicate, or change what it overrules.
    const bears = (name) => left.includes(name) || [name, left[0] ?? "rule"].every((each) => each.startsWith("rule"));
    const isTouched = later.some(
      ({ decided, swapped }) => decided.some(bears) || (swapped.length > 0 && bears("rule")),
    );
    expect(isTouched, "Undo left alone what nobody had touched").toBe(true);
  }
  edit.undone = changed.length + swapped.length > 0;
  if (edit.undone) model.edits.push({ isUndo: true, decided: changed, swapped });
}
