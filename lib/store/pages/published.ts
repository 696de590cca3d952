import { sql } from "../database/sql";

export interface PublishedPage {
  revision: number | null;
  /** It is in the live version, not only in an earlier one. */
  isLive: number;
}

/** A page as it was last published, if it ever was in a version that is still kept. */
export function lastPublished(pageId: number): PublishedPage | undefined {
  return sql<PublishedPage>(
    `SELECT e.revision, (e.toVersion IS NULL OR e.toVersion > s.liveVersion) AS isLive
     FROM Entry e JOIN Site s ON s.id = e.siteId
     WHERE e.pageId = ? AND +e.fromVersion <= s.liveVersion ORDER BY +e.fromVersion DESC LIMIT 1`,
  ).get(pageId);
}

export function isInVersion(pageId: number, version: number): boolean {
  const entry = sql(
    "SELECT 1 FROM Entry WHERE pageId = ? AND fromVersion <= @version AND (toVersion IS NULL OR toVersion > @version)",
  );
  return entry.get(pageId, { version }) !== undefined;
}
