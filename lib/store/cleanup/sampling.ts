import { SHARED_REASONS } from "../../cleanup/sampling/outcome";
import type { CleanupFinding } from "../../listing/cleanup";
import type { Verdict } from "../../listing/reasons";
import { scanPages } from "../database/scan";
import { sql } from "../database/sql";
import { IN_OPEN_INCIDENT } from "../monitor/incident-pages";
import { LINKED_AS } from "../pages/pages";
import { FINDING_JSON } from "./findings";

/**
 * A condition on the page `p`: it was never listed, nothing vouches for it, and no page was found through it, so it
 * need not be rechecked on every crawl. A broken link always is, so that its repair shows at once.
 */
export const MAY_REST = `(p.verdict IN ('${SHARED_REASONS.join("', '")}')
  AND NOT p.urgent AND NOT p.isHub AND p.namedIn IS NULL AND p.foundIn IS NOT NULL AND p.linkedAs < ${LINKED_AS.nextPage}
  AND (p.verdict IN ('variant', 'utility') OR NOT EXISTS (SELECT 1 FROM Entry WHERE pageId = p.id))
  AND NOT ${IN_OPEN_INCIDENT})`;

export function scanMayRest(siteId: number): AsyncGenerator<{ id: number; path: string; verdict: Verdict }[]> {
  return scanPages({ siteId, columns: "p.id, p.path, p.verdict", where: MAY_REST, batch: 2000 });
}

/** The short pages that only empty ones link to, in the order of discovery. */
export function scanEmptyRuns(siteId: number): AsyncGenerator<{ id: number; path: string; skeleton: number }[]> {
  const where = `p.skeleton IS NOT NULL AND p.linkedAs = ${LINKED_AS.onlyFromEmpty}`;
  return scanPages({ siteId, columns: "p.id, p.path, p.skeleton", where, batch: 2000 });
}

/** The fetched URLs that have a query, as the last crawl judged them. */
export async function* scanJudgedQueries(
  siteId: number,
): AsyncGenerator<{ path: string; verdict: Verdict; isHub: number; finding: CleanupFinding | null }[]> {
  const rows = scanPages<{ id: number; path: string; verdict: Verdict; isHub: number; finding: string | null }>({
    siteId,
    columns: `p.id, p.path, p.verdict, p.isHub, ${FINDING_JSON} AS finding`,
    where: "instr(p.path, '?') AND p.status IS NOT NULL AND p.verdict <> 'unchecked'",
    batch: 2000,
  });
  for await (const batch of rows) yield batch.map((row) => ({ ...row, finding: JSON.parse(row.finding ?? "null") }));
}

export function lastPageId(siteId: number): number {
  return sql<number | null>("SELECT max(id) FROM Page WHERE siteId = ?").pluck().get(siteId) ?? 0;
}

/** Whether a page that was found before this one has the same content, and may be listed. */
export function hasEarlierCopy(pageId: number): boolean {
  const copy = sql(
    `SELECT 1 FROM Page p JOIN Page o ON o.siteId = p.siteId AND o.contentHash = p.contentHash AND o.id < p.id
     WHERE p.id = ? AND o.status < 300 AND o.noindex IS NULL AND coalesce(o.canonical, o.path) = o.path`,
  );
  return copy.get(pageId) !== undefined;
}

/** For use inside `write`. Returns whether the URL was passed over before, and so has to be considered again. */
export function raiseLinkedAs(siteId: number, path: string, level: number): boolean {
  const raise = sql<number>(
    `UPDATE Page SET linkedAs = :level WHERE siteId = :siteId AND path = :path AND linkedAs < :level
     RETURNING status IS NULL AND checkedIn IS NOT NULL`,
  );
  return Boolean(raise.pluck().get({ siteId, path, level }));
}

export function idsLinkedOnlyFromEmptyPages(siteId: number): number[] {
  return sql<number>(`SELECT id FROM Page WHERE siteId = ? AND linkedAs = ${LINKED_AS.onlyFromEmpty}`)
    .pluck()
    .all(siteId);
}

/** For use inside `write`. */
export function markHub(pageId: number): void {
  sql("UPDATE Page SET isHub = 1 WHERE id = ?").run(pageId);
}
