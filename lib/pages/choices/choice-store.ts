import { packLines, unpackLines } from "../../changes/text";
import { sql } from "../../store/database/sql";

/** The parts of a Choice that are edited here, as they are stored. */
export interface ChoiceFields {
  listing: "exclude" | "keep" | null;
  approved: 0 | 1;
  note: string | null;
  changefreq: string | null;
  priority: number | null;
}

export type ChoicePatch = Partial<ChoiceFields>;

/** A path, and the fields that changed as they were before and after. */
type ChoiceChange = [path: string, before: ChoicePatch, after: ChoicePatch];

const NO_CHOICE: ChoiceFields = { listing: null, approved: 0, note: null, changefreq: null, priority: null };

export function readChoice(siteId: number, path: string): ChoiceFields {
  const read = sql<ChoiceFields>(
    "SELECT listing, approved, note, changefreq, priority FROM Choice WHERE siteId = ? AND path = ?",
  );
  return read.get(siteId, path) ?? NO_CHOICE;
}

function storeChoice(siteId: number, path: string, choice: ChoiceFields): void {
  const { listing, approved, note, changefreq, priority } = choice;
  sql(
    `INSERT INTO Choice (siteId, path, listing, approved, note, changefreq, priority) VALUES (?, ?, ?, ?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET listing = excluded.listing, approved = excluded.approved, note = excluded.note,
       changefreq = excluded.changefreq, priority = excluded.priority`,
  ).run(siteId, path, listing, approved, note, changefreq, priority);
  // An empty choice would keep a page that nothing links to from ever being forgotten.
  if (!approved && (listing ?? note ?? changefreq ?? priority) === null) {
    sql("DELETE FROM Choice WHERE siteId = ? AND path = ? AND ignoredSpots IS NULL AND media IS NULL").run(
      siteId,
      path,
    );
  }
}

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
    storeChoice(siteId, path, { ...choice, ...after });
    changes.push([path, pick(choice, fields), after]);
  }
  if (changes.length > 0) {
    const packed = packLines(changes.map((change) => JSON.stringify(change)));
    sql("INSERT INTO ChoiceUndo (activityId, changes) VALUES (?, ?)").run(activityId, packed);
  }
  return changes.map(([path]) => path);
}

/** Inside `write`: puts back the last batch that an activity changed. What has been changed again since stays. */
export function restoreLastBatch(siteId: number, activityId: number): { id: number; paths: string[] } | undefined {
  const batch = sql<{ id: number; changes: Buffer }>(
    "SELECT id, changes FROM ChoiceUndo WHERE activityId = ? ORDER BY id DESC LIMIT 1",
  ).get(activityId);
  if (!batch) return undefined;
  const paths = unpackLines(batch.changes).map((line) => {
    const [path, before, after] = JSON.parse(line) as ChoiceChange;
    const choice = readChoice(siteId, path);
    const untouched = fieldsOf(after).filter((field) => choice[field] === after[field]);
    storeChoice(siteId, path, { ...choice, ...pick(before, untouched) });
    return path;
  });
  return { id: batch.id, paths };
}
