import { alike } from "./database/alike";
import { repeatUntilDone } from "./database/repeat";
import { sql } from "./database/sql";

// Values alone cannot tell Undo that somebody has made the same choice anew, nor queued work that a choice is newer
// than it. So each edit records what it decided, in the order of the activity log.

/** Call inside `write`, with the edit. */
export function recordEditsByPath(
  siteId: number,
  activityId: number,
  edits: [path: string, subjects: string[]][],
): void {
  const insert = sql(
    "INSERT OR IGNORE INTO Edit (siteId, path, activityId, subject) SELECT ?, value, ?, ? FROM json_each(?)",
  );
  for (const [paths, subjects] of alike(edits)) {
    for (const subject of subjects) insert.run(siteId, activityId, subject, paths);
  }
}

/** Call inside `write`, with the edit. Without a path, the subjects are the site's own. */
export function recordEdits(siteId: number, activityId: number, subjects: Iterable<string>, path = ""): void {
  recordEditsByPath(siteId, activityId, [[path, [...subjects]]]);
}

/** Call inside `write`: a place in the order of activities, for an edit that has no entry of its own. */
export function reserveActivityId(): number {
  const next = sql<number>("UPDATE sqlite_sequence SET seq = seq + 1 WHERE name = 'Activity' RETURNING seq");
  return next.pluck().get() ?? 0;
}

/** The subjects of later edits that have not been undone, for those of these paths that have any. */
export function editedSinceByPath(siteId: number, activityId: number, paths: string[]): Map<string, Set<string>> {
  const later = sql<{ path: string; subject: string }>(
    `SELECT Edit.path, subject FROM json_each(?) CROSS JOIN Edit LEFT JOIN Activity ON Activity.id = activityId
     WHERE Edit.siteId = ? AND Edit.path = value AND activityId > ? AND undoneAt IS NULL`,
  );
  const subjects = new Map<string, Set<string>>();
  for (const { path, subject } of later.all(JSON.stringify(paths), siteId, activityId)) {
    subjects.set(path, (subjects.get(path) ?? new Set<string>()).add(subject));
  }
  return subjects;
}

/** The subjects of later edits that have not been undone. */
export function editedSince(siteId: number, activityId: number, path = ""): Set<string> {
  return editedSinceByPath(siteId, activityId, [path]).get(path) ?? new Set();
}

/** Those older than every activity can hold nothing back. */
export function deleteObsoleteEdits(): Promise<void> {
  return repeatUntilDone(
    `DELETE FROM Edit WHERE rowid IN (
       SELECT rowid FROM Edit WHERE activityId < (SELECT coalesce(min(id), 9e18) FROM Activity) LIMIT 2000)`,
  );
}
