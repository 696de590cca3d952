import type { ReportLink } from "../../generated/prisma/client";
import { sql } from "../database/sql";

export type StoredLink = ReportLink & { secret: string };

const IN_FORCE = "SELECT * FROM ReportLink WHERE secret IS NOT NULL";

export function linkOfSite(siteId: number): StoredLink | undefined {
  return sql<StoredLink>(`${IN_FORCE} AND siteId = ?`).get(siteId);
}

export function linkByHash(hash: string): StoredLink | undefined {
  return sql<StoredLink>(`${IN_FORCE} AND hash = ?`).get(hash);
}

export function sitesWithLinks(): { id: number; name: string }[] {
  return sql<{ id: number; name: string }>(
    `SELECT id, name FROM Site WHERE id IN (SELECT siteId FROM (${IN_FORCE})) ORDER BY name`,
  ).all();
}

// The rest are called inside `write`.

export function saveLink(link: StoredLink): void {
  sql(
    "INSERT OR REPLACE INTO ReportLink (siteId, hash, secret, createdAt) VALUES (@siteId, @hash, @secret, @createdAt)",
  ).run(link);
}

/** Returns whether there was one. */
export function deleteLink(siteId: number): boolean {
  return sql("DELETE FROM ReportLink WHERE siteId = ?").run(siteId).changes > 0;
}
