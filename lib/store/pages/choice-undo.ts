import { packLines, unpackLines } from "../../changes/text";
import { sql } from "../database/sql";
import type { ChoiceFields } from "./choices";

/** A path, and the fields that changed as they were before and after. */
export type ChoiceChange = [path: string, before: Partial<ChoiceFields>, after: Partial<ChoiceFields>];

function pack(changes: ChoiceChange[]): Uint8Array {
  return packLines(changes.map((change) => JSON.stringify(change)));
}

/** Call inside `write`, with the choices that it describes. */
export function insertUndoBatch(activityId: number, changes: ChoiceChange[]): void {
  sql("INSERT INTO ChoiceUndo (activityId, changes) VALUES (?, ?)").run(activityId, pack(changes));
}

/** The last first. No cursor is open between them. */
export function* undoBatches(activityId: number): Generator<{ id: number; changes: ChoiceChange[] }> {
  const select = sql<{ id: number; changes: Buffer }>(
    "SELECT id, changes FROM ChoiceUndo WHERE activityId = ? AND id < ? ORDER BY id DESC LIMIT 1",
  );
  for (let row = select.get(activityId, Number.MAX_SAFE_INTEGER); row; row = select.get(activityId, row.id)) {
    yield { id: row.id, changes: unpackLines(row.changes).map((line) => JSON.parse(line) as ChoiceChange) };
  }
}

/** Call inside `write`, when a site's pages move, so that Undo still finds them. */
export function moveUndoPaths(siteId: number, newPath: (path: string) => string): void {
  const activities = sql<number>(
    "SELECT DISTINCT activityId FROM ChoiceUndo JOIN Activity ON Activity.id = activityId WHERE siteId = ?",
  );
  for (const activityId of activities.pluck().all(siteId)) {
    for (const { id, changes } of undoBatches(activityId)) {
      const moved = changes.map(([path, ...values]): ChoiceChange => [newPath(path), ...values]);
      sql("UPDATE ChoiceUndo SET changes = ? WHERE id = ?").run(pack(moved), id);
    }
  }
}

/** Call inside `write`. */
export function deleteUndoBatch(id: number): void {
  sql("DELETE FROM ChoiceUndo WHERE id = ?").run(id);
}
