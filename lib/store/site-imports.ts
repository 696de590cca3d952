import { sql } from "./database/sql";
import { write } from "./transaction";

export interface SiteImportRecord {
  tags: string[];
  /** lib/sites knows their shape. */
  lines: unknown[];
}

export function findSiteImport(id: number): SiteImportRecord | undefined {
  const row = sql<{ tags: string; lines: string }>("SELECT tags, lines FROM SiteImport WHERE id = ?").get(id);
  return row && { tags: JSON.parse(row.tags), lines: JSON.parse(row.lines) };
}

export async function deleteSiteImportsBefore(time: number): Promise<void> {
  await write(() => sql("DELETE FROM SiteImport WHERE createdAt < ?").run(time));
}

// The rest are called inside `write`.

export function insertSiteImport({ tags, lines }: SiteImportRecord): number {
  const insert = sql("INSERT INTO SiteImport (createdAt, tags, lines) VALUES (?, ?, ?)");
  return Number(insert.run(Date.now(), JSON.stringify(tags), JSON.stringify(lines)).lastInsertRowid);
}

export function saveImportLines(id: number, lines: unknown[]): void {
  sql("UPDATE SiteImport SET lines = ? WHERE id = ?").run(JSON.stringify(lines), id);
}
