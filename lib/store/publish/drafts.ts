import { repeatUntilDone } from "../database/repeat";
import { sql } from "../database/sql";
import { write } from "../transaction";
import { BATCH } from "./bulk";
import { liveNumber, type Version } from "./versions";

/** Starts a version that no reader sees until `saveDraftVersion`, and returns its id. Call it inside `write`. */
export function insertDraftVersion(draft: Pick<Version, "siteId" | "number" | "createdAt" | "layout">): number {
  const insert = sql(
    "INSERT INTO Version (siteId, number, createdAt, layout, lastDirtyId, complete) VALUES (?, ?, ?, ?, 0, 0)",
  );
  return Number(insert.run(draft.siteId, draft.number, draft.createdAt, JSON.stringify(draft.layout)).lastInsertRowid);
}

/** How far a version has read the site's changes, and what the guard remembers with it. */
type Progress = Pick<Version, "lastDirtyId" | "complete" | "peaks">;

/** Marks a draft as finished. Call it inside `write`. */
export function saveDraftVersion(
  draft: Progress & Pick<Version, "id" | "count" | "difference" | "holds" | "pagesChangedIn" | "newsUntil">,
): void {
  sql(
    `UPDATE Version SET state = 'draft', count = ?, difference = ?, holds = ?, lastDirtyId = ?, complete = ?,
       pagesChangedIn = ?, newsUntil = ?, peaks = ? WHERE id = ?`,
  ).run(
    draft.count,
    JSON.stringify(draft.difference),
    JSON.stringify(draft.holds),
    draft.lastDirtyId,
    Number(draft.complete),
    draft.pagesChangedIn,
    draft.newsUntil,
    JSON.stringify(draft.peaks),
    draft.id,
  );
}

/** Makes a finished draft the site's live version. Call it inside `write`. */
export function setLiveVersion(
  { id, siteId, number }: Pick<Version, "id" | "siteId" | "number">,
  { cause, restoredFrom, actorName }: Pick<Version, "cause" | "restoredFrom" | "actorName">,
): void {
  sql(
    "UPDATE Version SET state = 'published', cause = ?, restoredFrom = ?, actorName = ?, createdAt = ? WHERE id = ?",
  ).run(cause, restoredFrom, actorName, Date.now(), id);
  sql("UPDATE Site SET liveVersion = ? WHERE id = ?").run(number, siteId);
}

/** Call it inside `write`. */
export function updateVersionProgress(versionId: number, progress: Progress & Pick<Version, "layout">): void {
  sql("UPDATE Version SET layout = ?, lastDirtyId = ?, complete = ?, peaks = ? WHERE id = ?").run(
    JSON.stringify(progress.layout),
    progress.lastDirtyId,
    Number(progress.complete),
    JSON.stringify(progress.peaks),
    versionId,
  );
}

/** Undoes a finished or half-made draft. Its Version row goes last, so that an interrupted call is finished by the next. */
export async function discardDraft(siteId: number): Promise<void> {
  const live = liveNumber(siteId);
  if (!sql("SELECT 1 FROM Version WHERE siteId = ? AND number > ?").get(siteId, live)) return;
  await write(() => sql("UPDATE Version SET state = 'building' WHERE siteId = ? AND number > ?").run(siteId, live));
  const rows = (column: string): string =>
    `id IN (SELECT id FROM Entry WHERE siteId = ? AND ${column} > ? LIMIT ${BATCH})`;
  await repeatUntilDone(`DELETE FROM Entry WHERE ${rows("fromVersion")}`, siteId, live);
  await repeatUntilDone(`UPDATE Entry SET toVersion = NULL, reason = NULL WHERE ${rows("toVersion")}`, siteId, live);
  await write(() => sql("DELETE FROM Version WHERE siteId = ? AND number > ?").run(siteId, live));
}
