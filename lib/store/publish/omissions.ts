import type { Omission, OmissionKind, OmissionReason } from "../../sitemaps/omissions";
import { repeatUntilDone } from "../database/repeat";
import { sql } from "../database/sql";
import { BATCH } from "./bulk";

export interface PageOmission extends Omission {
  id: number;
  pageId: number;
  path: string;
  title: string;
}

/** Call it inside `write`. */
export function addOmissions(siteId: number, pages: { entry: { pageId: number }; omitted: Omission[] }[]): void {
  const insert = sql("INSERT INTO Omission (siteId, pageId, kind, reason, url, detail) VALUES (?, ?, ?, ?, ?, ?)");
  for (const { entry, omitted } of pages) {
    for (const { kind, reason, url, detail } of omitted) insert.run(siteId, entry.pageId, kind, reason, url, detail);
  }
}

/** What the last draft or publication left out of listed pages, or found wrong with their hreflang. */
export function omissionCounts(siteId: number): { kind: OmissionKind; reason: OmissionReason; count: number }[] {
  return sql<ReturnType<typeof omissionCounts>[number]>(
    "SELECT kind, reason, count(*) AS count FROM Omission WHERE siteId = ? GROUP BY kind, reason",
  ).all(siteId);
}

export function listOmissions(
  siteId: number,
  { kind, reason, offset = 0, limit }: { kind: OmissionKind; reason?: OmissionReason; offset?: number; limit: number },
): PageOmission[] {
  return sql<PageOmission>(
    `SELECT o.id, pageId, kind, reason, url, detail, path, title FROM Omission o CROSS JOIN Page p ON p.id = o.pageId
     WHERE o.siteId = @siteId AND kind = @kind AND (@reason IS NULL OR reason = @reason)
     ORDER BY reason, o.id LIMIT @limit OFFSET @offset`,
  ).all({ siteId, kind, reason: reason ?? null, offset, limit });
}

/** What is wrong with the alternates of these pages. */
export function hreflangFaults(pageIds: number[]): (Omission & { pageId: number })[] {
  return sql<Omission & { pageId: number }>(
    `SELECT pageId, kind, reason, url, detail FROM Omission
     WHERE pageId IN (SELECT value FROM json_each(?)) AND kind = 'hreflang'`,
  ).all(JSON.stringify(pageIds));
}

export function hasOmissions(siteId: number): boolean {
  return sql("SELECT 1 FROM Omission WHERE siteId = ?").get(siteId) !== undefined;
}

/** Call it inside `write`. */
export function deletePageOmissions(pageIds: number[]): void {
  sql("DELETE FROM Omission WHERE pageId IN (SELECT value FROM json_each(?))").run(JSON.stringify(pageIds));
}

export function deleteSiteOmissions(siteId: number): Promise<void> {
  return repeatUntilDone(
    "DELETE FROM Omission WHERE id IN (SELECT id FROM Omission WHERE siteId = ? LIMIT ?)",
    siteId,
    BATCH,
  );
}
