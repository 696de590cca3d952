import { type ChoiceChange, insertUndoBatch, lastUndoBatch } from "../../store/pages/choice-undo";
import { type ChoiceFields, readChoice, saveChoice } from "../../store/pages/choices";

export type ChoicePatch = Partial<ChoiceFields>;

function fieldsOf(patch: ChoicePatch): (keyof ChoiceFields)[] {
  return (Object.keys(patch) as (keyof ChoiceFields)[]).filter((field) => patch[field] !== undefined);
}

function pick(from: ChoicePatch, fields: (keyof ChoiceFields)[]): ChoicePatch {
  return Object.fromEntries(fields.map((field) => [field, from[field]]));
}

/** Inside `write`: patches each path's choice, keeps what Undo needs, and returns the paths that changed. */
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
    const fields = fieldsOf(patch).filter((field) => patch[field] !== choice[field]);
    if (fields.length === 0) continue;
    const after = pick(patch, fields);
    saveChoice(siteId, path, { ...choice, ...after });
    changes.push([path, pick(choice, fields), after]);
  }
  if (changes.length > 0) insertUndoBatch(activityId, changes);
  return changes.map(([path]) => path);
}

/** Inside `write`: puts back the last batch that an activity changed. What has been changed again since stays. */
export function restoreLastBatch(siteId: number, activityId: number): { id: number; paths: string[] } | undefined {
  const batch = lastUndoBatch(activityId);
  if (!batch) return undefined;
  const paths = batch.changes.map(([path, before, after]) => {
    const choice = readChoice(siteId, path);
    const untouched = fieldsOf(after).filter((field) => choice[field] === after[field]);
    saveChoice(siteId, path, { ...choice, ...pick(before, untouched) });
    return path;
  });
  return { id: batch.id, paths };
}
