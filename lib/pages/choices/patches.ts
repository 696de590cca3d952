import { editedSinceByPath, recordEditsByPath } from "../../store/edits";
import { type ChoiceChange, insertUndoBatch } from "../../store/pages/choice-undo";
import { type ChoiceFields, readChoices, saveChoices } from "../../store/pages/choices";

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
  const choiceAt = readChoices(siteId, paths);
  const later = editedSinceByPath(siteId, activityId, paths);
  const edits: [string, string[]][] = [];
  const changes: ChoiceChange[] = [];
  for (const path of paths) {
    const choice = choiceAt(path);
    const patch = patchFor(path, choice);
    const decided = fieldsOf(patch).filter((field) => !later.get(path)?.has(field));
    edits.push([path, decided]);
    const fields = decided.filter((field) => patch[field] !== choice[field]);
    if (fields.length > 0) changes.push([path, pick(choice, fields), pick(patch, fields)]);
  }
  recordEditsByPath(siteId, activityId, edits);
  saveChoices(
    siteId,
    changes.map(([path, , after]) => [path, { ...choiceAt(path), ...after }]),
  );
  if (changes.length > 0) insertUndoBatch(activityId, changes);
  return changes.map(([path]) => path);
}

interface Reversal {
  path: string;
  /** The choice with all put back that is still as the activity left it. */
  choice: ChoiceFields;
  /** How many fields that puts back, and how many it leaves because they were edited since. */
  restored: number;
  left: number;
}

function reversals(siteId: number, activityId: number, changes: ChoiceChange[]): Reversal[] {
  const paths = changes.map(([path]) => path);
  const choiceAt = readChoices(siteId, paths);
  const later = editedSinceByPath(siteId, activityId, paths);
  return changes.map(([path, before, after]) => {
    const choice = choiceAt(path);
    // A field is back as it was, with no later edit, when a batch is restored again after a crash.
    const untouched = fieldsOf(after).filter(
      (field) => !later.get(path)?.has(field) && [after[field], before[field]].includes(choice[field]),
    );
    const restored = untouched.length;
    return {
      path,
      choice: { ...choice, ...pick(before, untouched) },
      restored,
      left: fieldsOf(after).length - restored,
    };
  });
}

export function isAnyReversible(siteId: number, activityId: number, changes: ChoiceChange[]): boolean {
  return reversals(siteId, activityId, changes).some(({ restored }) => restored > 0);
}

/** Inside `write`: takes one batch back, and returns the paths of which something was edited since, and so stays. */
export function reverseChanges(siteId: number, activityId: number, changes: ChoiceChange[]): string[] {
  const reversed = reversals(siteId, activityId, changes);
  saveChoices(
    siteId,
    reversed.map(({ path, choice }) => [path, choice]),
  );
  return reversed.flatMap(({ path, left }) => (left > 0 ? path : []));
}
