import { LIMITS } from "../../base/limits";
import { measureChangefreq } from "../../changes/changefreq";
import type { Spot } from "../../changes/compare";
import { sql } from "../../store/database/sql";

/** Inside `write`: drops all but a page's latest events. */
export function pruneHistory(pageId: number): void {
  sql(
    `DELETE FROM Change WHERE id IN (
       SELECT id FROM Change WHERE pageId = ? ORDER BY id DESC LIMIT -1 OFFSET ${LIMITS.changesPerPage})`,
  ).run(pageId);
}

export function measuredChangefreq(pageId: number): string | null {
  const times = sql<number>("SELECT at FROM Change WHERE pageId = ? AND kind = 'changed' AND NOT dismissed").pluck();
  return measureChangefreq(times.all(pageId));
}

export function ignoredSpots(siteId: number, path: string): Spot[] {
  const stored = sql<string | null>("SELECT ignoredSpots FROM Choice WHERE siteId = ? AND path = ?").pluck();
  return JSON.parse(stored.get(siteId, path) ?? "[]");
}

/** Inside `write`. */
export function storeIgnoredSpots(siteId: number, path: string, spots: Spot[]): void {
  sql(
    `INSERT INTO Choice (siteId, path, ignoredSpots) VALUES (?, ?, ?)
     ON CONFLICT DO UPDATE SET ignoredSpots = excluded.ignoredSpots`,
  ).run(siteId, path, spots.length > 0 ? JSON.stringify(spots) : null);
  // An empty choice would keep a page that nothing links to from ever being forgotten.
  sql(
    `DELETE FROM Choice WHERE siteId = ? AND path = ? AND NOT approved
       AND coalesce(listing, note, changefreq, priority, ignoredSpots, media) IS NULL`,
  ).run(siteId, path);
}
