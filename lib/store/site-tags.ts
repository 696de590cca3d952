import { sql } from "./database/sql";

/** The tags of those of these sites that have any, each site's in alphabetical order. */
export function tagsBySite(siteIds: number[]): Map<number, string[]> {
  const rows = sql<{ siteId: number; names: string }>(
    `SELECT siteId, json_group_array(name ORDER BY name) AS names FROM SiteTag
     WHERE siteId IN (SELECT value FROM json_each(?)) GROUP BY siteId`,
  ).all(JSON.stringify(siteIds));
  return new Map(rows.map(({ siteId, names }) => [siteId, JSON.parse(names)]));
}

/** Call inside `write`. */
export function replaceTags(siteId: number, names: string[]): void {
  sql("DELETE FROM SiteTag WHERE siteId = ?").run(siteId);
  sql("INSERT INTO SiteTag (siteId, name) SELECT ?, value FROM json_each(?)").run(siteId, JSON.stringify(names));
}
