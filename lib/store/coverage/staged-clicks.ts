import { purge } from "../database/purge";
import { sql } from "../database/sql";

export interface UrlClicks {
  path: string;
  url: string;
  clicks: number;
  impressions: number;
}

/** One step of replacing a site's clicks. */
export interface ClicksStep {
  /** The path to go on from. Missing after the last step. */
  cursor?: string;
  /** The pages whose verdict may change, because they have gained their first click or lost their last. */
  toJudge: string[];
}

const BATCH = 1000;

export function clearStagedClicks(siteId: number): Promise<void> {
  return purge("StagedClicks", "siteId", siteId);
}

// The rest are called inside `write`.

/** Addresses that are one page, such as its http and https forms, are added up. The first that arrives names it. */
export function stageClicks(siteId: number, rows: UrlClicks[]): void {
  const insert = sql(
    `INSERT INTO StagedClicks (siteId, path, url, clicks, impressions) VALUES (?, ?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET clicks = clicks + excluded.clicks, impressions = impressions + excluded.impressions`,
  );
  for (const { path, url, clicks, impressions } of rows) insert.run(siteId, path, url, clicks, impressions);
}

/** The next paths after `after` in a table, as a condition on `u` and its values. */
function nextRange(table: string, siteId: number, after: string): { where: string; values: object; cursor?: string } {
  const cursor = sql<string>(
    `SELECT path FROM ${table} WHERE siteId = ? AND path > ? ORDER BY path LIMIT 1 OFFSET ${BATCH}`,
  )
    .pluck()
    .get(siteId, after);
  // Stored paths are printable ASCII, so none sorts after this.
  const values = { siteId, after, last: cursor ?? "\x7f" };
  return { where: "u.siteId = @siteId AND u.path > @after AND u.path <= @last", values, cursor };
}

/** Gives the next staged URLs their new figures. */
export function applyStagedClicks(siteId: number, after: string): ClicksStep {
  const { where, values, cursor } = nextRange("StagedClicks", siteId, after);
  const toJudge = sql<string>(
    `SELECT u.path FROM StagedClicks u CROSS JOIN Page p ON p.siteId = u.siteId AND p.path = u.path
       LEFT JOIN UrlCoverage old ON old.siteId = u.siteId AND old.path = u.path
     WHERE ${where} AND (u.clicks > 0) <> (coalesce(old.clicks, 0) > 0) AND (u.clicks > 0) <> (p.verdict = 'listed')`,
  )
    .pluck()
    .all(values);
  sql(
    `INSERT INTO UrlCoverage (siteId, path, url, clicks, impressions)
     SELECT siteId, path, url, clicks, impressions FROM StagedClicks u WHERE ${where}
     ON CONFLICT DO UPDATE SET url = excluded.url, clicks = excluded.clicks, impressions = excluded.impressions`,
  ).run(values);
  return { cursor, toJudge };
}

/** Takes the figures from the next URLs that were not staged, and deletes the rows that then hold nothing. */
export function clearUnstagedClicks(siteId: number, after: string): ClicksStep {
  const { where, values, cursor } = nextRange("UrlCoverage", siteId, after);
  const unstaged = `${where} AND NOT EXISTS (SELECT 1 FROM StagedClicks s WHERE s.siteId = u.siteId AND s.path = u.path)`;
  const toJudge = sql<string>(`SELECT path FROM UrlCoverage u WHERE ${unstaged} AND +clicks > 0 AND verdict = 'listed'`)
    .pluck()
    .all(values);
  sql(`DELETE FROM UrlCoverage AS u WHERE ${unstaged} AND +askedAt IS NULL AND +state IS NULL`).run(values);
  sql(`UPDATE UrlCoverage AS u SET clicks = 0, impressions = 0, url = NULL WHERE ${unstaged} AND url IS NOT NULL`).run(
    values,
  );
  return { cursor, toJudge };
}
