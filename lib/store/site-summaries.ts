import { sql } from "./database/sql";

// Small reads behind lists and schedules. They are repeated for each site, so they are prepared statements.

export function versionCreatedAt(siteId: number, number: number): number | undefined {
  return sql<number>("SELECT createdAt FROM Version WHERE siteId = ? AND number = ?").pluck().get(siteId, number);
}

/** Whether any version that is still kept, up to this one, lists a news article. */
export function hasVersionWithNews(siteId: number, upTo: number): boolean {
  const version = sql("SELECT 1 FROM Version WHERE siteId = ? AND number <= ? AND newsUntil IS NOT NULL");
  return version.get(siteId, upTo) !== undefined;
}
