import { db } from "../database/prisma";
import { sql } from "../database/sql";

/** What an audit rests on. */
export interface Coverage {
  /** The last full crawl, and when it ended. */
  crawlId: number;
  at: number;
  /** URLs whose answer is known, and listed ones that gave none. */
  checked: number;
  failing: number;
  /** Why that is not the whole site. */
  gap?: string;
}

export interface AuditResults {
  coverage: Coverage;
  /** For each check that fails, how often by reason. */
  counts: Partial<Record<string, Record<string, number>>>;
  /** "retired" when an earlier crawl met the site's own sitemap, and the last did not. */
  ownSitemap: "none" | "live" | "retired";
  /** When files were last built. Until they are, nothing is known of alternates and media. */
  builtAt?: number;
  /** A crawl has followed every link, without which nothing is known of orphans. */
  complete: boolean;
}

export interface Audit extends AuditResults {
  /** What the audit took account of. It is out of date when the site's stamp differs. */
  stamp: string;
  at: number;
  /** Milliseconds. */
  took: number;
}

/** Prepared, since lists read it for each site. */
export function lastAudit(siteId: number): Audit | undefined {
  const row = sql<Pick<Audit, "stamp" | "at" | "took"> & { results: string }>(
    "SELECT stamp, at, took, results FROM Audit WHERE siteId = ?",
  ).get(siteId);
  return row && { ...(JSON.parse(row.results) as AuditResults), stamp: row.stamp, at: row.at, took: row.took };
}

export async function saveAudit(siteId: number, { stamp, at, took, ...results }: Audit): Promise<void> {
  const audit = { stamp, at, took, results: JSON.stringify(results) };
  await db().audit.upsert({ where: { siteId }, create: { siteId, ...audit }, update: audit });
}

/** Values that differ after any crawl, logged action or draft of the site. Good only for comparing. */
export function latestChangeIds(siteId: number): unknown {
  return sql(
    `SELECT (SELECT max(id) FROM Crawl WHERE siteId = :siteId AND state = 'finished'),
       (SELECT max(id) FROM Crawl WHERE siteId = :siteId AND state = 'finished' AND kind = 'full'),
       (SELECT max(id) FROM Activity WHERE siteId = :siteId),
       (SELECT json_array(id, state, lastDirtyId, createdAt) FROM Version WHERE siteId = :siteId ORDER BY number DESC LIMIT 1)`,
  )
    .raw()
    .get({ siteId });
}

/** Sites that were never audited, or not for `factor` times as long as their last audit took. */
export function siteIdsNotRecentlyAudited(factor: number): number[] {
  return sql<number>("SELECT id FROM Site LEFT JOIN Audit ON siteId = id WHERE at IS NULL OR at + took * ? <= ?")
    .pluck()
    .all(factor, Date.now());
}

export function hasFullCrawl(siteId: number, state: "running" | "finished"): boolean {
  return sql("SELECT 1 FROM Crawl WHERE siteId = ? AND kind = 'full' AND state = ?").get(siteId, state) !== undefined;
}

export function lastFullCrawlIdUpTo(siteId: number, crawlId: number): number | undefined {
  const query = sql<number | null>("SELECT max(id) FROM Crawl WHERE siteId = ? AND kind = 'full' AND id <= ?");
  return query.pluck().get(siteId, crawlId) ?? undefined;
}

export function lastBuiltAt(siteId: number): number | undefined {
  const query = sql<number | null>("SELECT max(createdAt) FROM Version WHERE siteId = ? AND state <> 'building'");
  return query.pluck().get(siteId) ?? undefined;
}
