import { editedSince, recordEdits } from "../../store/edits";
import { type ChoiceChange, insertUndoBatch } from "../../store/pages/choice-undo";
import { type ChoiceFields, readChoice, saveChoice } from "../../store/pages/choices";

/** The fields that an action decides, also those that have the value already. */
export type ChoicePatch = Partial<ChoiceFields>;

function fieldsOf(patch: ChoicePatch): (keyof ChoiceFields)[] {
  return (Object.keys(patch) as (keyof ChoiceFields)[]).filter((field) => patch[field] !== undefined);
}

function pick(from: ChoicePatch, fields: (keyof ChoiceFields)[]): ChoicePatch {
  return Object.fromEntries(fields.map((field) => [field, from[field]]));
}

/**
 * Inside `write`: patches each path's choice, keeps what Undo needs, and returns the paths that changed. What was
 * decided after the activity, while it waited for the worker, stays.
 */
export function patchChoices(
  siteId: number,
  activityId: number,
  paths: string[],
  patchFor: (path: string, choice: ChoiceFields) => ChoicePatch,
): string[] {
  const changes: ChoiceChange[] = [];
  for (const path of paths) {
    const choice = readChoice(siteId, path);
    const patch = patchFor(path, choice);
    const later = editedSince(siteId, activityId, path);
    const decided = fieldsOf(patch).filter((field) => !later.has(field));
    recordEdits(siteId, activityId, decided, path);
    const fields = decided.filter((field) => patch[field] !== choice[field]);
    if (fields.length === 0) continue;
    const after = pick(patch, fields);
    saveChoice(siteId, path, { ...choice, ...after });
    changes.push([path, pick(choice, fields), after]);
  }
  if (changes.length > 0) insertUndoBatch(activityId, changes);
  return changes.map(([path]) => path);
}

/** The part of a change that is still as its activity left it, with the values to go back to. */
function reversal(siteId: number, activityId: number, [path, before, after]: ChoiceChange): ChoicePatch {
  const choice = readChoice(siteId, path);
  const later = editedSince(siteId, activityId, path);
  // A field is back as it was, with no later edit, when a batch is restored again after a crash.
  const untouched = fieldsOf(after).filter(
    (field) => !later.has(field) && [after[field], before[field]].includes(choice[field]),
  );
  return pick(before, untouched);
}

export function isReversible(siteId: number, activityId: number, change: ChoiceChange): boolean {
  return fieldsOf(reversal(siteId, activityId, change)).length > 0;
}

/** Inside `write`: takes changes back, and returns the paths of which something was edited since, and so stays. */
export function reverseChanges(siteId: number, activityId: number, changes: ChoiceChange[]): string[] {
  return changes.flatMap((change) => {
    const [path, before] = change;
    const patch = reversal(siteId, activityId, change);
    saveChoice(siteId, path, { ...readChoice(siteId, path), ...patch });
    return fieldsOf(patch).length < fieldsOf(before).length ? path : [];
  });
}
