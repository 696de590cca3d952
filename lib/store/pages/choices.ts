import type { Spot } from "../../changes/compare";
import { alike } from "../database/alike";
import { manyRows, sql } from "../database/sql";
import { recordEditsByPath, reserveActivityId } from "../edits";

// Choices are read and written in batches that commit with their undo record, so these are prepared statements.

/** What an editor has chosen for one URL, apart from its media and ignored spots. */
export interface ChoiceFields {
  listing: "exclude" | "keep" | null;
  approved: 0 | 1;
  note: string | null;
  changefreq: string | null;
  priority: number | null;
}

const NO_CHOICE: ChoiceFields = { listing: null, approved: 0, note: null, changefreq: null, priority: null };

export function readChoice(siteId: number, path: string): ChoiceFields {
  const read = sql<ChoiceFields>(
    "SELECT listing, approved, note, changefreq, priority FROM Choice WHERE siteId = ? AND path = ?",
  );
  return read.get(siteId, path) ?? NO_CHOICE;
}

/** `readChoice` for any of these paths, from one query. */
export function readChoices(siteId: number, paths: string[]): (path: string) => ChoiceFields {
  const rows = manyRows<ChoiceFields & { path: string }>(
    `SELECT c.path, listing, approved, note, changefreq, priority
     FROM json_each(?) CROSS JOIN Choice c WHERE siteId = ? AND c.path = value`,
    JSON.stringify(paths),
    siteId,
  );
  const stored = new Map(rows.map(({ path, ...choice }) => [path, choice]));
  return (path) => stored.get(path) ?? NO_CHOICE;
}

/** Whether an editor chose to keep this page whatever the rules say. */
export function isKept(siteId: number, path: string): boolean {
  return sql("SELECT 1 FROM Choice WHERE siteId = ? AND path = ? AND listing = 'keep'").get(siteId, path) !== undefined;
}

/** A page with a Choice row is never pruned as an orphan, so a row that says nothing must go. */
function deleteIfEmpty(siteId: number, pathsJson: string): void {
  sql(
    `DELETE FROM Choice WHERE siteId = ? AND path IN (SELECT value FROM json_each(?)) AND NOT approved
       AND coalesce(listing, note, changefreq, priority, ignoredSpots, media) IS NULL`,
  ).run(siteId, pathsJson);
}

/** Call inside `write`. */
export function saveChoices(siteId: number, choices: [path: string, choice: ChoiceFields][]): void {
  const save = sql(
    `INSERT INTO Choice (siteId, path, listing, approved, note, changefreq, priority)
     SELECT ?, value, ?, ?, ?, ?, ? FROM json_each(?) WHERE true
     ON CONFLICT DO UPDATE SET listing = excluded.listing, approved = excluded.approved, note = excluded.note,
       changefreq = excluded.changefreq, priority = excluded.priority`,
  );
  for (const [paths, { listing, approved, note, changefreq, priority }] of alike(choices)) {
    save.run(siteId, listing, approved, note, changefreq, priority, paths);
    if (!approved && (listing ?? note ?? changefreq ?? priority) === null) deleteIfEmpty(siteId, paths);
  }
}

/** Call inside `write`. */
export function approvePaths(siteId: number, paths: string[]): void {
  const approve = sql(
    "INSERT INTO Choice (siteId, path, approved) VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET approved = 1",
  );
  for (const path of paths) approve.run(siteId, path);
  recordEditsByPath(
    siteId,
    reserveActivityId(),
    paths.map((path) => [path, ["approved"]]),
  );
}

/** The parts of a page whose changes an editor said are not real. */
export function ignoredSpots(siteId: number, path: string): Spot[] {
  const stored = sql<string | null>("SELECT ignoredSpots FROM Choice WHERE siteId = ? AND path = ?").pluck();
  return JSON.parse(stored.get(siteId, path) ?? "[]");
}

/** Call inside `write`. */
export function saveIgnoredSpots(siteId: number, path: string, spots: Spot[]): void {
  sql(
    `INSERT INTO Choice (siteId, path, ignoredSpots) VALUES (?, ?, ?)
     ON CONFLICT DO UPDATE SET ignoredSpots = excluded.ignoredSpots`,
  ).run(siteId, path, spots.length > 0 ? JSON.stringify(spots) : null);
  deleteIfEmpty(siteId, JSON.stringify([path]));
}
