import type { RobotsBlock, RobotsVersion as VersionRow } from "../../generated/prisma/client";
import { sql } from "../database/sql";

export interface RobotsVersion extends Omit<VersionRow, "confirmed"> {
  confirmed: number;
}

export interface RobotsVersionSummary extends Omit<RobotsVersion, "text"> {
  number: number;
  blocked: number;
}

interface Window {
  skip: number;
  take: number;
}

/** With `before`, the latest that is older than that version. */
export function latestRobotsVersion(
  siteId: number,
  { confirmed = false, before = Number.MAX_SAFE_INTEGER } = {},
): RobotsVersion | undefined {
  return sql<RobotsVersion>(
    "SELECT * FROM RobotsVersion WHERE siteId = ? AND confirmed >= ? AND id < ? ORDER BY id DESC LIMIT 1",
  ).get(siteId, Number(confirmed), before);
}

export function findRobotsVersion(siteId: number, id: number): RobotsVersion | undefined {
  return sql<RobotsVersion>("SELECT * FROM RobotsVersion WHERE siteId = ? AND id = ?").get(siteId, id);
}

/** Newest first. */
export function listRobotsVersions(
  siteId: number,
  { skip, take }: Window,
): { rows: RobotsVersionSummary[]; total: number } {
  const total = sql<{ n: number }>("SELECT count(*) AS n FROM RobotsVersion WHERE siteId = ?").get(siteId)?.n ?? 0;
  const rows = sql<Omit<RobotsVersionSummary, "number">>(
    `SELECT id, siteId, seenAt, lastSeenAt, confirmed, (SELECT count(*) FROM RobotsBlock WHERE versionId = v.id) AS blocked
     FROM RobotsVersion v WHERE siteId = ? ORDER BY id DESC LIMIT ? OFFSET ?`,
  ).all(siteId, take, skip);
  return { rows: rows.map((row, index) => ({ ...row, number: total - skip - index })), total };
}

export function listRobotsBlocks(versionId: number, { skip, take }: Window): { rows: RobotsBlock[]; total: number } {
  const count = sql<{ n: number }>("SELECT count(*) AS n FROM RobotsBlock WHERE versionId = ?");
  const rows = sql<RobotsBlock>("SELECT * FROM RobotsBlock WHERE versionId = ? ORDER BY pageId LIMIT ? OFFSET ?");
  return { rows: rows.all(versionId, take, skip), total: count.get(versionId)?.n ?? 0 };
}

// The rest are called inside `write`.

export function insertRobotsVersion(siteId: number, text: string, at: number): RobotsVersion {
  const insert = "INSERT INTO RobotsVersion (siteId, text, seenAt, lastSeenAt) VALUES (?, ?, ?, ?) RETURNING *";
  return sql<RobotsVersion>(insert).get(siteId, text, at, at) as RobotsVersion;
}

export function markRobotsVersionSeen(id: number, at: number): void {
  sql("UPDATE RobotsVersion SET lastSeenAt = max(lastSeenAt, ?) WHERE id = ?").run(at, id);
}

export function confirmRobotsVersion(id: number): void {
  sql("UPDATE RobotsVersion SET confirmed = 1 WHERE id = ?").run(id);
}

export function insertRobotsBlock(block: RobotsBlock): void {
  sql(
    "INSERT OR IGNORE INTO RobotsBlock (versionId, pageId, path, line) VALUES (@versionId, @pageId, @path, @line)",
  ).run(block);
}
