import { packLines, unpackLines } from "../../changes/text";
import { sql } from "../database/sql";
import type { ChoiceFields } from "./choices";

/** A path, and the fields that changed as they were before and after. */
export type ChoiceChange = [path: string, before: Partial<ChoiceFields>, after: Partial<ChoiceFields>];

/** Call inside `write`, with the choices that it describes. */
export function insertUndoBatch(activityId: number, changes: ChoiceChange[]): void {
  const packed = packLines(changes.map((change) => JSON.stringify(change)));
  sql("INSERT INTO ChoiceUndo (activityId, changes) VALUES (?, ?)").run(activityId, packed);
}

export function lastUndoBatch(activityId: number): { id: number; changes: ChoiceChange[] } | undefined {
  const batch = sql<{ id: number; changes: Buffer }>(
    "SELECT id, changes FROM ChoiceUndo WHERE activityId = ? ORDER BY id DESC LIMIT 1",
  ).get(activityId);
  return batch && { id: batch.id, changes: unpackLines(batch.changes).map((line) => JSON.parse(line) as ChoiceChange) };
}

/** Call inside `write`. */
export function deleteUndoBatch(id: number): void {
  sql("DELETE FROM ChoiceUndo WHERE id = ?").run(id);
}
