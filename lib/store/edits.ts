import { repeatUntilDone } from "./database/repeat";
import { sql } from "./database/sql";

// Values alone cannot tell Undo that somebody has made the same choice anew, nor queued work that a choice is newer
// than it. So each edit records what it decided, in the order of the activity log.

/** Call inside `write`, with the edit. Without a path, the subjects are the site's own. */
export function recordEdits(siteId: number, activityId: number, subjects: Iterable<string>, path = ""): void {
  const insert = sql("INSERT OR IGNORE INTO Edit (siteId, path, activityId, subject) VALUES (?, ?, ?, ?)");
  for (const subject of subjects) insert.run(siteId, path, activityId, subject);
}

/** Call inside `write`: a place in the order of activities, for an edit that has no entry of its own. */
export function reserveActivityId(): number {
  const next = sql<number>("UPDATE sqlite_sequence SET seq = seq + 1 WHERE name = 'Activity' RETURNING seq");
  return next.pluck().get() ?? 0;
}

/** The subjects of later edits that have not been undone. */
export function editedSince(siteId: number, activityId: number, path = ""): Set<string> {
  const later = sql<string>(
    `SELECT subject FROM Edit LEFT JOIN Activity ON Activity.id = activityId
     WHERE Edit.siteId = ? AND path = ? AND activityId > ? AND undoneAt IS NULL`,
  );
  return new Set(later.pluck().all(siteId, path, activityId));
}

/** Those older than every activity can hold nothing back. */
export function deleteObsoleteEdits(): Promise<void> {
  return repeatUntilDone(
    `DELETE FROM Edit WHERE rowid IN (
       SELECT rowid FROM Edit WHERE activityId < (SELECT coalesce(min(id), 9e18) FROM Activity) LIMIT 2000)`,
  );
}
