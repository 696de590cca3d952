import { FAILURES_TO_DROP } from "../../listing/verdict";
import { packIds, unpackIds } from "../database/packed";
import { scanPages } from "../database/scan";
import { sql } from "../database/sql";

/** A redirect counts as broken if it may end at a broken page. */
export function scanLinkTargets(siteId: number): AsyncGenerator<{ id: number; isBroken: number | null }[]> {
  const columns = `p.id, p.status >= 400 OR p.softNotFound OR p.failure IS NOT NULL OR (p.redirectTo IS NOT NULL AND EXISTS (
    SELECT 1 FROM Page t WHERE t.siteId = p.siteId AND t.path = p.redirectTo
      AND (t.status >= 300 OR t.softNotFound OR t.failure IS NOT NULL))) AS isBroken`;
  return scanPages({ siteId, columns, where: "1", batch: 5000 });
}

/** Each page with the ids of the pages that it links or redirects to. */
export async function* scanLinks(siteId: number): AsyncGenerator<{ id: number; targets: Iterable<number> }[]> {
  const rows = scanPages<{ id: number; links: Buffer | null; target: number | null }>({
    siteId,
    columns: `p.id, iif(p.status < 300, c.links, NULL) AS links,
      iif(p.status < 300, NULL, (SELECT id FROM Page t WHERE t.siteId = p.siteId AND t.path = p.redirectTo)) AS target`,
    join: "LEFT JOIN Content c ON c.pageId = p.id",
    where: `p.status < 400 AND NOT p.ownFile AND p.failures < ${FAILURES_TO_DROP}`,
    batch: 2000,
  });
  for await (const batch of rows) {
    yield batch.map(({ id, links, target }) => {
      const redirect = target === null || target === id ? [] : [target];
      return { id, targets: links ? unpackIds(links) : redirect };
    });
  }
}

interface StoredBacklinks {
  id: number;
  linkCount: number;
  sources: Buffer | null;
}

export function scanBacklinks(siteId: number): AsyncGenerator<StoredBacklinks[]> {
  const join = "LEFT JOIN Backlinks b ON b.pageId = p.id";
  return scanPages({ siteId, columns: "p.id, p.linkCount, b.sources", join, where: "1", batch: 2000 });
}

/** Writes what differs from `stored`. For use inside `write`. */
export function saveBacklinks(stored: StoredBacklinks, count: number, sourceIds: ArrayLike<number>): void {
  if (count !== stored.linkCount) sql("UPDATE Page SET linkCount = ? WHERE id = ?").run(count, stored.id);
  const sources = packIds(sourceIds);
  if (stored.sources ? stored.sources.equals(sources) : count === 0) return;
  sql("INSERT OR REPLACE INTO Backlinks (pageId, sources) VALUES (?, ?)").run(stored.id, sources);
}
