import { sql } from "../database/sql";

/** Whether an editor chose to keep this page whatever the rules say. */
export function isKept(siteId: number, path: string): boolean {
  return sql("SELECT 1 FROM Choice WHERE siteId = ? AND path = ? AND listing = 'keep'").get(siteId, path) !== undefined;
}
